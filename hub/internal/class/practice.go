package class

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"flipside/game/deck"
	"flipside/room"
)

// A pupil's log has a line for each game that they have begun: their opponent's id, or nobody; the lesson, as "#3"; and the key of
// each pair. A game that they finish alone adds a line that begins with solved, and has the keys only if it was face up.
const nobody, solved = "-", "="

// keyOf names a pair in a few characters. It is the same whichever way round, and after an edit of the deck's other pairs.
func keyOf(pair deck.Pair) string {
	hash := fnv.New32a()
	hash.Write([]byte(min(pair[0], pair[1]) + "\t" + max(pair[0], pair[1])))
	return strconv.FormatUint(uint64(hash.Sum32()), 36)
}

// LogLine returns what a change of a class's room adds to the log of the pupil in a seat. That is usually nothing.
func LogLine(was, r *room.Room, seat int) string {
	words := []string{nobody, "#" + strconv.Itoa(r.Lesson)}
	switch solves := r.Ending == room.EndedByPairs && len(r.Seats) == 1; {
	case was.Phase == r.Phase || r.Phase != room.Playing && !solves:
		return ""
	case solves && !r.Open:
		return solved + " " + words[1] + "\n"
	case solves:
		words[0] = solved
	}
	for other, s := range r.Seats {
		if other != seat && s.Taken() && s.Bot == "" {
			words[0] = s.Player
		}
	}
	for _, pair := range r.Game.Pairs() {
		words = append(words, keyOf(pair))
	}
	return strings.Join(words, " ") + "\n"
}

// A History is whom and what a pupil has met. The zero History is a newcomer's.
type History struct {
	// Last is the opponent of their latest game, if that was a person, and lesson is that game's.
	Last      string
	lesson    int
	opponents map[string]int
	pairs     map[string]int
	// learnt has the pairs of the last game that they finished alone, if that was face up, and learntIn its lesson.
	learnt   []string
	learntIn int
}

// ReadLog adds up a log, or its end, or several in a row. The stump of a line names nobody and nothing.
func ReadLog(log string) History {
	h := History{opponents: map[string]int{}, pairs: map[string]int{}}
	for line := range strings.Lines(log) {
		opponent, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		keys, lesson := strings.Fields(rest), 0
		if strings.HasPrefix(rest, "#") {
			lesson, _ = strconv.Atoi(keys[0][1:]) // a stump has none
			keys = keys[1:]
		}
		if opponent == solved {
			if lesson >= h.learntIn {
				h.learnt, h.learntIn = keys, lesson
			}
			continue
		}
		h.Last, h.lesson = strings.TrimPrefix(opponent, nobody), lesson
		h.opponents[opponent]++
		for _, key := range keys {
			h.pairs[key]++
		}
	}
	return h
}

// Deal returns the settings of some pupils' next game, but for its queue, and its pairs. d is the class's deck, after any edits.
func (c *Class) Deal(d *deck.Deck, rng *rand.Rand, pupils ...History) (room.Settings, []deck.Pair) {
	grid := room.Choice{Rows: c.Rows, Cols: c.Cols}.Edited(d.ID, deck.Playable(d.Pairs))
	s := room.Settings{SeatCount: c.Seats(), Rows: grid.Rows, Cols: grid.Cols, TurnSeconds: c.TurnSeconds, Deck: d.ID, Class: c.ID, Lesson: c.Lesson}
	s.Open = c.FaceUp
	if c.ThenMemory && len(pupils) == 1 && pupils[0].learntIn == c.Lesson && len(pupils[0].learnt) > 0 {
		same := History{pairs: map[string]int{}}
		for _, key := range pupils[0].learnt {
			same.pairs[key] = -1 // which is less than any other has been met
		}
		s.Open, pupils = false, []History{same}
	}
	return s, LeastMet(d.Pairs, s.Rows*s.Cols/2, rng, pupils...)
}

// LeastMet returns the pairs for a game: first those that either pupil has met least, and of those what both have. No two
// share a face, so it may return fewer than were wanted.
func LeastMet(pairs []deck.Pair, wanted int, rng *rand.Rand, pupils ...History) []deck.Pair {
	least, sum := make([]int, len(pairs)), make([]int, len(pairs))
	for i, pair := range pairs {
		key := keyOf(pair)
		for n, h := range pupils {
			if n == 0 || h.pairs[key] < least[i] {
				least[i] = h.pairs[key]
			}
			sum[i] += h.pairs[key]
		}
	}
	order := rng.Perm(len(pairs))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(least[a]-least[b], sum[a]-sum[b]) })
	var chosen []deck.Pair
	groups, drawn := deck.Groups(pairs), make([]bool, len(pairs))
	for _, i := range order {
		if len(chosen) < wanted && !drawn[groups[i]] {
			chosen, drawn[groups[i]] = append(chosen, pairs[i]), true
		}
	}
	return chosen
}
