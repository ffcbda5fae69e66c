package store

import (
	"context"
	"errors"
	"slices"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// spareRooms is how many more waiting rooms a search reads than it has players. There is seldom more than one in all.
const spareRooms = 8

// ErrQueueMoved is why an assignment wasn't made: one that came first has outdated its search, or its class
// has changed.
var ErrQueueMoved = errors.New("the queue has moved on")

// A Search is a queue as some players found it.
type Search struct {
	// Rooms are seeking a player, the longest waiting first.
	Rooms []string
	// Last holds the room that each player was last sent to, if that was lately.
	Last map[string]string

	queue string
	// ticket changes whenever an assignment leaves a player waiting in the queue.
	ticket string
}

// Search reads a queue for some players.
func (s *Store) Search(ctx context.Context, queue string, players []string) (*Search, error) {
	keys := []string{schema.TicketKey(queue)}
	for _, player := range players {
		keys = append(keys, schema.SearchKey(queue, player))
	}
	var values, rooms *redis.Reply
	err := s.Pipeline(ctx, func(b *redis.Batch) {
		values = b.Do("MGET", keys) // first, so that the ticket vouches for the rooms
		rooms = b.Do("ZRANGE", schema.QueueKey(queue), 0, len(players)+spareRooms-1)
	})
	if err != nil {
		return nil, err
	}
	found := values.Texts()
	search := &Search{Rooms: rooms.Texts(), Last: map[string]string{}, queue: queue, ticket: found[0]}
	for i, player := range players {
		if code := found[i+1]; code != "" {
			search.Last[player] = code
		}
	}
	return search, nil
}

// A Revision names a class as it stands between two changes that its rooms have to follow. A room's commit that names one
// is made only while that is the latest, so no game slips in behind a pause or an end.
type Revision struct{ Class, Token string }

// An Assignment sends some of a search's players to a room. In a class, it is made only at the class's Revision. Either
// part may be missing.
type Assignment struct {
	Search   *Search
	Players  []string
	Revision Revision
}

// Assign makes c carry out an assignment. It then fails with ErrQueueMoved if one of the players has been sent anywhere
// since the search, so nobody is given two rooms. If it leaves a player waiting, it also fails if anybody else has begun
// to wait since, so two who find the queue empty can't each open a room. Assignments that touch neither never collide.
func (c *Commit) Assign(a Assignment) {
	s, r := a.Search, c.Record.Room
	expect := func(key, value string) { c.writes = slices.Insert(c.writes, 0, []string{"EXPECT", key, value}) }
	replace := func(key, was, now string) {
		expect(key, was)
		c.write("SET", key, now, "PX", millis(schema.SearchLife))
	}
	if a.Revision.Class != "" {
		expect(schema.ClassKey(a.Revision.Class, ":gate"), a.Revision.Token)
	}
	for _, player := range a.Players {
		replace(schema.SearchKey(s.queue, player), s.Last[player], r.Code)
	}
	if s != nil && r.Seeking() && (c.From == nil || !c.From.Room.Seeking()) {
		replace(schema.TicketKey(s.queue), s.ticket, schema.NewID())
	}
}
