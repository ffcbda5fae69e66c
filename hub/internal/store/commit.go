package store

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"flipside/room"
)

const (
	// spillAt is the most moves that a record carries. Then they are appended to a key of their own, so that a long
	// game's last flip costs what its first did. A usual game ends before that.
	spillAt = 64
	// A shard's list of public rooms, and a class's of its rooms, keep only so many of the newest.
	lobbySize, classRooms = 100, 200
)

// noRoom is what a room was before it was created.
var noRoom = &room.Room{}

// A Commit is one change of a room, with all else that must be written if and only if it is. Make one with Prepare.
type Commit struct {
	// From is what the room was, or nil if it is new. Record is what it will be.
	From, Record *Record
	// writes are the other commands, each as its name, its key and its arguments.
	writes [][]string

	deadline time.Time
	then     func(*Record, error)
	// obstacle is what Redis has instead, if the commit was not made.
	obstacle *Snapshot
}

// Prepare makes the commit that takes a room from one record to its next state, or that creates it if from is nil.
// It takes next over: nobody else may change it.
func Prepare(from *Record, next *room.Room, event room.Event, now int64) *Commit {
	c := &Commit{From: from, Record: &Record{Room: next, Event: event, Version: rand.Uint64() | 1}}
	was := noRoom
	if from != nil {
		was, c.Record.Parent = from.Room, from.Version
		if was.GameID == next.GameID {
			c.Record.spilled = from.spilled
		}
		c.placeSetup(now)
	}
	if next.Round == 1 && next.Phase == room.Waiting {
		c.write("PEXPIRE", roomKey(next.Code), millis(unstartedLife))
	}
	// A room's entry among the deadlines is never later than its deadline, and may be earlier. So the usual change, a
	// turn clock that moves on, costs no write. Whoever finds an entry early puts it right.
	if due := next.Due(); due != 0 && (was.Due() == 0 || due < was.Due()) {
		c.write("ZADD", shardOf(next.Code).dueKey(), itoa(due), dueRoom+next.Code)
	}
	c.index(was, now)
	if was.Phase != room.Over || next.Phase != room.Over {
		c.keepHistory(now)
	}
	return c
}

func (c *Commit) write(command ...string) { c.writes = append(c.writes, command) }

// placeSetup moves the setup apart with the first flip after any other change, and back with the next such change. It
// also comes back after a day, so that its key outlives the room's without being touched by each flip.
func (c *Commit) placeSetup(now int64) {
	from, rec := c.From, c.Record
	was, r := from.Room, rec.Room
	same := r.Phase == room.Playing && was.GameID == r.GameID && slices.Equal(was.Seats, r.Seats)
	switch {
	case same && from.base == 0:
		rec.base, rec.apartSince = from.Version, now
		c.write("SET", setupKey(r.Code), encodeSetup(r), "PX", millis(roomLife+apartLife))
	case same && now-from.apartSince < apartLife.Milliseconds():
		rec.base, rec.apartSince = from.base, from.apartSince
	case from.base != 0:
		c.write("DEL", setupKey(r.Code))
	}
}

// index keeps the lists that a room appears in.
func (c *Commit) index(was *room.Room, now int64) {
	r := c.Record.Room
	list := func(key string, listed bool, life time.Duration, size int) {
		if !listed {
			c.write("ZREM", key, r.Code)
			return
		}
		c.write("ZADD", key, itoa(now), r.Code)
		c.write("PEXPIRE", key, millis(life))
		if size > 0 {
			c.write("ZREMRANGEBYRANK", key, "0", strconv.Itoa(-size-1))
		}
	}
	if listed := r.Listed(); listed != was.Listed() {
		list(shardOf(r.Code).lobbyKey(), listed, roomLife, lobbySize)
	}
	if seeking := r.Seeking(); seeking != was.Seeking() {
		list(queueKey(r.Queue), seeking, roomLife, 0)
	}
	if r.Class != "" && r.Phase != was.Phase {
		list(classKey(r.Class, ":rooms"), true, classLife, classRooms)
	}
}

// keepHistory spills a long game's moves, and stores a game as it ends. Its result is queued in the same commit, so
// it is counted whichever node dies.
func (c *Commit) keepHistory(now int64) {
	rec, r := c.Record, c.Record.Room
	if len(r.Game.Moves) >= spillAt {
		var moves codec
		for i := range r.Game.Moves {
			moves.move(&r.Game.Moves[i])
		}
		c.write("APPEND", movesKey(r.GameID), string(moves.out))
		rec.spilled += len(r.Game.Moves)
		r.Game.Moves = nil
	}
	if rec.spilled > 0 {
		c.write("PEXPIRE", movesKey(r.GameID), millis(gameLife))
	}
	if len(r.Winners) > 0 {
		c.write("SET", gameKey(r.GameID), encodeGame(rec, now), "PX", millis(gameLife))
		c.write("ZADD", shardOf(r.Code).dueKey(), itoa(now), dueGame+r.GameID)
	}
}

// Send makes the commit, unless the room is no longer at the record that it was prepared from, or its queue has moved
// on. It returns the record that is stored now: c.Record if the commit was made, and otherwise what stood in its way.
// Only when it has returned c.Record may anybody be told of the change.
func (s *Store) Send(c *Commit, deadline time.Time) (stored *Record, err error) {
	answered := make(chan struct{})
	s.Post(c, deadline, func(rec *Record, failure error) {
		stored, err = rec, failure
		close(answered)
	})
	<-answered
	return stored, err
}

// Post is Send without the wait. It calls then, once, with what Send would return. Other commits' answers follow on the
// same goroutine, so then must not wait.
func (s *Store) Post(c *Commit, deadline time.Time, then func(stored *Record, err error)) {
	c.deadline, c.then = deadline, then
	if !s.lane(shardOf(c.Record.Room.Code)).commits.add(c) {
		then(nil, errClosed)
	}
}

func (c *Commit) outcome(err error) (*Record, error) {
	switch {
	case err != nil:
		return nil, err
	case c.obstacle != nil:
		return c.obstacle.Record, c.obstacle.Err
	}
	return c.Record, nil
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }
