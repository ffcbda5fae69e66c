package class

import (
	"hash/fnv"
	"strconv"

	"flipside/game"
	"flipside/hub/protocol"
	"flipside/room"
)

const (
	// A pupil with no socket is waiting for so long after they last called, and then away.
	waitingFor = 10_000
	// inClassFor is how long after that others still wait for them, rather than play the same opponent again.
	inClassFor = 10 * 60_000
)

// The statuses of an attendee.
const (
	playing = "playing"
	waiting = "waiting"
	away    = "away"
)

// Whereabouts are where a class's pupils are at one moment.
type Whereabouts struct {
	Now int64
	// Rooms are those in use, the oldest first.
	Rooms []*room.Room
	// CheckIns holds each pupil's latest check-in.
	CheckIns map[string]CheckIn
}

// A CheckIn is a pupil's asking for a match, or saying that they are there.
type CheckIn struct {
	At       int64
	Opponent protocol.Opponent
}

// A place is a pupil's seat.
type place struct {
	room *room.Room
	seat room.Seat
}

// places returns the seat that matters most for each pupil: in a game, or else where they wait, or else at a result.
func (f Whereabouts) places() map[string]place {
	weight := map[room.Phase]int{room.Over: 1, room.Waiting: 2, room.Playing: 3}
	places := map[string]place{}
	for _, r := range f.Rooms {
		for _, seat := range r.Seats {
			other, seated := places[seat.Player]
			if seat.Taken() && seat.Bot == "" && (!seated || weight[r.Phase] >= weight[other.room.Phase]) {
				places[seat.Player] = place{r, seat}
			}
		}
	}
	return places
}

func (f Whereabouts) status(player string, p place) string {
	called := f.CheckIns[player].At
	switch {
	case p.seat.Online && p.room.Phase == room.Playing:
		return playing
	case p.seat.Online, f.Now-called < waitingFor && called >= p.seat.Since:
		return waiting
	}
	return away
}

// Roster returns everybody in the class, and what they are doing. One who has several players is where the busiest is.
func (c *Class) Roster(f Whereabouts) []protocol.Attendee {
	roster, places, lines := []protocol.Attendee{}, f.places(), map[string]int{}
	for _, p := range c.Pupils {
		if p.Name == "" {
			continue
		}
		status := f.status(p.ID, places[p.ID])
		if line, listed := lines[p.main()]; !listed {
			lines[p.main()] = len(roster)
			roster = append(roster, protocol.Attendee{ID: p.main(), Name: p.Name, Status: status})
		} else if status == playing || roster[line].Status == away {
			roster[line].Status = status
		}
	}
	return roster
}

// Digest returns a number that changes whenever anything does that a report or a board says of the whereabouts.
func (c *Class) Digest(f Whereabouts) uint64 {
	digest, places := fnv.New64a(), f.places()
	for _, r := range f.Rooms {
		digest.Write([]byte(r.Code + strconv.Itoa(r.Seq)))
	}
	for _, p := range c.Pupils {
		digest.Write([]byte(f.status(p.ID, places[p.ID])))
	}
	return digest.Sum64()
}

// live returns the games that somebody is at, and with seeking the rooms in which somebody waits.
func (f Whereabouts) live(seeking bool) []room.View {
	views := []room.View{}
	for _, r := range f.Rooms {
		if r.Phase == room.Playing && attended(r) || seeking && r.Seeking() {
			views = append(views, r.View())
		}
	}
	return views
}

func attended(r *room.Room) bool {
	for _, s := range r.Seats {
		if s.Online && s.Bot == "" {
			return true
		}
	}
	return false
}

// Waiters returns the pupils who sit alone and wait for a partner, the longest waiting first.
func (f Whereabouts) Waiters() (players []string) {
	places := f.places()
	for _, r := range f.Rooms {
		for _, player := range r.Named() {
			if r.Seeking() && r.SeatOf(player) != game.None && places[player].room == r {
				players = append(players, player)
			}
		}
	}
	return players
}
