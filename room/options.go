package room

import (
	"fmt"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/internal/reason"
)

const (
	minSide, maxSide         = 2, 10
	defaultRows, defaultCols = 4, 5
	defaultSeats             = 2
	publicTurnSeconds        = 30
	maxTurnSeconds           = 24 * 60 * 60
)

// Options are what somebody asks of a new room. The zero Options are the default game: two seats, 4×5, animals.
type Options struct {
	Seats *int `json:"seats,omitempty"`
	Rows  *int `json:"rows,omitempty"`
	Cols  *int `json:"cols,omitempty"`
	// TurnSeconds is the turn clock; 0 is none. It defaults to 30 in a public room, and otherwise to none.
	TurnSeconds *int `json:"turnSeconds,omitempty"`
	Public      bool `json:"public,omitempty"`
	// Deck is a built-in deck's name or a saved deck's id.
	Deck string `json:"deck,omitempty"`
	// Bots each take one of the last seats.
	Bots []bot.Level `json:"bots,omitempty"`
	// Team and Open are as in [game.Rules].
	Team bool `json:"team,omitempty"`
	Open bool `json:"open,omitempty"`
}

// Settings are a room's options, checked and filled in. They never change, but for the deck, the grid and the rules: by a
// [Choose], and after an edit of the deck. A class's room also follows the class in those, and in its clock.
type Settings struct {
	SeatCount, Rows, Cols, TurnSeconds int
	Public                             bool
	Deck                               string
	// Queue names the queue that fills the room with strangers. It is empty if they come by invitation.
	Queue string
	// Class is the id of the class whose queue that is, if any.
	Class string
	// Lesson is which of the class's lessons the room belongs to, or 0 if it was stored without one.
	Lesson int
	game.Rules
}

// Settle checks the options against the deck that they name, and fills in the defaults. If the deck is too small for
// the default grid and no grid was asked for, it picks the largest that fits. An error names the field at fault.
func (o Options) Settle(d *deck.Deck) (Settings, error) {
	s := Settings{SeatCount: defaultSeats, Rows: defaultRows, Cols: defaultCols, Public: o.Public, Deck: d.ID}
	s.Rules = game.Rules{Team: o.Team, Open: o.Open}
	if o.Public {
		s.TurnSeconds = publicTurnSeconds
	}
	playable := deck.Playable(d.Pairs)
	if o.Rows == nil && o.Cols == nil && 2*playable < defaultRows*defaultCols {
		s.Rows, s.Cols = largestGrid(playable)
	}
	for _, f := range []struct {
		name      string
		from, to  *int
		low, high int
	}{
		{"seats", o.Seats, &s.SeatCount, 1, game.MaxSeats},
		{"rows", o.Rows, &s.Rows, minSide, maxSide},
		{"cols", o.Cols, &s.Cols, minSide, maxSide},
		{"turnSeconds", o.TurnSeconds, &s.TurnSeconds, 0, maxTurnSeconds},
	} {
		if f.from == nil {
			continue
		}
		if *f.to = *f.from; *f.to < f.low || *f.to > f.high {
			return Settings{}, fmt.Errorf("%s must be from %d to %d, not %d", f.name, f.low, f.high, *f.to)
		}
	}
	switch cards := s.Rows * s.Cols; {
	case cards%2 != 0:
		return Settings{}, fmt.Errorf("rows × cols must be an even number of cards, not %d×%d", s.Rows, s.Cols)
	case cards > 2*len(d.Pairs):
		return Settings{}, reason.Give(fmt.Errorf("rows × cols of %d×%d needs %d pairs, and this deck has %d", s.Rows, s.Cols, cards/2, len(d.Pairs)), "deck_too_small")
	case cards > 2*playable:
		return Settings{}, reason.Give(fmt.Errorf("rows × cols of %d×%d needs %d pairs, and this deck has only %d that share no face", s.Rows, s.Cols, cards/2, playable), "deck_too_small")
	case len(o.Bots) > s.SeatCount:
		return Settings{}, fmt.Errorf("bots can take at most the room's %d seats, not %d", s.SeatCount, len(o.Bots))
	}
	for _, level := range o.Bots {
		if !level.Valid() {
			return Settings{}, fmt.Errorf("bots must each be easy, medium, hard or perfect, not %.24q", level)
		}
	}
	return s, nil
}

// largestGrid returns the squarest of the grids that hold the most of so many pairs.
func largestGrid(pairs int) (rows, cols int) {
	rows, cols = minSide, minSide
	for r := minSide; r <= maxSide; r++ {
		for c := r; c <= maxSide; c++ {
			if cards := r * c; cards%2 == 0 && cards <= 2*pairs && cards >= rows*cols {
				rows, cols = r, c
			}
		}
	}
	return rows, cols
}
