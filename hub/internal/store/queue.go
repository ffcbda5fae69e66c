package store

import (
	"context"
	"errors"
	"slices"

	"github.com/redis/go-redis/v9"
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
	keys := []string{ticketKey(queue)}
	for _, player := range players {
		keys = append(keys, searchKey(queue, player))
	}
	var values *redis.SliceCmd
	var rooms *redis.StringSliceCmd
	err := s.Pipeline(ctx, func(p redis.Pipeliner) {
		values = p.MGet(ctx, keys...) // first, so that the ticket vouches for the rooms
		rooms = p.ZRange(ctx, queueKey(queue), 0, int64(len(players)+spareRooms-1))
	})
	if err != nil {
		return nil, err
	}
	search := &Search{Rooms: rooms.Val(), Last: map[string]string{}, queue: queue}
	search.ticket, _ = values.Val()[0].(string)
	for i, player := range players {
		if code, ok := values.Val()[i+1].(string); ok {
			search.Last[player] = code
		}
	}
	return search, nil
}

// An Assignment sends some of a search's players to a room. In a class, it is made only while the Gate stands. Either
// part may be missing.
type Assignment struct {
	Search  *Search
	Players []string
	Gate    Gate
}

// Assign makes c carry out an assignment. It then fails with ErrQueueMoved if one of the players has been sent anywhere
// since the search, so nobody is given two rooms. If it leaves a player waiting, it also fails if anybody else has begun
// to wait since, so two who find the queue empty can't each open a room. Assignments that touch neither never collide.
func (c *Commit) Assign(a Assignment) {
	s, r := a.Search, c.Record.Room
	expect := func(key, value string) { c.writes = slices.Insert(c.writes, 0, []string{"EXPECT", key, value}) }
	replace := func(key, was, now string) {
		expect(key, was)
		c.write("SET", key, now, "PX", millis(searchLife))
	}
	if a.Gate.Class != "" {
		expect(ClassKey(a.Gate.Class, ":gate"), a.Gate.Token)
	}
	for _, player := range a.Players {
		replace(searchKey(s.queue, player), s.Last[player], r.Code)
	}
	if s != nil && r.Seeking() && (c.From == nil || !c.From.Room.Seeking()) {
		replace(ticketKey(s.queue), s.ticket, NewID())
	}
}
