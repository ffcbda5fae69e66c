package store

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"flipside/room"
)

// A Cluster's 64 partitions would each be asked ten times a second what is due, and mostly nothing is. So there a node asks
// when it expects something: it has committed that itself, or seen it among the deadlines. It looks at those every so often,
// which finds what a node that has died left behind.
const lookEvery = 6 * time.Second

// An expectation is when a partition next needs asking.
type expectation struct {
	mu sync.Mutex
	// due is the earliest deadline that is known of, and look when the others are next looked at.
	due, look int64
}

// expect notes a deadline that is in Redis now, or may be. Zero is none.
func (p *Partition) expect(due int64) {
	if p.store.cluster == nil || due == 0 {
		return
	}
	p.expected.mu.Lock()
	defer p.expected.mu.Unlock()
	p.expected.due = min(p.expected.due, due)
}

// anyDue reports whether a claim could find anything. On a Cluster it may look first.
func (p *Partition) anyDue(ctx context.Context) (bool, error) {
	if p.store.cluster == nil {
		return true, nil
	}
	e, now := &p.expected, p.store.Now()
	e.mu.Lock()
	asking := now >= min(e.due, e.look)
	if asking { // before the call, so that a commit meanwhile isn't forgotten
		e.due, e.look = math.MaxInt64, now+lookEvery.Milliseconds()+rand.Int64N(2000)-1000
	}
	e.mu.Unlock()
	if !asking {
		return false, nil
	}
	first, err := p.store.client.ZRangeWithScores(ctx, p.shards[0].dueKey(), 0, 0).Result()
	switch {
	case IsWrongType(err): // which a claim reports
		return true, nil
	case err != nil:
		p.expect(now)
	case len(first) > 0:
		p.expect(max(int64(first[0].Score), 1)) // if that is now, it looks again after the claim
		return int64(first[0].Score) <= now, nil
	}
	return false, err
}

// expectAll notes the deadlines of commits that have been sent. A game that is over is due to be counted.
func (p *Partition) expectAll(commits []*Commit) {
	for _, c := range commits {
		p.expect(c.Record.Room.Due())
		if c.Record.Room.Phase == room.Over {
			p.expect(p.store.Now())
		}
	}
}
