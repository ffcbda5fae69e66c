package rounds

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipside/hub/internal/redis"
)

func TestACrowdSharesRoundsAndWhoeverWaitsTooLongIsTurnedAway(t *testing.T) {
	for name, c := range map[string]struct {
		callers int
		takes   time.Duration
		// stuck is set if the first caller always has to go again.
		stuck bool
		want  string
	}{
		"a crowd":    {1001, time.Millisecond, false, fmt.Sprint([]int{1, 512, 488}, map[error]int{nil: 1001})},
		"slow":       {2000, 2 * time.Second, false, fmt.Sprint([]int{1, 512, 512}, map[error]int{nil: 1025, redis.ErrOverloaded: 975})},
		"too many":   {maxCallers + 7, 6 * time.Second, false, fmt.Sprint([]int{1}, map[error]int{nil: 1, redis.ErrOverloaded: maxCallers + 6})},
		"goes again": {3, 2 * time.Second, true, fmt.Sprint([]int{1, 3, 1}, map[error]int{nil: 2, redis.ErrOverloaded: 1})},
	} {
		synctest.Test(t, func(t *testing.T) {
			var q Queues[string, int]
			var sizes []int
			round := func(_ string, callers []int) []int {
				sizes = append(sizes, len(callers))
				time.Sleep(c.takes)
				if c.stuck {
					return []int{0}
				}
				return nil
			}
			var mu sync.Mutex
			var all sync.WaitGroup
			outcomes := map[error]int{}
			for caller := range c.callers {
				all.Go(func() {
					err := q.Join("key", caller, round)
					mu.Lock()
					defer mu.Unlock()
					outcomes[err]++
				})
				if caller == 0 {
					synctest.Wait() // the first round is under way
				}
			}
			synctest.Wait()
			q.mu.Lock()
			held := len(q.places)
			q.mu.Unlock()
			if held != min(c.callers, maxCallers) {
				t.Errorf("%s: %d callers are held", name, held)
			}
			all.Wait()
			synctest.Wait()
			if got := fmt.Sprint(sizes, outcomes); got != c.want || len(q.waiting) > 0 {
				t.Errorf("%s: got %s, want %s, and %d keys are left", name, got, c.want, len(q.waiting))
			}
		})
	}
}
