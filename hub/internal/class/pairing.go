package class

import (
	"cmp"
	"slices"

	"flipside/hub/protocol"
	"flipside/room"
)

// patience is how long a pupil who has named no wish waits for a new face.
const patience = 20_000

// A Move sends one player to a room, or one or two to a new one.
type Move struct {
	Players []string
	// To is the room, or empty for a new one. From is a room in which the player has waited alone until now, if any.
	To, From string
	// Joins is who waits there, if the move makes them partners.
	Joins string
	// Last is the last opponent of a pupil who is left waiting, if that one waits too.
	Last string
}

// A seeker is a pupil who has no partner.
type seeker struct {
	// pupil is the same for players who have been merged.
	id, pupil string
	History
	// room is where they wait, if anywhere. Only one who is calling can be told of another.
	room    string
	calling bool
	// willing is set if they would play their last opponent again.
	willing bool
	partner *seeker
}

// suits reports whether two may be paired.
func (s *seeker) suits(other *seeker) bool {
	return s.pupil != other.pupil && (s.calling || other.calling) && (s.willing || s.Last != other.id) && (other.willing || other.Last != s.id)
}

// met is how often they have. Their last game, if that was in this lesson, counts once more.
func (s *seeker) met(other *seeker) int {
	if s.Last == other.id || other.Last == s.id {
		return s.opponents[other.id] + 1
	}
	return s.opponents[other.id]
}

// PairOff decides where each caller goes: back to their game, to the waiting pupil whom they have met least, or to wait.
// It needs the history of each caller and each of the whereabouts's waiters.
func (c *Class) PairOff(callers []string, f Whereabouts, histories map[string]History) (moves []Move) {
	places, byID := f.places(), map[string]*seeker{}
	var seekers []*seeker
	onlyTwo := c.inClass(f, places) <= 2
	seek := func(id string) *seeker {
		wish := f.CheckIns[id].Opponent
		p, _ := c.Pupil(id)
		byID[id] = &seeker{id: id, pupil: cmp.Or(p.Into, id), History: histories[id], willing: onlyTwo || wish == protocol.AnyOpponent}
		if c.LessonOf(byID[id].lesson) != c.Lesson {
			byID[id].Last = ""
		}
		seekers = append(seekers, byID[id])
		return byID[id]
	}
	for _, id := range f.Waiters() {
		s := seek(id)
		s.room = places[id].room.Code
		s.willing = s.willing || f.CheckIns[id].Opponent == "" && f.Now-places[id].seat.Since >= patience
	}
	for _, id := range callers {
		switch own := places[id].room; {
		case byID[id] != nil:
			byID[id].calling = true
		case own != nil && own.Phase != room.Over:
			moves = append(moves, Move{Players: []string{id}, To: own.Code})
		case c.Homework:
			moves = append(moves, Move{Players: []string{id}})
		default:
			seek(id).calling = true
		}
	}
	pair(seekers)
	for i, s := range seekers {
		switch p := s.partner; {
		case p == nil && s.calling:
			mv := Move{Players: []string{s.id}, To: s.room}
			if last := byID[s.Last]; last != nil && last.partner == nil {
				mv.Last = last.id
			}
			moves = append(moves, mv)
		case p != nil && slices.Index(seekers, p) > i:
			moves = append(moves, meet(s, p)...)
		}
	}
	return moves
}

// inClass counts the pupils who are there, or were lately.
func (c *Class) inClass(f Whereabouts, places map[string]place) (n int) {
	for _, p := range c.Pupils {
		if p.Name != "" && (places[p.ID].seat.Online || f.Now-f.CheckIns[p.ID].At < inClassFor) {
			n++
		}
	}
	return n
}

// pair gives each seeker in turn the partner whom they have met least.
func pair(seekers []*seeker) {
	for _, s := range seekers {
		if s.partner != nil {
			continue
		}
		for _, other := range seekers {
			if other.partner == nil && s.suits(other) && (s.partner == nil || s.met(other) < s.met(s.partner)) {
				s.partner = other
			}
		}
		if s.partner != nil {
			s.partner.partner = s
		}
	}
	// Two may be left who have just played each other. They change partners with two others.
	for _, a := range seekers {
		for _, b := range seekers {
			if a == b || a.partner != nil || b.partner != nil {
				continue
			}
			if i := slices.IndexFunc(seekers, func(s *seeker) bool { return s.partner != nil && a.suits(s) && b.suits(s.partner) }); i >= 0 {
				a.partner, b.partner = seekers[i], seekers[i].partner
				a.partner.partner, b.partner.partner = a, b
			}
		}
	}
}

// meet returns the moves that seat two together. The first has waited longer.
func meet(first, second *seeker) []Move {
	if first.room == "" {
		return []Move{{Players: []string{first.id, second.id}}}
	}
	host, guest := first, second
	if !guest.calling {
		host, guest = second, first
	}
	moves := []Move{{Players: []string{guest.id}, To: host.room, From: guest.room, Joins: host.id}}
	if host.calling {
		moves = append(moves, Move{Players: []string{host.id}, To: host.room})
	}
	return moves
}
