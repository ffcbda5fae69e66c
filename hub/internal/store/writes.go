package store

import (
	"strconv"
	"time"

	"flipside/hub/internal/class"
	"flipside/hub/internal/record"
	"flipside/hub/internal/schema"
	"flipside/room"
)

// A shard's list of public rooms, and a class's of its rooms, keep only so many of the newest.
const lobbySize, classRooms = 100, 4000

// noRoom is what a room was before it was created.
var noRoom = &room.Room{}

// addWrites adds all that goes with the commit's record. For the usual flip that is nothing.
func (c *Commit) addWrites(beside record.Beside, now int64) {
	was, next := noRoom, c.Record.Room
	if c.From != nil {
		was = c.From.Room
	}
	if life := lifeOf(next); life != schema.RoomLife { // which the script gives every room
		c.write("PEXPIRE", schema.RoomKey(next.Code), millis(life))
	}
	if next.Kept != was.Kept {
		c.write("PEXPIRE", schema.SetupKey(next.Code), millis(lifeOf(next)+record.ApartFor))
	}
	// A room's entry among the deadlines is never later than its deadline, and may be earlier. So the usual change, a
	// turn clock that moves on, costs no write. Whoever finds an entry early puts it right.
	if due := next.Due(); due != 0 && (was.Due() == 0 || due < was.Due()) {
		c.write("ZADD", schema.ShardOf(next.Code).DueKey(), itoa(due), dueRoom+next.Code)
	}
	c.index(was, now)
	c.log(was)
	c.keep(beside, now)
}

// lifeOf returns how long a room lasts if nothing more happens in it.
func lifeOf(r *room.Room) time.Duration {
	switch {
	case r.Kept:
		return schema.KeptLife
	case r.Round == 1 && r.Phase == room.Waiting:
		return schema.UnstartedLife
	}
	return schema.RoomLife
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
		list(schema.ShardOf(r.Code).LobbyKey(), listed, schema.RoomLife, lobbySize)
	}
	if seeking := r.Seeking(); seeking != was.Seeking() {
		list(schema.QueueKey(r.Queue), seeking, schema.RoomLife, 0)
	}
	if inUse := r.InUse(); inUse != was.InUse() {
		list(schema.ClassKey(r.Class, ":rooms"), inUse, schema.ClassLife, classRooms)
	}
}

// log notes whom and what each pupil meets, in the commit that begins or ends a class's game. So their next deal can't come before it.
func (c *Commit) log(was *room.Room) {
	r := c.Record.Room
	if r.Class == "" || r.Phase == was.Phase {
		return
	}
	for seat, s := range r.Seats {
		if line := class.LogLine(was, r, seat); line != "" && s.Taken() && s.Bot == "" {
			c.write("APPEND", schema.ClassLogKey(r.Class, s.Player), line)
			c.write("PEXPIRE", schema.ClassLogKey(r.Class, s.Player), millis(schema.ClassLife))
		}
	}
}

// keep stores what lies beside the record. A finished game is queued in the same commit, so it is counted whichever
// node dies.
func (c *Commit) keep(beside record.Beside, now int64) {
	r := c.Record.Room
	if beside.Setup != "" {
		c.write("SET", schema.SetupKey(r.Code), beside.Setup, "PX", millis(lifeOf(r)+record.ApartFor))
	}
	if beside.SetupIsBack {
		c.write("DEL", schema.SetupKey(r.Code))
	}
	if beside.Moves != "" {
		c.write("APPEND", schema.MovesKey(r.GameID), beside.Moves)
	}
	if beside.HasMoves {
		life := schema.GameLife
		if r.Phase == room.Playing {
			life = max(life, lifeOf(r))
		}
		c.write("PEXPIRE", schema.MovesKey(r.GameID), millis(life))
	}
	if beside.Game != "" {
		c.endsGame = true
		c.write("SET", schema.GameKey(r.GameID), beside.Game, "PX", millis(schema.GameLife))
		c.write("ZADD", schema.ShardOf(r.Code).DueKey(), itoa(now), dueGame+r.GameID)
	}
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }

func millis(d time.Duration) string { return itoa(d.Milliseconds()) }
