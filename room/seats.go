package room

import "flipside/game"

// Join connects a player's socket to their seat, or to the lowest free one. Between games, whoever has had a seat here can
// take a bot's.
type Join struct {
	Actor
	Name, Node string
	// Wait makes the player a [Waiter], if they could have a seat but for the game that is on.
	Wait bool
}

func (c Join) apply(r *Room, w World) (Event, error) {
	seat := r.SeatOf(c.Player)
	if seat == game.None {
		seat = r.vacancy(c.Player, w)
		if seat == game.None && r.knows(c.Player) && r.seatsAfterGame(c.Player) > 0 && r.deserted(w) {
			r.finish([]int{}, EndedByClaim) // nobody else would end it
			seat = r.vacancy(c.Player, w)
		}
		if seat == game.None {
			return r.wait(c)
		}
		r.sit(seat, c.Player)
		if r.Phase == Playing && seat == r.Game.Turn { // a takeover
			r.startTurn(w)
		}
	}
	s := &r.Seats[seat]
	switch {
	case c.Conn.abandoned(s.Conn): // a node that was frozen has woken up to an old socket's join
		return Event{}, ErrReplaced
	case s.Conn == c.Conn && s.Online:
		return Event{}, nil
	}
	if r.Class == "" || s.Name == "" { // a name in a class is the class's
		s.Name = c.Name
	}
	s.Conn, s.Node = c.Conn, c.Node
	s.Joins++
	return r.connect(seat, w), nil
}

func (r *Room) connect(seat int, w World) Event {
	r.Seats[seat].Online, r.Seats[seat].Since = true, w.Now
	if r.Phase == Playing && r.Deadline == 0 {
		r.startTurn(w)
	}
	return r.arrived(seat, w)
}

func (r *Room) arrived(seat int, w World) Event {
	if r.start(w) {
		return event(KindStart, seat)
	}
	return event(KindJoin, seat)
}

func (r *Room) freeSeat() int {
	if r.Phase == Playing {
		return game.None
	}
	return r.find(func(s *Seat) bool { return !s.Taken() })
}

// vacancy returns the seat that a player who has none gets, or game.None. Before the first flip, that may be one whose
// player has gone, unless they have had a part in this game already.
func (r *Room) vacancy(player string, w World) int {
	if seat := r.ownSeat(player); seat != game.None {
		return seat
	}
	if seat := r.freeSeat(); seat != game.None {
		return seat
	}
	if seat := r.botSeat(); seat != game.None && r.Phase != Playing && r.knows(player) {
		return seat
	}
	hadPart := r.any(func(s *Seat) bool { return s.Player == player })
	if r.Phase == Over || r.Game.Begun() || hadPart {
		return game.None
	}
	for seat, s := range r.Seats {
		if s.awayFor(ReplaceAfter, w) && s.Player != r.Creator && !r.Game.Scores[seat].Out {
			return seat
		}
	}
	return game.None
}

// Hold keeps a seat in a seeking room for a player who is about to join, or renews their hold.
type Hold struct{ Player, Name string }

func (c Hold) apply(r *Room, w World) (Event, error) {
	seat := r.SeatOf(c.Player)
	switch {
	case seat != game.None && (r.Seats[seat].Online || r.Phase != Waiting):
		return Event{}, nil
	case seat == game.None && r.any((*Seat).Taken) && !r.Seeking():
		return Event{}, ErrFull
	case seat == game.None:
		seat = r.freeSeat()
		if seat == game.None || r.Phase != Waiting {
			return Event{}, ErrFull
		}
		r.dealForBoth(w)
	}
	r.sit(seat, c.Player)
	r.Seats[seat].Name, r.Seats[seat].Since = c.Name, w.Now
	return event(KindJoin, seat), nil
}

// Release frees the seat of a player who waits alone, so that they can be sent to somebody else who does. It is
// refused with ErrFull if they have company.
type Release struct{ Player string }

func (c Release) apply(r *Room, _ World) (Event, error) {
	seat := r.SeatOf(c.Player)
	switch {
	case seat == game.None:
		return Event{}, nil
	case r.Phase != Waiting || r.freeSeat() == game.None:
		return Event{}, ErrFull
	}
	r.empty(seat)
	return event(KindLeave, seat), nil
}

// Presence records that a seat's socket is gone, or is there after all. It does nothing once another has joined.
// A waiter who has gone waits no longer.
type Presence struct {
	Actor
	Online bool
}

func (c Presence) apply(r *Room, w World) (Event, error) {
	seat, waiter := r.SeatOf(c.Player), r.waiter(c.Player)
	switch {
	case waiter >= 0 && r.Waiters[waiter].Conn == c.Conn && !c.Online:
		r.stopWaiting(c.Player)
		return event(KindWait, game.None), nil
	case seat == game.None || r.Seats[seat].Conn != c.Conn || r.Seats[seat].Online == c.Online:
		return Event{}, nil
	case c.Online:
		return r.connect(seat, w), nil
	}
	r.Seats[seat].Online, r.Seats[seat].Since = false, w.Now
	return event(KindOffline, seat), nil
}
