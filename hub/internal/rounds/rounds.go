// Package rounds queues callers by a key, and serves each key's callers together. Those who arrive during one round share
// the next, so a crowd takes as few round trips as one caller, and one caller waits for nothing.
package rounds

import (
	"slices"
	"sync"
	"time"

	"flipside/hub/internal/redis"
)

const (
	// maxRound is the most callers in one round. It is even, so that a crowd who are paired off leaves nobody over.
	maxRound = 512
	// Past maxCallers for all keys, or after waiting for patience, a caller gets redis.ErrOverloaded.
	maxCallers, patience = 10_000, 5 * time.Second
)

// Queues are safe for concurrent use. The zero Queues are ready.
type Queues[Key, Caller comparable] struct {
	mu sync.Mutex
	// waiting holds each key's callers for the next round. A key is here for as long as a goroutine serves it.
	waiting map[Key][]Caller
	places  map[Caller]place
}

type place struct {
	since  time.Time
	served chan error
}

// Join returns once a caller has been through a round. The round leaves each one's outcome in the Caller, which is usually a
// pointer, and returns those who must go into the next.
func (q *Queues[Key, Caller]) Join(key Key, caller Caller, round func(Key, []Caller) (again []Caller)) error {
	q.mu.Lock()
	if len(q.places) >= maxCallers {
		q.mu.Unlock()
		return redis.ErrOverloaded
	}
	if q.places == nil {
		q.waiting, q.places = map[Key][]Caller{}, map[Caller]place{}
	}
	served := make(chan error, 1)
	waiting, serving := q.waiting[key]
	q.waiting[key], q.places[caller] = append(waiting, caller), place{time.Now(), served}
	q.mu.Unlock()
	if !serving {
		go func() {
			for callers := q.next(key, nil, nil); len(callers) > 0; {
				callers = q.next(key, callers, round(key, callers))
			}
		}()
	}
	return <-served
}

// next lets go of the last round's callers, but for those who go again, and returns the next round's. If there are none,
// the key is forgotten.
func (q *Queues[Key, Caller]) next(key Key, last, again []Caller) (callers []Caller) {
	q.mu.Lock()
	defer q.mu.Unlock()
	letGo := func(c Caller, err error) {
		q.places[c].served <- err
		delete(q.places, c)
	}
	for _, c := range last {
		if !slices.Contains(again, c) {
			letGo(c, nil)
		}
	}
	waiting := slices.Concat(again, q.waiting[key])
	for ; len(waiting) > 0 && len(callers) < maxRound; waiting = waiting[1:] {
		if c := waiting[0]; time.Since(q.places[c].since) > patience {
			letGo(c, redis.ErrOverloaded)
		} else {
			callers = append(callers, c)
		}
	}
	q.waiting[key] = waiting
	if len(callers) == 0 {
		delete(q.waiting, key)
	}
	return callers
}
