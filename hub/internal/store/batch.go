package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"flipside/hub/internal/record"
)

const (
	// maxBatch keeps one call of the script to a few milliseconds of Redis's time.
	maxBatch = 256
	// answerShare is how many commits one goroutine answers, so that a large batch is spread over the cores.
	answerShare = 32
	// batchGrace is how far past its oldest commit's deadline a batch may run, so that one which has waited long
	// doesn't fail the rest.
	batchGrace = 400 * time.Millisecond
)

var (
	commitScript = LoadScript(scripts, "commit")
	roomLifeArg  = any(millis(roomLife))
	errClosed    = errors.New("the store is closed")
)

// A commitQueue gathers the commits that arrive while a batch is with Redis. They are the next batch, so a busy node
// makes few calls and an idle one waits for nothing. A room has one commit under way at most, which bounds the queue.
type commitQueue struct {
	mu      sync.Mutex
	waiting []*Commit
	closed  bool
	wake    chan struct{}
}

// add reports false if the queue is closed.
func (q *commitQueue) add(c *Commit) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return false
	}
	q.waiting = append(q.waiting, c)
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return true
}

// take returns all that waits.
func (q *commitQueue) take(last bool) []*Commit {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := q.waiting
	q.waiting, q.closed = make([]*Commit, 0, len(taken)), last
	return taken
}

func (l *Lane) sendCommits(ctx context.Context) {
	var b batch
	for {
		select {
		case <-ctx.Done():
			l.answer(l.commits.take(true), errClosed)
			return
		case <-l.commits.wake:
		}
		runtime.Gosched() // sockets that were read in the same poll get to add theirs
		var err error
		for commits := range slices.Chunk(l.commits.take(false), maxBatch) {
			if err == nil { // otherwise the rest fail with it
				err = b.send(ctx, l, commits)
			}
			l.answer(commits, err)
		}
	}
}

// answer tells the commits' makers how they went, apart from the lane, which goes on to its next batch.
func (l *Lane) answer(commits []*Commit, err error) {
	for share := range slices.Chunk(commits, answerShare) {
		l.store.running.Go(func() {
			for _, c := range share {
				c.then(c.outcome(err))
			}
		})
	}
}

// A batch is the memory in which calls of commit.lua are put together.
type batch struct {
	keys    []string
	args    []any
	records []byte
}

// send makes one call, and finds what stood in the way of the commits that it did not make.
func (b *batch) send(ctx context.Context, l *Lane, commits []*Commit) error {
	deadline := b.fill(l, commits)
	ctx, cancel := context.WithDeadline(ctx, deadline.Add(batchGrace))
	defer cancel()
	conflicts, err := l.store.Run(ctx, commitScript, b.keys, b.args...).Slice()
	if err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	var unread []*Commit
	var codes []string
	for ; len(conflicts) > 0; conflicts = conflicts[2:] {
		c := commits[conflicts[0].(int64)-1]
		if c.obstacle = new(snapshot(conflicts[1].(string), "", c.From, c.Record)); errors.Is(c.obstacle.Err, record.ErrNoSetup) {
			unread, codes = append(unread, c), append(codes, c.Record.Room.Code)
		}
	}
	if len(unread) == 0 {
		return nil
	}
	found, err := l.store.Load(ctx, codes...)
	for i := range found {
		unread[i].obstacle = &found[i]
	}
	return err
}

// fill lays the commits out as commit.lua expects them, and returns their earliest deadline.
func (b *batch) fill(l *Lane, commits []*Commit) time.Time {
	b.keys, b.records = b.keys[:0], b.records[:0]
	b.args = append(b.args[:0], l.store.publishCommand(), l.channel, l.store.node, roomLifeArg, len(commits))
	deadline := commits[0].deadline
	for _, c := range commits {
		start := len(b.records)
		b.records = c.Record.Append(b.records)
		b.keys = append(b.keys, roomKey(c.Record.Room.Code))
		b.args = append(b.args, b.records[start:])
		if c.deadline.Before(deadline) {
			deadline = c.deadline
		}
	}
	for i, c := range commits {
		for _, write := range c.writes {
			b.keys = append(b.keys, write[1])
			b.args = append(b.args, i+1, write[0], len(write)-2)
			for _, arg := range write[2:] {
				b.args = append(b.args, arg)
			}
		}
	}
	return deadline
}
