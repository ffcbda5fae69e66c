package redis

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// burst gives a batcher so many jobs at once, and counts its calls and how the jobs went. The time is simulated.
func burst(t *testing.T, jobs int, takes time.Duration, fails error) (calls int, outcomes map[error]int) {
	synctest.Test(t, func(t *testing.T) {
		c := new(Conn)
		c.closing, c.stop = context.WithCancel(t.Context())
		var answered sync.WaitGroup
		b := NewBatcher(c, func(context.Context, []int) error {
			calls++
			time.Sleep(takes)
			return fails
		})
		var mu sync.Mutex
		outcomes = map[error]int{}
		for i := range jobs {
			answered.Add(1)
			b.Add(i, time.Now().Add(Timeout), func(err error) {
				mu.Lock()
				defer mu.Unlock()
				outcomes[err]++
				answered.Done()
			})
			if i == 0 {
				synctest.Wait() // the first is with Redis
			}
		}
		answered.Wait()
		c.stop()
		c.running.Wait()
	})
	return calls, outcomes
}

func TestJobsThatRunOutOfTimeBlameTheNodeOnlyIfRedisIsWell(t *testing.T) {
	silent := errors.New("silent")
	for _, c := range []struct {
		jobs  int
		takes time.Duration
		fails error
		want  string
	}{
		{2000, 3 * time.Millisecond, nil, fmt.Sprint(9, map[error]int{nil: 2000})},
		{2000, 450 * time.Millisecond, nil, fmt.Sprint(5, map[error]int{nil: 1025, ErrOverloaded: 975})},
		{2000, 1100 * time.Millisecond, nil, fmt.Sprint(2, map[error]int{nil: 257, errSlow: 1743})},
		{2000, Timeout + batchGrace, silent, fmt.Sprint(1, map[error]int{silent: 2000})},
		{1 + maxWaiting + 7, time.Millisecond, nil, fmt.Sprint(392, map[error]int{nil: 1 + maxWaiting, ErrOverloaded: 7})},
	} {
		if got := fmt.Sprint(burst(t, c.jobs, c.takes, c.fails)); got != c.want {
			t.Errorf("%d jobs at %v a call: got %s, want %s", c.jobs, c.takes, got, c.want)
		}
	}
}

func TestOnlyACallThatAFewHaveSharedIsFollowedByAPause(t *testing.T) {
	for first, want := range map[int]time.Duration{1: 0, 2: gatherFor, worthACall: 0} {
		synctest.Test(t, func(t *testing.T) {
			c := new(Conn)
			c.closing, c.stop = context.WithCancel(t.Context())
			defer c.stop()
			release := make(chan struct{})
			b := NewBatcher(c, func(context.Context, []int) error { <-release; return nil })
			add := func(jobs int) {
				for range jobs {
					b.Add(0, time.Now().Add(Timeout), func(error) {})
				}
				synctest.Wait()
			}
			add(1)
			add(first) // these gather while that is with Redis
			close(release)
			synctest.Wait()
			began := time.Now()
			if err := b.Await(0, began.Add(Timeout)); err != nil || time.Since(began) != want {
				t.Errorf("after a call of %d, the next gives %v after %v", first, err, time.Since(began))
			}
			time.Sleep(gatherFor)
		})
	}
}
