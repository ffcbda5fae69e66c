package store

import (
	"strconv"
	"time"

	"flipside/hub/internal/record"
	"flipside/room"
)

// A shard's list of public rooms, and a class's of its rooms, keep only so many of the newest.
const lobbySize, classRooms = 100, 200

// noRoom is what a room was before it was created.
var noRoom = &room.Room{}

// A Commit is one change of a room, with all else that must be written if and only if it is. Make one with Prepare.
type Commit struct {
	// From is what the room was, or nil if it is new. Record is what it will be.
	From, Record *record.Record
	// writes are the other commands, each as its name, its key and its arguments.
	writes [][]string

	deadline time.Time
	then     func(*record.Record, error)
	// obstacle is what Redis has instead, if the commit was not made.
	obstacle *Snapshot
}

// Prepare makes the commit that takes a room from one record to its next state, or that creates it if from is nil.
// It takes next over: nobody else may change it.
func Prepare(from *record.Record, next *room.Room, event room.Event, now int64) *Commit {
	rec, beside := record.Next(from, next, event, now)
	c, was := &Commit{From: from, Record: rec}, noRoom
	if from != nil {
		was = from.Room
	}
	if next.Round == 1 && next.Phase == room.Waiting {
		c.write("PEXPIRE", roomKey(next.Code), millis(unstartedLife))
	}
	// A room's entry among the deadlines is never later than its deadline, and may be earlier. So the usual change, a
	// turn clock that moves on, costs no write. Whoever finds an entry early puts it right.
	if due := next.Due(); due != 0 && (was.Due() == 0 || due < was.Due()) {
		c.write("ZADD", ShardOf(next.Code).dueKey(), itoa(due), dueRoom+next.Code)
	}
	c.index(was, now)
	c.keep(beside, now)
	return c
}

func (c *Commit) write(command ...string) { c.writes = append(c.writes, command) }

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
		list(ShardOf(r.Code).lobbyKey(), listed, roomLife, lobbySize)
	}
	if seeking := r.Seeking(); seeking != was.Seeking() {
		list(queueKey(r.Queue), seeking, roomLife, 0)
	}
	if r.Class != "" && r.Phase != was.Phase {
		list(ClassKey(r.Class, ":rooms"), true, ClassLife, classRooms)
	}
}

// keep stores what lies beside the record. A finished game is queued in the same commit, so it is counted whichever
// node dies.
func (c *Commit) keep(beside record.Beside, now int64) {
	r := c.Record.Room
	if beside.Setup != "" {
		c.write("SET", setupKey(r.Code), beside.Setup, "PX", millis(roomLife+record.ApartFor))
	}
	if beside.SetupIsBack {
		c.write("DEL", setupKey(r.Code))
	}
	if beside.Moves != "" {
		c.write("APPEND", movesKey(r.GameID), beside.Moves)
	}
	if beside.HasMoves {
		c.write("PEXPIRE", movesKey(r.GameID), millis(GameLife))
	}
	if beside.Game != "" {
		c.write("SET", gameKey(r.GameID), beside.Game, "PX", millis(GameLife))
		c.write("ZADD", ShardOf(r.Code).dueKey(), itoa(now), dueGame+r.GameID)
	}
}

// Send makes the commit, unless the room is no longer at the record that it was prepared from, or its queue has moved
// on. It returns the record that is stored now: c.Record if the commit was made, and otherwise what stood in its way.
// Only when it has returned c.Record may anybody be told of the change.
func (s *Store) Send(c *Commit, deadline time.Time) (stored *record.Record, err error) {
	answered := make(chan struct{})
	s.Post(c, deadline, func(rec *record.Record, failure error) {
		stored, err = rec, failure
		close(answered)
	})
	<-answered
	return stored, err
}

// Post is Send without the wait. It calls then, once, with what Send would return. Other commits' answers follow on the
// same goroutine, so then must not wait.
func (s *Store) Post(c *Commit, deadline time.Time, then func(stored *record.Record, err error)) {
	c.deadline, c.then = deadline, then
	if !s.lane(ShardOf(c.Record.Room.Code)).commits.add(c) {
		then(nil, errClosed)
	}
}

func (c *Commit) outcome(err error) (*record.Record, error) {
	switch {
	case err != nil:
		return nil, err
	case c.obstacle != nil:
		return c.obstacle.Record, c.obstacle.Err
	}
	return c.Record, nil
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }
