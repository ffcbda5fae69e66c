package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
)

// queueDepth is how many waiting rooms a search looks at. There is seldom more than one.
const queueDepth = 8

// A Search is a queue as one player found it.
type Search struct {
	// Rooms are seeking a player, the longest waiting first.
	Rooms []string
	// Last is the room that the player was last sent to, if that was lately.
	Last string

	queue, player string
	// ticket changes with every assignment from the queue.
	ticket string
}

// Search reads a queue for a player.
func (s *Store) Search(ctx context.Context, queue, player string) (*Search, error) {
	var ticket, last *redis.StringCmd
	var rooms *redis.StringSliceCmd
	err := s.Pipeline(ctx, func(p redis.Pipeliner) {
		ticket = p.Get(ctx, ticketKey(queue)) // first, so that it vouches for the rest
		last = p.Get(ctx, searchKey(queue, player))
		rooms = p.ZRange(ctx, queueKey(queue), 0, queueDepth-1)
	})
	return &Search{Rooms: rooms.Val(), Last: last.Val(), queue: queue, player: player, ticket: ticket.Val()}, err
}

// Assign makes c the outcome of a search. It is then refused if any node has made another assignment from the queue
// since the search, so two who find it empty can't each open a room.
func (c *Commit) Assign(s *Search) {
	c.writes = slices.Insert(c.writes, 0, []string{"EXPECT", ticketKey(s.queue), s.ticket})
	c.write("SET", ticketKey(s.queue), NewID(), "PX", millis(searchLife))
	c.write("SET", searchKey(s.queue, s.player), c.Record.Room.Code, "PX", millis(searchLife))
}
