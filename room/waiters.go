package room

import (
	"slices"

	"flipside/game"
)

// A Waiter has come during a game, and is to have a seat in the next. There are never more of them than such seats.
type Waiter struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Conn is the socket on which they watch meanwhile.
	Conn Conn `json:"-"`
}

func (r *Room) waiter(player string) int {
	return slices.IndexFunc(r.Waiters, func(w Waiter) bool { return w.ID == player })
}

// seatsAfterGame counts the seats that a player who has none could take once this game is over.
func (r *Room) seatsAfterGame(player string) int {
	known := r.knows(player)
	return r.count(func(s *Seat) bool { return !s.Taken() || known && s.Bot != "" })
}

// wait is for a Join that has found no seat.
func (r *Room) wait(c Join) (Event, error) {
	waiter := Waiter{c.Player, c.Name, c.Conn}
	if slices.Contains(r.Waiters, waiter) {
		return Event{}, nil
	}
	r.stopWaiting(c.Player)
	if !c.Wait || r.Phase != Playing || len(r.Waiters) >= r.seatsAfterGame(c.Player) {
		return Event{}, ErrFull
	}
	r.Waiters = append(slices.Clip(r.Waiters), waiter)
	return event(KindWait, game.None), nil
}

// stopWaiting makes a new list, as rooms share theirs.
func (r *Room) stopWaiting(player string) {
	if i := r.waiter(player); i >= 0 {
		r.Waiters = slices.Concat(r.Waiters[:i], r.Waiters[i+1:])
	}
}

// seatWaiters holds seats for those who have not yet joined again, so that a quick rematch doesn't shut them out.
func (r *Room) seatWaiters(w World) {
	for _, waiter := range r.Waiters {
		if seat := r.vacancy(waiter.ID, w); seat != game.None {
			r.sit(seat, waiter.ID)
			s := &r.Seats[seat]
			s.Name, s.Since, s.Rematch = waiter.Name, w.Now, true
		}
	}
}
