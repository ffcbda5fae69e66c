package rig

import (
	"flipside/hub/protocol"
	"flipside/room"
)

// A Table is the sockets of a room: its seats in order, and then any spectators.
type Table []*Sock

// Seated waits until all the sockets know that their game has begun.
func Seated(socks ...*Sock) Table {
	for _, s := range socks {
		s.t.Helper()
		s.Phase(room.Playing)
	}
	return socks
}

// Mover is the socket whose turn it is, and Waiter another player's.
func (t Table) Mover() *Sock { return t[t[0].Room.Turn] }

// Waiter is the other socket of two.
func (t Table) Waiter() *Sock { return t[1-t[0].Room.Turn] }

// Flip has the mover flip a card, and waits until every socket has heard.
func (t Table) Flip(card int) {
	t[0].t.Helper()
	step := t[0].Room.Step
	t.Mover().Flip(card)
	for _, s := range t {
		s.Until(func(v room.View) bool { return v.Step > step })
	}
}

// Insist sends a flip again until it has counted, as a client does, and waits until the whole table has heard.
func (t Table) Insist(card int) {
	t[0].t.Helper()
	mover, step := t.Mover(), t[0].Room.Step
	Eventually(mover.t, "the flip counts", func() bool {
		mover.Send(`{"type":"flip","card":%d,"step":%d}`, card, step)
		mover.Send(`{"type":"ping"}`)
		for frame := mover.Skip(); frame.Type != "pong"; frame = mover.Skip() {
			if frame.Code != protocol.Unavailable && frame.Code != protocol.StaleStep {
				mover.t.Fatalf("got %s", frame.Raw)
			}
		}
		return mover.Room.Step > step
	})
	for _, s := range t {
		s.Until(func(v room.View) bool { return v.Step == step+1 })
	}
}

// InsistToTheEnd finishes the game with perfect memory, on nodes that each find Redis again in their own time.
func (t Table) InsistToTheEnd() {
	t[0].t.Helper()
	for t[0].Room.Phase == room.Playing {
		t.Insist(t.Mover().Referee.Choose())
	}
}

// Play makes so many flips with perfect memory.
func (t Table) Play(flips int) {
	t[0].t.Helper()
	for ; flips > 0 && t[0].Room.Phase == room.Playing; flips-- {
		t.Flip(t.Mover().Referee.Choose())
	}
}

// Slip has somebody miss a card whose partner they have been shown, on a grid so large that luck can't clear it first.
func (t Table) Slip() {
	t[0].t.Helper()
	seen := map[room.Face]int{}
	for card := range t[0].Room.Grid { // each in turn is a first card, until its face has been seen elsewhere
		if t[0].Room.Grid[card] != room.Hidden {
			continue
		}
		t.Flip(card)
		face := t[0].Room.Grid[card]
		partner, known := seen[face]
		seen[face] = card
		second := len(t[0].Room.Grid) - 1
		for second == card || known && second == partner || t[0].Room.Grid[second] != room.Hidden {
			second--
		}
		t.Flip(second)
		if known {
			return
		}
	}
}

// Finish plays the game out, and returns its last view.
func (t Table) Finish() room.View {
	t[0].t.Helper()
	t.Play(1 << 20)
	return t[0].Room
}

// Rematch has every player ask for one, and waits until it has begun.
func (t Table) Rematch() {
	t[0].t.Helper()
	for _, s := range t {
		if s.Seat != room.NoSeat {
			s.Send(`{"type":"rematch"}`)
		}
	}
	Seated(t...)
}
