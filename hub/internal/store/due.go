package store

import (
	"context"
	"strings"
	"time"

	"flipside/hub/internal/due"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/room"
)

// The kinds of entry among a shard's deadlines.
const (
	dueRoom  = "r:" // a room that may need a tick
	dueGame  = "g:" // a finished game that may not have been counted
	dueClass = "c:" // a class whose rooms may be out of line, or whose time may be up
)

// A deadline is late by the lease if the node that claimed it dies, and by up to a look if all that knew of it have.
var deadlinePace = due.Pace{Lease: time.Second, LookEvery: 5 * time.Second, Rest: 50 * time.Millisecond}

// Due is the work that a node has claimed.
type Due struct {
	// Rooms are the codes of rooms with a deadline. The caller ticks each, and then calls Reschedule.
	Rooms []string
	// Games are the ids of finished games. The caller counts them, and then calls Counted.
	Games []string
	// Classes are the ids of classes. The caller has each one's rooms follow it, and then calls ScheduleClass.
	Classes []string
}

// Sweep gives do the deadlines as they fall due, until ctx ends. Each falls due again shortly unless it is dealt with.
func (s *Store) Sweep(ctx context.Context, do func(context.Context, Due) error, failed func(error)) {
	s.deadlines.Run(ctx, func(ctx context.Context, entries []string) error { return do(ctx, sortDue(entries)) }, failed)
}

func sortDue(entries []string) (due Due) {
	for _, entry := range entries {
		if code, ok := strings.CutPrefix(entry, dueRoom); ok {
			due.Rooms = append(due.Rooms, code)
		} else if id, ok := strings.CutPrefix(entry, dueGame); ok {
			due.Games = append(due.Games, id)
		} else if id, ok := strings.CutPrefix(entry, dueClass); ok {
			due.Classes = append(due.Classes, id)
		}
	}
	return due
}

// Expect has this node wake for the deadline of a room that it has seen.
func (s *Store) Expect(r *room.Room) { s.deadlines.Expect(schema.ShardOf(r.Code), r.Due()) }

// expectAll has this node wake for the deadlines that some commits set, and to count the games that they end. A commit
// that got no answer may have been made, so it counts too.
func (s *Store) expectAll(commits []*Commit) {
	for _, c := range commits {
		s.Expect(c.Record.Room)
		if c.endsGame {
			s.deadlines.Expect(schema.ShardOf(c.Record.Room.Code), s.Now())
		}
	}
}

// Reschedule moves a room's entry to its true deadline, or removes it if there is none. It does nothing, and
// reports false, if the room has changed since rec.
func (s *Store) Reschedule(ctx context.Context, rec *record.Record) (bool, error) {
	code, tx := rec.Room.Code, &redis.Tx{EvenIfFull: true}
	tx.Expect(versionBytes(rec.Version), "GETRANGE", schema.RoomKey(code), 1, 8)
	return s.schedule(ctx, tx, schema.ShardOf(code), dueRoom+code, rec.Room.Due())
}

// Unschedule removes the entry of a room that is gone or damaged.
func (s *Store) Unschedule(ctx context.Context, code string) error {
	return s.Do(ctx, "ZREM", schema.ShardOf(code).DueKey(), dueRoom+code).Err
}

// ScheduleClass commits a transaction, and with it sets when a class is due. Zero is never.
func (s *Store) ScheduleClass(ctx context.Context, tx *redis.Tx, id string, at int64) (bool, error) {
	return s.schedule(ctx, tx, schema.ShardOf(schema.ClassQueue(id)), dueClass+id, at)
}

func (s *Store) schedule(ctx context.Context, tx *redis.Tx, shard schema.Shard, entry string, at int64) (bool, error) {
	if at == 0 {
		return s.Commit(ctx, tx.Do("ZREM", shard.DueKey(), entry))
	}
	defer s.deadlines.Expect(shard, at)
	return s.Commit(ctx, tx.Do("ZADD", shard.DueKey(), at, entry))
}
