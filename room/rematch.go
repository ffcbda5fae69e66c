package room

import (
	"flipside/game"
	"flipside/game/bot"
)

// How long the next game waits for somebody, in milliseconds, before others can go on without them. See also [ReplaceAfter].
const (
	// answerFor is for somebody who is there, once a rematch has been asked for.
	answerFor = 30_000
	// hostFor is for a creator before the first game. They have usually gone to send the link.
	hostFor = 5 * 60_000
)

// Rematch asks for the game that follows GameID. It is dealt when every seat is taken and every person has asked. In a kept
// room, it is also dealt when all who remain have asked, if they are two or more: ask again once somebody has gone.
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
	}
	again := r.Seats[seat].Rematch
	happened := r.ask(seat, w)
	if again && r.Phase == Over {
		return Event{}, nil
	}
	return happened, nil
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
	if r.Asked == 0 || !r.any(asking) {
		r.Asked = w.Now
	}
	r.Seats[seat].Rematch = true
	r.seatWaiters(w)
	remains := func(s *Seat) bool { return s.Taken() && !r.gone(s, w) }
	undecided := func(s *Seat) bool { return remains(s) && s.human() && !s.Rematch }
	if r.Kept && !r.Inviting && r.count(remains) >= 2 && !r.any(undecided) {
		r.free(func(s *Seat) bool { return r.gone(s, w) })
		r.seatWaiters(w)
		r.Fewer = true
	}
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

func asking(s *Seat) bool { return s.Rematch }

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
//
// Unless it is for a guest, it also frees the seats of those who have left a rematch unanswered for 30 s. If it is, and no seat
// is free, a bot makes way: one that stands in, or any in a kept room.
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
	own := &r.Seats[seat]
	freed := r.free(func(s *Seat) bool { return r.gone(s, w) || c.With != WithGuest && s != own && r.silent(s, w) })
	if spare := r.botSeat(); c.With == WithGuest && r.freeSeat() == game.None && spare != game.None && (r.Kept || r.Seats[spare].standsIn()) {
		r.empty(spare)
		r.Fewer, freed = false, true
	}
	taken := r.count((*Seat).Taken)
	switch {
	case taken == len(r.Seats):
		return Event{}, ErrTooSoon
	case c.With == WithNobody && taken < 2:
		return Event{}, ErrNotPlaying
	}
	r.seatWaiters(w)
	for c.With == WithBot && r.freeSeat() != game.None {
		r.seatBot(r.freeSeat(), c.Level)
	}
	if r.Phase == Over {
		fewer, inviting := c.With == WithNobody, c.With == WithGuest
		if !freed && c.With != WithBot && own.Rematch && r.Fewer == fewer && r.Inviting == inviting {
			return Event{}, nil
		}
		r.Fewer, r.Inviting = fewer, inviting
		return r.ask(seat, w), nil
	}
	if c.With == WithNobody {
		r.skipFreeSeats()
	}
	r.dealForBoth(w)
	if r.start(w) {
		return event(KindStart, seat), nil
	}
	return event(KindReplace, seat), nil
}

// free gives up the seats of those who are not to be waited for, and reports whether there was one.
func (r *Room) free(those func(*Seat) bool) (freed bool) {
	for seat := range r.Seats {
		if those(&r.Seats[seat]) {
			r.giveUp(seat)
			freed = true
		}
	}
	return freed
}

// gone reports whether somebody has been away for too long to be waited for between games.
func (r *Room) gone(s *Seat, w World) bool {
	return s.awayFor(ReplaceAfter, w) && (!r.hosting(s) || s.awayFor(hostFor, w))
}

// silent reports whether somebody has had time enough to answer a rematch, and hasn't.
func (r *Room) silent(s *Seat, w World) bool {
	return s.human() && !s.Rematch && r.askedAt() != 0 && w.Now-max(r.Asked, s.Since) >= answerFor
}

// askedAt returns since when a rematch has been waiting for answers, or 0.
func (r *Room) askedAt() int64 {
	if r.Phase != Over || !r.any(asking) {
		return 0
	}
	return r.Asked
}

func (r *Room) hosting(s *Seat) bool { return s.Player == r.Creator && r.unplayed() }
