package room

import "flipside/game"

// Flip turns a card over. Step is the room's step as the player knows it, so a resent flip never counts twice.
type Flip struct {
	Actor
	Card, Step int
}

func (c Flip) apply(r *Room, w World) (Event, error) {
	seat, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case c.Step != r.Step:
		return Event{}, ErrStaleStep
	case r.Phase != Playing:
		return Event{}, ErrNotPlaying
	case seat != r.Game.Turn:
		return Event{}, ErrNotYourTurn
	}
	return r.flip(c.Card, w)
}

func (r *Room) flip(card int, w World) (Event, error) {
	seat, first := r.Game.Turn, r.Game.First
	outcome, err := r.Game.Flip(card)
	if err != nil {
		return Event{}, err
	}
	r.Step++
	if outcome == game.Opened {
		if r.botsTurn() || r.Deadline == 0 {
			r.startTurn(w)
		}
		return event(KindFlip, seat, card), nil
	}
	r.endTurn(w)
	if outcome == game.Matched {
		return event(KindMatch, seat, first, card), nil
	}
	return event(KindMiss, seat, first, card), nil
}

// Resign puts a seat out of one game. Resigning alone aborts it.
type Resign struct {
	Actor
	GameID string
}

func (c Resign) apply(r *Room, w World) (Event, error) {
	seat, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case r.Phase != Playing || c.GameID != r.GameID:
		return Event{}, ErrNotPlaying
	case r.Game.Scores[seat].Out:
		return Event{}, nil
	}
	r.withdraw(seat, w)
	return event(KindResign, seat), nil
}

func (r *Room) withdraw(seat int, w World) {
	mover := r.Game.Turn
	r.Game.Withdraw(seat)
	if seat == mover || r.Game.Over() {
		r.endTurn(w)
	}
}

// Rematch asks for the game that follows GameID. It is dealt when every seat is taken and every person has asked.
type Rematch struct {
	Actor
	GameID string
}

func (c Rematch) apply(r *Room, w World) (Event, error) {
	seat, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case c.GameID != r.GameID:
		return Event{}, nil
	case r.Phase != Over:
		return Event{}, ErrNotPlaying
	case r.Seats[seat].Rematch:
		return Event{}, nil
	}
	r.Seats[seat].Rematch = true
	if r.any(func(s *Seat) bool { return !s.Taken() || s.human() && !s.Rematch }) {
		return event(KindRematch, seat), nil
	}
	for i := range r.Seats {
		r.Seats[i].Rematch, r.Seats[i].Late = false, false
	}
	r.Starter = (r.Starter + 1) % len(r.Seats)
	r.deal(w)
	if r.start(w) {
		return event(KindStart, seat), nil
	}
	return event(KindRematch, seat), nil
}
