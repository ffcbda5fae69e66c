// Package referee checks and plays games from outside, by their public states alone. It shares no code with the
// rules, so the load generator and the tests can hold a server to them.
package referee

import (
	"errors"
	"fmt"
	"slices"

	"flipside/hub/protocol"
	"flipside/room"
)

// A Referee follows one room's states. The zero Referee is ready, for a deck of twins.
type Referee struct {
	// Partners gives each face's partner, where that isn't the same face.
	Partners map[string]string

	last protocol.State
	// faces holds what each card of this game has been seen to be.
	faces []room.Face
	// gap is the last game of which states may have been missed.
	gap string
}

// Follow takes the next state, and returns what is illegal about it, if anything.
func (r *Referee) Follow(s protocol.State) error {
	last := r.last
	if r.last = s; s.Room.Game != last.Room.Game {
		r.faces = make([]room.Face, len(s.Room.Grid))
	}
	err := errors.Join(r.remember(s.Room), r.addsUp(s.Room))
	if s.Event.Kind == room.KindSync || s.Room.Code != last.Room.Code {
		r.gap = s.Room.Game
	}
	err = errors.Join(err, r.reminds(s.Room))
	if last.Room.Code == s.Room.Code && s.Event.Kind != room.KindSync {
		err = errors.Join(err, follows(last, s))
	}
	if err != nil {
		return fmt.Errorf("room %s, seq %d: %w", s.Room.Code, s.Seq, err)
	}
	return nil
}

func (r *Referee) remember(v room.View) error {
	if v.Open != (len(v.Faces) == len(v.Grid)) || !v.Open && len(v.Faces) > 0 {
		return fmt.Errorf("%d faces are given for %d cards", len(v.Faces), len(v.Grid))
	}
	shown := slices.Clone(v.Grid)
	for card, face := range v.Faces {
		if r.faces[card] == room.Hidden {
			r.faces[card] = room.Face(face)
		}
	}
	if v.Miss != nil {
		shown[v.Miss.Cards[0]], shown[v.Miss.Cards[1]] = room.Face(v.Miss.Faces[0]), room.Face(v.Miss.Faces[1])
		if r.partner(room.Face(v.Miss.Faces[0])) == room.Face(v.Miss.Faces[1]) {
			return errors.New("a pair was called a miss")
		}
	}
	for card, face := range shown {
		if face == room.Hidden {
			continue
		}
		if r.faces[card] != room.Hidden && r.faces[card] != face {
			return fmt.Errorf("card %d was %q and is now %q", card, r.faces[card], face)
		}
		r.faces[card] = face
	}
	return nil
}

// reminds checks that only a helped player is reminded, and only of what everybody has been shown.
func (r *Referee) reminds(v room.View) error {
	if v.Reminders == nil {
		return nil
	}
	if v.Turn == room.NoSeat || v.Players[v.Turn].Help == 0 {
		return errors.New("somebody who has no help is reminded")
	}
	for i, card := range v.Reminders.Cards {
		face := room.Face(v.Reminders.Faces[i])
		if r.gap == v.Game && r.faces[card] == room.Hidden {
			r.faces[card] = face
		}
		if r.faces[card] != face || v.Grid[card] != room.Hidden {
			return fmt.Errorf("card %d has not been missed as %q", card, face)
		}
	}
	return nil
}

func (r *Referee) partner(face room.Face) room.Face {
	if other, ok := r.Partners[string(face)]; ok {
		return room.Face(other)
	}
	return face
}

// addsUp checks one state by itself: the scores are the pairs on the grid, and no other card but one is face up.
func (r *Referee) addsUp(v room.View) error {
	owned, loose := map[room.SeatNumber]int{}, 0
	for card, owner := range v.Owners {
		if owner == room.NoSeat {
			if v.Grid[card] != room.Hidden {
				loose++
			}
			continue
		}
		owned[owner]++
		if other := find(v.Grid, r.partner(v.Grid[card]), card); v.Grid[card] == room.Hidden || other < 0 || v.Owners[other] != owner {
			return fmt.Errorf("card %d was won without its partner", card)
		}
	}
	if loose > 1 {
		return fmt.Errorf("%d unmatched cards are face up", loose)
	}
	for seat, p := range v.Players {
		if p != nil && !p.Late && (2*p.Pairs != owned[room.SeatNumber(seat)] || p.Turns < p.Pairs) {
			return fmt.Errorf("seat %d has %d pairs in %d turns, and owns %d cards", seat, p.Pairs, p.Turns, owned[room.SeatNumber(seat)])
		}
	}
	return nil
}

// follows checks a state against the one just before it.
func follows(last, s protocol.State) error {
	kind, mover := s.Event.Kind, last.Room.Turn
	endsTurn := kind == room.KindMatch || kind == room.KindMiss || kind == room.KindTimeout
	steps := 0
	if endsTurn || kind == room.KindFlip {
		steps = 1
	}
	switch {
	case s.Seq != last.Seq+1 || s.Room.Step != last.Room.Step+steps:
		return fmt.Errorf("a %s at step %d follows seq %d at step %d", kind, s.Room.Step, last.Seq, last.Room.Step)
	case steps == 0:
		return nil
	case s.Event.Seat != mover || mover == room.NoSeat:
		return fmt.Errorf("seat %d moved on seat %d's turn", s.Event.Seat, mover)
	case s.Room.Phase == room.Playing && inGame(last.Room) > 1 && (s.Room.Turn == mover) != (kind == room.KindFlip || kind == room.KindMatch && s.Room.Usual()):
		return fmt.Errorf("after seat %d's %s it is seat %d's turn", mover, kind, s.Room.Turn)
	}
	if before, after := last.Room.Players[mover], s.Room.Players[mover]; endsTurn && after.Turns != before.Turns+1 || !endsTurn && after.Turns != before.Turns {
		return fmt.Errorf("a %s took seat %d from %d turns to %d", kind, mover, before.Turns, after.Turns)
	}
	return nil
}

func inGame(v room.View) (seats int) {
	for _, p := range v.Players {
		if p != nil && !p.Out {
			seats++
		}
	}
	return seats
}

func find(faces []room.Face, face room.Face, except int) int {
	for card, f := range faces {
		if f == face && card != except {
			return card
		}
	}
	return -1
}

// Choose returns the flip of a player who remembers every state that was followed, for the last of them.
func (r *Referee) Choose() int {
	v := r.last.Room
	unseen, hidden := -1, -1
	for card, face := range v.Grid {
		if face != room.Hidden && v.Owners[card] == room.NoSeat {
			if partner := find(r.faces, r.partner(face), card); partner >= 0 {
				return partner
			}
			return slices.Index(r.faces, room.Hidden)
		}
	}
	for card, face := range r.faces {
		switch {
		case v.Grid[card] != room.Hidden:
		case face == room.Hidden:
			unseen = card
		case find(r.faces, r.partner(face), card) >= 0:
			return card
		default:
			hidden = card
		}
	}
	if unseen < 0 {
		return hidden
	}
	return unseen
}
