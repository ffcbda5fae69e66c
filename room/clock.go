package room

import "flipside/game"

const (
	// holdFor is how long a queue's room keeps a seat for a player who has no socket there.
	holdFor = 10_000
	// outageAfter is how late a deadline must be found for the fault to be the server's, and not the player's.
	outageAfter = 5_000
	// A bot takes from botPace to botPace+botJitter over each card.
	botPace, botJitter = 700, 500
)

func (r *Room) botsTurn() bool { return r.Seats[r.Game.Turn].Bot != "" }

// startTurn sets the deadline for the seat to move.
func (r *Room) startTurn(w World) {
	switch {
	case r.Paused:
		r.Deadline = 0
	case r.botsTurn():
		r.Deadline = w.Now + botPace + w.Rand.Int64N(botJitter)
		if miss, ok := r.miss(); ok {
			r.Deadline += miss.Duration().Milliseconds()
		}
	case r.TurnSeconds > 0:
		r.Deadline = w.Now + int64(r.TurnSeconds)*1000
	default:
		r.Deadline = 0
	}
}

// Due returns when the room next needs a [Tick], or 0 if it needs none.
func (r *Room) Due() int64 {
	if seat := r.nextToLapse(); seat != game.None {
		return r.Seats[seat].Since + holdFor
	}
	if r.Deadline != 0 {
		return r.Deadline
	}
	return r.abandonedAt()
}

func (r *Room) nextToLapse() int {
	next := game.None
	if r.Queue == "" || r.Phase != Waiting {
		return next
	}
	for seat, s := range r.Seats {
		if s.human() && !s.Online && (next == game.None || s.Since < r.Seats[next].Since) {
			next = seat
		}
	}
	return next
}

// Tick does the one thing that is due, if any: a held seat lapses, a bot moves, the turn's clock runs out, or a
// class's game is given up for abandoned.
type Tick struct {
	// Outage says that the server may have kept the players from their turn, which then starts afresh.
	Outage bool
}

func (c Tick) apply(r *Room, w World) (Event, error) {
	if due := r.Due(); due == 0 || w.Now < due {
		return Event{}, nil
	}
	if seat := r.nextToLapse(); seat != game.None {
		r.empty(seat)
		return event(KindLeave, seat), nil
	}
	seat := r.Game.Turn
	switch {
	case r.Deadline == 0:
		return Close{}.apply(r, w)
	case r.botsTurn():
		return r.flip(r.Seats[seat].Bot.Choose(r.Game.Sight(), w.Rand), w)
	case !r.attended() || r.leftAlone(seat, w): // nobody is being kept waiting
		r.Deadline = 0
		return event(KindClock, game.None), nil
	case c.Outage || w.Now-r.Deadline > outageAfter:
		r.startTurn(w)
		return event(KindClock, game.None), nil
	}
	r.Game.Timeout()
	r.Step++
	r.endTurn(EndedByTimeout, w)
	return event(KindTimeout, seat), nil
}
