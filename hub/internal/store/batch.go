package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

const (
	// maxBatch keeps one call of the script to a few milliseconds of Redis's time.
	maxBatch = 256
	// batchGrace is how far past its oldest commit's deadline a batch may run, so that one which has waited long
	// doesn't fail the rest.
	batchGrace = 400 * time.Millisecond
)

var (
	commitScript = script("commit")
	roomLifeArg  = any(millis(roomLife))
	errClosed    = errors.New("the store is closed")
	answers      = sync.Pool{New: func() any { return make(chan answer, 1) }}
)

type answer struct {
	conflict bool
	stored   string
	err      error
}

// A commitQueue gathers the commits that arrive while a batch is with Redis. They are the next batch, so a busy node
// makes few calls and an idle one waits for nothing. Each caller blocks, which bounds the queue by their number.
type commitQueue struct {
	mu      sync.Mutex
	waiting []*Commit
	closed  bool
	wake    chan struct{}
}

func (q *commitQueue) submit(c *Commit) answer {
	c.answer = answers.Get().(chan answer)
	defer answers.Put(c.answer)
	q.mu.Lock()
	if q.closed {
		q.mu.Unlock()
		return answer{err: errClosed}
	}
	q.waiting = append(q.waiting, c)
	q.mu.Unlock()
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return <-c.answer
}

// take returns all that waits, and leaves spare to be filled.
func (q *commitQueue) take(spare []*Commit, last bool) []*Commit {
	clear(spare)
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := q.waiting
	q.waiting, q.closed = spare[:0], last
	return taken
}

func (l *Lane) sendCommits(ctx context.Context) {
	var taken []*Commit
	var b batch
	for {
		select {
		case <-ctx.Done():
			fail(l.commits.take(nil, true), errClosed)
			return
		case <-l.commits.wake:
		}
		runtime.Gosched() // sockets that were read in the same poll get to add theirs
		taken = l.commits.take(taken, false)
		for rest := taken; len(rest) > 0; {
			n := min(len(rest), maxBatch)
			if err := b.send(ctx, l, rest[:n]); err != nil {
				fail(rest, err)
				break
			}
			rest = rest[n:]
		}
	}
}

func fail(commits []*Commit, err error) {
	for _, c := range commits {
		c.answer <- answer{err: err}
	}
}

// A batch is the memory in which calls of commit.lua are put together.
type batch struct {
	keys    []string
	args    []any
	records []byte
}

// send answers every commit, unless it returns an error.
func (b *batch) send(ctx context.Context, l *Lane, commits []*Commit) error {
	deadline := b.fill(l, commits)
	ctx, cancel := context.WithDeadline(ctx, deadline.Add(batchGrace))
	defer cancel()
	conflicts, err := commitScript.Run(ctx, l.store.client, b.keys, b.args...).Slice()
	if err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	for i, c := range commits {
		var a answer
		if len(conflicts) > 0 && conflicts[0] == int64(i+1) {
			a.stored, a.conflict = conflicts[1].(string)
			conflicts = conflicts[2:]
		}
		c.answer <- a
	}
	return nil
}

// fill lays the commits out as commit.lua expects them, and returns their earliest deadline.
func (b *batch) fill(l *Lane, commits []*Commit) time.Time {
	b.keys, b.records = b.keys[:0], b.records[:0]
	b.args = append(b.args[:0], l.store.publishCommand(), l.channel, l.store.node, roomLifeArg, len(commits))
	deadline := commits[0].deadline
	for _, c := range commits {
		start := len(b.records)
		b.records = c.Record.encode(b.records)
		b.keys = append(b.keys, roomKey(c.Record.Room.Code), audienceKey(c.Record.Room.Code))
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
