package class

import (
	"slices"
	"strconv"
	"strings"

	"flipside/game"
	"flipside/game/deck"
	"flipside/room"
)

// Counts are figures by name. No name holds a space or an equals sign.
type Counts map[string]int

// ReadCounts reads them as they are stored, as in " games=2 pairs=11".
func ReadCounts(text string) Counts {
	counts := make(Counts, strings.Count(text, " "))
	for count := range strings.FieldsSeq(text) {
		name, digits, _ := strings.Cut(count, "=")
		counts[name], _ = strconv.Atoi(digits) // what isn't a number counts for nothing
	}
	return counts
}

// Text is what ReadCounts reads.
func (c Counts) Text() (text string) {
	for name, n := range c {
		text += " " + name + "=" + strconv.Itoa(n)
	}
	return text
}

// A pupil's counts are their games, pairs, turns and unfinished games; each result, with the prefix againstBot if the opponent was a
// bot; the turns with each verdict, from memory; and face up the games finished and the turns that were right and wrong.
const againstBot, finishedFaceUp, right, wrong = "bot-", "finished-open", "right", "wrong"

// A pair's counts are how often each player missed it; each deck that it was dealt from, after inDeck; and turned, if it lies
// there with its greater face first.
const inDeck, turned = "@", "@"

// A Miss is one way of missing a pair: face up, which shows that it isn't known, or by a slip of memory.
type Miss struct {
	FaceUp bool
	// Pair has its lesser face first.
	Pair deck.Pair
}

// A Tally is what a game adds up to, or a lesson, or all of them.
type Tally struct {
	Pupils map[string]Counts
	Pairs  map[Miss]Counts
}

// NewTally returns an empty tally.
func NewTally() Tally { return Tally{map[string]Counts{}, map[Miss]Counts{}} }

func add[Key comparable](to map[Key]Counts, key Key, count string, n int) {
	if to[key] == nil {
		to[key] = Counts{}
	}
	to[key][count] += n
}

// Misses returns how often a pair was missed by anybody, given its counts.
func (c Counts) Misses() (sum int) {
	for name, n := range c {
		if !strings.HasPrefix(name, inDeck) {
			sum += n
		}
	}
	return sum
}

// Place notes which deck a tally's pairs are from, and how they lie in it. So no report has to read a deck.
func (t Tally) Place(d *deck.Deck) {
	for miss, counts := range t.Pairs {
		a, b := miss.Pair[0], miss.Pair[1]
		isTurned := a != b && slices.Contains(d.Pairs, deck.Pair{b, a})
		if isTurned {
			counts[turned] = 1
		}
		if isTurned || slices.Contains(d.Pairs, miss.Pair) {
			counts[inDeck+d.ID] = 1
		}
	}
}

// TallyOf returns what a finished game, with all of its moves, adds to its class. result gives a seat's, such as "win".
func TallyOf(r *room.Room, result func(seat int) string) Tally {
	t, g, opponent := NewTally(), &r.Game, ""
	if r.Bots() > 0 {
		opponent = againstBot
	}
	for seat, s := range r.Seats {
		if s.Bot != "" || s.Player == "" {
			continue
		}
		add(t.Pupils, s.Player, "games", 1)
		add(t.Pupils, s.Player, opponent+result(seat), 1)
		add(t.Pupils, s.Player, "pairs", g.Scores[seat].Pairs)
		add(t.Pupils, s.Player, "turns", g.Scores[seat].Turns)
		if slices.Contains(g.Owners, game.None) {
			add(t.Pupils, s.Player, "unfinished", 1)
		} else if r.Open {
			add(t.Pupils, s.Player, finishedFaceUp, 1)
		}
	}
	for _, turn := range game.Review(g.Solution, g.Moves) {
		if s := r.Seats[turn.Seat]; s.Bot == "" {
			t.addTurn(s.Player, turn, g)
		}
	}
	return t
}

// addTurn counts one. Face up, a miss is of the card that was picked first, whose partner they then didn't know.
func (t Tally) addTurn(player string, turn game.Turn, g *game.Game) {
	count, missed := string(turn.Verdict), turn.Known
	switch {
	case !g.Rules.Open || len(turn.Cards) < 2:
	case turn.Verdict == game.Recalled || turn.Verdict == game.Lucky:
		count = right
	default:
		count, missed = wrong, turn.Cards
	}
	add(t.Pupils, player, count, 1)
	if len(missed) == 0 {
		return
	}
	var faces []string
	for _, card := range g.Solution {
		if card.Pair == g.Solution[missed[0]].Pair {
			faces = append(faces, card.Face)
		}
	}
	add(t.Pairs, Miss{g.Rules.Open, deck.Pair{slices.Min(faces), slices.Max(faces)}}, player, 1)
}
