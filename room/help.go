package room

import (
	"errors"

	"flipside/game"
)

// MaxHelp is the highest level of help, at which no card is forgotten.
const MaxHelp = 4

// everyCard is as many as the largest grid has.
const everyCard = maxSide * maxSide

// helpDepth is how many missed cards each level remembers. They are counted as a bot's are: see [game.Glimpse].
var helpDepth = [MaxHelp + 1]int{0, 3, 5, 8, everyCard}

// ErrBadHelp refuses a [Help] that is for nobody, or of no level.
var ErrBadHelp = errors.New("help needs the seat of a person, and a level from 0 to 4")

// Help sets the level of the person in a seat, in any phase, and has everybody's adapt from then on. With Off, it ends all help.
type Help struct {
	Actor
	Seat, Level int
	Off         bool
}

func (c Help) apply(r *Room, _ World) (Event, error) {
	own, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case r.Queue != "":
		return Event{}, ErrMatched
	case c.Off && !r.helping():
		return Event{}, nil
	case c.Off:
		r.Help = nil
		return event(KindHelp, own), nil
	case c.Seat < 0 || c.Seat >= len(r.Seats) || !r.Seats[c.Seat].human() || c.Level < 0 || c.Level > MaxHelp:
		return Event{}, ErrBadHelp
	}
	player := r.Seats[c.Seat].Player
	if r.helping() && r.Help[player] == c.Level && !r.Open { // face up, the view has no level to tell the sender that it is done
		return Event{}, nil
	}
	r.setHelp(player, c.Level)
	r.Helped = r.Helped || r.Phase == Playing
	return event(KindHelp, own), nil
}

// TestsMemory reports whether the game is the usual one, played with no help. No other is ranked, or held against a perfect memory.
func (r *Room) TestsMemory() bool { return r.Usual() && !r.Helped }

func (r *Room) helping() bool { return len(r.Help) > 0 }

// setHelp makes a new map, as rooms share theirs. It leaves out those whom the room has forgotten.
func (r *Room) setHelp(player string, level int) {
	help := map[string]int{}
	for other, theirs := range r.Help {
		if r.SeatOf(other) != game.None || r.knows(other) {
			help[other] = theirs
		}
	}
	help[player] = level
	r.Help = help
}

// helpOf returns the level that applies to a seat. Cards that lie face up need none.
func (r *Room) helpOf(s *Seat) int {
	if r.Open {
		return 0
	}
	return r.Help[s.Player]
}

// adapt evens out the next game, after one that was won on pairs. The winner's help falls a level, or if they have none, the
// help of whoever came last rises by one. That is done twice if the margin was half the pairs or more.
func (r *Room) adapt(winner int) {
	scores := r.Game.Scores
	fewest := scores[winner].Pairs
	for _, score := range scores {
		if !score.Out {
			fewest = min(fewest, score.Pairs)
		}
	}
	margin, pairs := scores[winner].Pairs-fewest, len(r.Game.Solution)/2
	if !r.helping() || r.Open || margin == 0 {
		return
	}
	r.evenOut(winner, fewest)
	if 2*margin >= pairs {
		r.evenOut(winner, fewest)
	}
}

func (r *Room) evenOut(winner, fewest int) {
	if player := r.Seats[winner].Player; r.Help[player] > 0 {
		r.setHelp(player, r.Help[player]-1)
		return
	}
	for seat, score := range r.Game.Scores {
		if s := &r.Seats[seat]; s.human() && !score.Out && score.Pairs == fewest {
			r.setHelp(s.Player, min(r.Help[s.Player]+1, MaxHelp))
		}
	}
}

// Reminders are the missed cards that the seat to move is helped to remember, the latest last. Everybody has been shown them.
type Reminders struct {
	Cards []int    `json:"cards"`
	Faces []string `json:"faces"`
}

// reminders returns nil if there are none.
func (r *Room) reminders() *Reminders {
	g := &r.Game
	depth := helpDepth[r.helpOf(&r.Seats[g.Turn])]
	if depth == 0 { // as for nearly every flip that a node serves
		return nil
	}
	var found Reminders
	for _, seen := range g.Glimpses {
		if int(seen.Depth) < depth && int(seen.Card) != g.First {
			found.Cards, found.Faces = append(found.Cards, int(seen.Card)), append(found.Faces, g.Solution[seen.Card].Face)
		}
	}
	if len(found.Cards) == 0 {
		return nil
	}
	return new(found)
}
