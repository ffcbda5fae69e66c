package results

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/store"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
	"flipside/room"
)

// An allowance stands for a sweep's time, in round trips. Once it is spent, every call is too late.
type allowance struct{ atomic.Int64 }

func spending[T any](a *allowance, call func(context.Context, T) error) func(context.Context, T) error {
	return func(ctx context.Context, commands T) error {
		if a.Add(-1) < 0 {
			return context.DeadlineExceeded
		}
		return call(ctx, commands)
	}
}

func (*allowance) DialHook(next redis.DialHook) redis.DialHook { return next }

func (a *allowance) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return spending(a, next) }

func (a *allowance) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return spending(a, next)
}

func TestABacklogThatNoOneSweepHasTimeForIsCountedBySeveral(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		l, class, ada, bo := ledger.New(s.Store), newClass(t, s), player(t, s, "Ada"), player(t, s, "Bo")
		var backlog []string
		for range 40 {
			m := s.NewMatch(room.Settings{Queue: store.ClassQueue(class.ID), Class: class.ID}, ada, bo)
			m.Do(room.Resign{Actor: m.Mover(), GameID: m.Room.GameID})
			backlog = append(backlog, m.Room.GameID)
		}
		calls := new(allowance)
		s.Client().AddHook(calls)
		sweeps := 0
		for ; len(backlog) > 0; sweeps++ {
			calls.Store(30)
			err := Counter{Store: s.Store, Ledger: l}.Count(t.Context(), backlog)
			calls.Store(1000)
			before := len(backlog)
			backlog = slices.DeleteFunc(backlog, func(id string) bool { return !queued(t, s, id) })
			if len(backlog) == before {
				t.Fatalf("a sweep left all %d games due: %v", before, err)
			}
		}
		inClass := rig.Must(l.ClassTally(t.Context(), class.ID)).Pupils[ada]["games"]
		if own := totals(t, s, ada).Games; own != 40 || inClass != 40 || sweeps < 2 {
			t.Errorf("after %d sweeps Ada has %d games, and %d in the class", sweeps, own, inClass)
		}
	})
}
