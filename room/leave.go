package room

import "flipside/game"

// How long a seat must have been offline, in milliseconds, before others can go on without it.
const (
	// ClaimAfter is during a game.
	ClaimAfter = 30_000
	// ReplaceAfter is between games, and before the first flip. People open a link in a chat app's browser, and then
	// again in their own.
	ReplaceAfter = 15_000
)

func (s *Seat) awayFor(ms int64, w World) bool { return s.human() && !s.Online && w.Now-s.Since >= ms }

// Leave gives up a seat. In play it resigns first, or calls off a game in which no card has been flipped.
type Leave struct{ Actor }

func (c Leave) apply(r *Room, w World) (Event, error) {
	seat, err := r.seated(c.Actor)
	if err != nil {
		return Event{}, err
	}
	r.leave(seat, w)
	return event(KindLeave, seat), nil
}

func (r *Room) leave(seat int, w World) {
	switch {
	case r.Phase != Playing || r.Game.Scores[seat].Out:
	case r.Game.Begun():
		r.resign(seat, w)
	default:
		r.finish([]int{}, EndedByResigning)
	}
	player := r.Seats[seat].Player
	r.giveUp(seat)
	if r.knows(player) {
		f := r.former(player)
		f.Quit = true
		r.remember(f)
	}
}

// giveUp frees a seat. One that has a part in the game keeps who sat there, for the result.
func (r *Room) giveUp(seat int) {
	r.Fewer = false // whoever agreed to that didn't know of this
	s := &r.Seats[seat]
	if r.Phase == Waiting || s.Late {
		r.empty(seat)
	} else {
		s.Left, s.Online, s.Rematch = true, false, false
		r.remember(Former{Player: s.Player, Wins: s.Wins, Seat: game.None})
	}
}

// LeaveTogether gives up every seat that is played from the same client, as when people share a device. If nobody else
// is in the game, that calls it off: whichever of them left last would otherwise win.
type LeaveTogether struct{ Actor }

func (c LeaveTogether) apply(r *Room, w World) (Event, error) {
	own, err := r.seated(c.Actor)
	if err != nil {
		return Event{}, err
	}
	here := func(s *Seat) bool { return s.human() && s.Conn.client() == c.Conn.client() }
	if r.Phase == Playing && r.count(here) == r.count((*Seat).Taken) {
		r.finish([]int{}, EndedByResigning)
	}
	for seat := range r.Seats {
		if here(&r.Seats[seat]) {
			r.leave(seat, w)
		}
	}
	return event(KindLeave, own), nil
}

// Claim puts out of a game every seat that has been offline for [ClaimAfter]. With Off, it calls the game off instead.
// A seat that is out can do so only if all the people who are still in are among those.
type Claim struct {
	Actor
	GameID string
	Off    bool
}

func (c Claim) apply(r *Room, w World) (Event, error) {
	own, err := r.seated(c.Actor)
	if err != nil {
		return Event{}, err
	}
	if r.Phase != Playing || r.Paused || c.GameID != r.GameID || r.Game.Scores[own].Out && !r.deserted(w) {
		return Event{}, ErrNotPlaying
	}
	switch absent := r.absent(own, w); {
	case len(absent) == 0:
		return Event{}, ErrTooSoon
	case c.Off:
		r.finish([]int{}, EndedByClaim)
	default:
		r.withdraw(EndedByClaim, w, absent...)
	}
	return event(KindClaim, own), nil
}

// absent returns the other seats in the game that have been offline for [ClaimAfter].
func (r *Room) absent(own int, w World) (seats []int) {
	for seat := range r.Seats {
		if seat != own && r.Seats[seat].awayFor(ClaimAfter, w) && !r.Game.Scores[seat].Out {
			seats = append(seats, seat)
		}
	}
	return seats
}

// leftAlone reports whether a seat has rivals in the game, and they are all absent.
func (r *Room) leftAlone(own int, w World) bool {
	rivals := 0
	for seat, score := range r.Game.Scores {
		if seat != own && !score.Out {
			rivals++
		}
	}
	return rivals > 0 && rivals == len(r.absent(own, w))
}

// deserted reports whether a game is on that waits for people who are all absent.
func (r *Room) deserted(w World) bool {
	for seat := range r.Seats {
		if s := &r.Seats[seat]; s.human() && !r.Game.Scores[seat].Out && !s.awayFor(ClaimAfter, w) {
			return false
		}
	}
	return r.Phase == Playing && !r.Paused && len(r.absent(game.None, w)) > 0
}

// ClaimFrom returns when a [Claim] is first allowed, unless somebody comes back. It is 0 if nobody in the game is away.
func (v View) ClaimFrom() (from Time) {
	for _, p := range v.Players {
		if v.Phase == Playing && !v.Paused && p != nil && p.OfflineSince != 0 && !p.Out && (from == 0 || p.OfflineSince+ClaimAfter < from) {
			from = p.OfflineSince + ClaimAfter
		}
	}
	return from
}
