package room

import (
	"cmp"

	"flipside/game"
)

// Keep makes a room a standing table, which is stored for far longer. With Off, it is an ordinary room again.
type Keep struct {
	Actor
	Off bool
}

func (c Keep) apply(r *Room, _ World) (Event, error) {
	seat, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case r.Queue != "":
		return Event{}, ErrMatched
	case r.Kept != c.Off:
		return Event{}, nil
	}
	r.Kept = !c.Off
	return event(KindKeep, seat), nil
}

// A Choice is the deck, the grid and the rules of a game.
type Choice struct {
	Deck string `json:"deck"`
	Rows int    `json:"rows"`
	Cols int    `json:"cols"`
	game.Rules
}

// Edited returns the choice with an edit in its deck's place. If that has too few playable pairs, the grid shrinks.
func (c Choice) Edited(edit string, playable int) Choice {
	c.Deck = edit
	if 2*playable < c.Rows*c.Cols {
		c.Rows, c.Cols = largestGrid(playable)
	}
	return c
}

func (s Settings) choice() Choice { return Choice{s.Deck, s.Rows, s.Cols, s.Rules} }

// Coming returns what the room's next game is to be played with.
func (r *Room) Coming() Choice { return cmp.Or(r.Next, r.choice()) }

// Choose changes the deck, the grid and the rules for the game that follows GameID or takes its place. The choice must have been
// through [Options.Settle]. A game that is over stays as it was, and one that is waiting is dealt again.
type Choose struct {
	Actor
	GameID string
	Choice
}

func (c Choose) apply(r *Room, w World) (Event, error) {
	seat, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case r.Queue != "":
		return Event{}, ErrMatched
	case c.GameID != r.GameID || c.Choice == r.Coming():
		return Event{}, nil
	case r.Phase == Playing:
		return Event{}, ErrNotPlaying
	}
	r.Next = c.Choice
	if r.Next == r.choice() {
		r.Next = Choice{}
	}
	if r.Phase == Waiting {
		round, scores := r.Round, r.Game.Scores // which say what seats are skipped
		r.deal(w)
		r.Round, r.Game.Scores = round, scores
	}
	return event(KindChoose, seat), nil
}
