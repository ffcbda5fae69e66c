package room

import (
	"slices"

	"flipside/game"
)

// What a class asks of its rooms. These commands have no actor: they are the teacher's, and the hub sends them.

// abandonedAfter is how long a class's game waits with nobody there, before it is counted as it stands.
const abandonedAfter = 24 * 60 * 60 * 1000

// Pause stops the board and its clock. With Off, play goes on, and the turn's clock starts afresh.
type Pause struct{ Off bool }

func (c Pause) apply(r *Room, w World) (Event, error) {
	if r.Paused != c.Off || r.Closed {
		return Event{}, nil
	}
	r.Paused = !c.Off
	for seat := range r.Seats {
		if s := &r.Seats[seat]; c.Off && s.human() && !s.Online { // nobody was kept waiting meanwhile
			s.Since = w.Now
		}
	}
	if r.Phase == Playing {
		r.startTurn(w)
	}
	return event(KindPause, game.None), nil
}

// Close ends the game as it stands, or calls it off if no card has been flipped. No other is played in the room. A pupil who
// could have claimed the game has it, so that nobody wins by leaving while ahead.
type Close struct{}

func (Close) apply(r *Room, w World) (Event, error) {
	if r.Closed {
		return Event{}, nil
	}
	for seat, s := range r.Seats {
		if absent := r.absent(seat, w); r.Phase == Playing && !r.Paused && r.Game.Begun() && s.human() && s.Online && len(absent) > 0 {
			r.withdraw(EndedByClaim, w, absent...)
		}
	}
	r.Closed, r.Paused = true, false
	switch {
	case r.Phase == Over:
	case r.Game.Begun():
		r.finish(r.Game.Leaders(), EndedByClass)
	default:
		r.finish([]int{}, EndedByClass)
	}
	return event(KindClose, game.None), nil
}

// InUse reports whether a class has to know of the room: a pupil has a game there, waits there, or is looking at its result.
func (r *Room) InUse() bool {
	return r.Class != "" && !r.Closed && (r.attended() || r.Phase != Over && r.any((*Seat).human))
}

// abandonedAt returns when a class's game is to be closed unless somebody comes back, or 0.
func (r *Room) abandonedAt() (at int64) {
	if r.Class == "" || r.Phase != Playing || r.attended() {
		return 0
	}
	for _, s := range r.Seats {
		at = max(at, s.Since+abandonedAfter)
	}
	return at
}

// dealForBoth deals a waiting game again from the world's pairs, which a class chooses once it knows who is to play. It is
// the same game, unless the class has changed its cards meanwhile, or they have been in sight.
func (r *Room) dealForBoth(w World) {
	fetched := w.Class != nil || w.Deck == r.Deck
	if r.Class == "" || r.Phase != Waiting || !fetched || slices.ContainsFunc(r.Game.Scores, func(s game.Score) bool { return s.Out }) {
		return
	}
	round, id, before := r.Round, r.GameID, r.choice()
	r.deal(w)
	r.Round = round
	if r.choice() == before && !r.Open {
		r.GameID = id
	}
}
