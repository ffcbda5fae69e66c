package room

import (
	"flipside/game"
	"flipside/game/bot"
)

// Rematch asks for the game that follows GameID. It is dealt when every seat is taken and every person has asked.
type Rematch struct {
	Actor
	GameID string
}

func (c Rematch) apply(r *Room, w World) (Event, error) {
	seat, err := r.asker(c.Actor, c.GameID, w)
	switch {
	case seat == game.None:
		return Event{}, err
	case r.Phase != Over:
		return Event{}, ErrNotPlaying
	case r.Seats[seat].Rematch:
		return Event{}, nil
	}
	return r.ask(seat, w), nil
}

// asker returns the seat of somebody who wants to go on from a game. It is game.None if they are refused, and with no
// error if the room has gone on already.
func (r *Room) asker(a Actor, gameID string, w World) (int, error) {
	seat, err := r.seated(a)
	switch {
	case err != nil || gameID != r.GameID:
		return game.None, err
	case r.Closed:
		return game.None, ErrNotPlaying
	case w.Deck != "" && w.Deck != r.Coming().Deck:
		return game.None, ErrOtherDeck
	}
	return seat, nil
}

// ask notes that a seat wants another game, and deals it if nobody else is waited for.
func (r *Room) ask(seat int, w World) Event {
	r.Seats[seat].Rematch = true
	if r.any(func(s *Seat) bool { return !s.Taken() && !r.Fewer || s.human() && !s.Rematch }) {
		return event(KindRematch, seat)
	}
	r.forgetResult()
	r.Starter = (r.Starter + 1) % len(r.Seats)
	r.deal(w)
	r.skipFreeSeats()
	if r.start(w) {
		return event(KindStart, seat)
	}
	return event(KindRematch, seat)
}

// skipFreeSeats has a game that hasn't begun played without them.
func (r *Room) skipFreeSeats() {
	for seat := range r.Seats {
		r.Game.Scores[seat].Out = !r.Seats[seat].Taken()
	}
	for !r.Seats[r.Starter].Taken() {
		r.Starter = (r.Starter + 1) % len(r.Seats)
	}
	r.Game.Turn, r.Fewer = r.Starter, false
}

// A Substitute is who takes the place of somebody who has gone.
type Substitute string

// The substitutes.
const (
	WithGuest  Substitute = "guest"  // whoever opens the room's link next
	WithBot    Substitute = "bot"    // a bot
	WithNobody Substitute = "nobody" // those who remain play on, if they are two or more
)

// Replace goes on without those who have gone, between games. It frees every seat that has been offline for
// [ReplaceAfter], and then gives all free seats to a substitute. After a game it also asks for a rematch.
type Replace struct {
	Actor
	GameID string
	With   Substitute
	// Level is the bots'.
	Level bot.Level
}

func (c Replace) apply(r *Room, w World) (Event, error) {
	seat, err := r.asker(c.Actor, c.GameID, w)
	switch {
	case seat == game.None:
		return Event{}, err
	case r.Phase == Playing:
		return Event{}, ErrNotPlaying
	}
	freed := r.freeAbsentSeats(w)
	taken := r.count((*Seat).Taken)
	switch {
	case taken == len(r.Seats):
		return Event{}, ErrTooSoon
	case c.With == WithNobody && taken < 2:
		return Event{}, ErrNotPlaying
	case c.With == WithBot:
		for free := r.freeSeat(); free != game.None; free = r.freeSeat() {
			r.seatBot(free, c.Level)
		}
	}
	if r.Phase == Over {
		if !freed && c.With != WithBot && r.Seats[seat].Rematch && r.Fewer == (c.With == WithNobody) {
			return Event{}, nil
		}
		r.Fewer = c.With == WithNobody
		return r.ask(seat, w), nil
	}
	if c.With == WithNobody {
		r.skipFreeSeats()
	}
	if r.start(w) {
		return event(KindStart, seat), nil
	}
	return event(KindReplace, seat), nil
}

// freeAbsentSeats reports whether there was one. A creator keeps theirs until the first game: they have usually gone to
// send the link.
func (r *Room) freeAbsentSeats(w World) (freed bool) {
	for seat := range r.Seats {
		s := &r.Seats[seat]
		if s.awayFor(ReplaceAfter, w) && !r.hosting(s) {
			r.giveUp(seat)
			freed = true
		}
	}
	return freed
}

func (r *Room) hosting(s *Seat) bool {
	return s.Player == r.Creator && r.Round == 1 && r.Phase == Waiting
}
