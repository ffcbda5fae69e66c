package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/room"
)

var (
	commitScript = redis.LoadScript(scripts, "commit")
	roomLifeArg  = any(millis(schema.RoomLife))
)

// A Commit is one change of a room, with all else that must be written if and only if it is. Make one with Prepare.
type Commit struct {
	// From is what the room was, or nil if it is new. Record is what it will be.
	From, Record *record.Record
	// writes are the other commands, each as its name, its key and its arguments.
	writes [][]string
	// endsGame is set if they queue a finished game.
	endsGame bool
	// obstacle is what Redis has instead, if the commit was not made.
	obstacle *Snapshot
}

// Prepare makes the commit that takes a room from one record to its next state, or that creates it if from is nil.
// It takes next over: nobody else may change it.
func Prepare(from *record.Record, next *room.Room, event room.Event, now int64) *Commit {
	rec, beside := record.Next(from, next, event, now)
	c := &Commit{From: from, Record: rec}
	c.addWrites(beside, now)
	return c
}

// Post makes a commit, unless the room is no longer at the record that it was prepared from. It then calls done, which
// must not wait, with the record that is stored now: c.Record if the commit was made, and otherwise what stood in its
// way. Nobody may be told of the change before that.
func (s *Store) Post(c *Commit, deadline time.Time, done func(stored *record.Record, err error)) {
	s.partitionOf(c.Record.Room.Code).commits.Add(c, deadline, func(err error) { done(c.outcome(err)) })
}

// Send is Post for a caller that can wait.
func (s *Store) Send(c *Commit, deadline time.Time) (stored *record.Record, err error) {
	return c.outcome(s.partitionOf(c.Record.Room.Code).commits.Await(c, deadline))
}

func (c *Commit) outcome(err error) (*record.Record, error) {
	switch {
	case err != nil:
		return nil, err
	case c.obstacle == nil:
		return c.Record, nil
	case c.From == nil && errors.Is(c.obstacle.Err, ErrNotFound), c.obstacle.Err == nil && c.obstacle.Record.Version == c.Record.Parent:
		return nil, ErrQueueMoved // the room is as the commit expected, so it was something else that wasn't
	}
	return c.obstacle.Record, c.obstacle.Err
}

// sendCommits makes one batch of commits.
func (p *partition) sendCommits(ctx context.Context, commits []*Commit) error {
	defer p.store.expectAll(commits)
	keys, args := p.layOut(commits)
	reply := p.store.Run(ctx, commitScript, keys, args...)
	if redis.IsFull(reply.Err) { // then nothing was written
		commits = refuseNewGames(commits, reply.Err)
		if len(commits) == 0 {
			return nil
		}
		keys, args = p.layOut(commits)
		reply = p.store.RunEvenIfFull(ctx, commitScript, keys, args...)
	}
	if reply.Err != nil {
		return fmt.Errorf("commit: %w", reply.Err)
	}
	for trouble := reply.List(); len(trouble) > 0; trouble = trouble[2:] {
		number, value := trouble[0].Int(), trouble[1].Text()
		if number == 0 {
			p.store.ReportDamage(value)
			continue
		}
		c := commits[number-1]
		c.obstacle = new(snapshot(value, "", "", c.From, c.Record))
	}
	return p.store.loadObstacles(ctx, commits)
}

// refuseNewGames fails the commits that deal a game, and returns the rest. So a full Redis lets the games in play finish.
func refuseNewGames(commits []*Commit, full error) (rest []*Commit) {
	for _, c := range commits {
		if c.From == nil || c.From.Room.GameID != c.Record.Room.GameID {
			c.obstacle = &Snapshot{Err: full}
		} else {
			rest = append(rest, c)
		}
	}
	return rest
}

// loadObstacles reads again the rooms whose commits lost to a record with a setup that they haven't seen.
func (s *Store) loadObstacles(ctx context.Context, commits []*Commit) error {
	var unread []*Commit
	var codes []string
	for _, c := range commits {
		if c.obstacle != nil && errors.Is(c.obstacle.Err, record.ErrNoSetup) {
			unread, codes = append(unread, c), append(codes, c.Record.Room.Code)
		}
	}
	if len(unread) == 0 {
		return nil
	}
	found, err := s.Load(ctx, codes...)
	for i := range found {
		unread[i].obstacle = &found[i]
	}
	return err
}

// layOut returns the keys and arguments that commit.lua expects. They are good until its next call.
func (p *partition) layOut(commits []*Commit) (keys []string, args []any) {
	keys, args, records := p.scratch.keys[:0], p.scratch.args[:0], p.scratch.records[:0]
	args = append(args, p.store.PublishCommand(), p.Channel, p.store.node, roomLifeArg, len(commits))
	for _, c := range commits {
		start := len(records)
		records = c.Record.Append(records)
		keys = append(keys, schema.RoomKey(c.Record.Room.Code))
		args = append(args, records[start:])
	}
	for _, c := range commits {
		keys = append(keys, schema.AudienceKey(c.Record.Room.Code))
	}
	for i, c := range commits {
		for _, write := range c.writes {
			keys = append(keys, write[1])
			args = append(args, i+1, write[0], len(write)-2)
			for _, arg := range write[2:] {
				args = append(args, arg)
			}
		}
	}
	p.scratch.keys, p.scratch.args, p.scratch.records = keys, args, records
	return keys, args
}
