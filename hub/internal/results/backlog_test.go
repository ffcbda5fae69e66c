package results

import (
	"context"
	"net"
	"slices"
	"sync/atomic"
	"testing"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
	"flipside/room"
)

// A rationed connection stands for a sweep's time, in round trips. Once they are spent, every call is too late.
type rationed struct {
	net.Conn
	left *atomic.Int64
}

func (c rationed) Write(p []byte) (int, error) {
	if c.left.Add(-1) < 0 {
		return 0, context.DeadlineExceeded
	}
	return c.Conn.Write(p)
}

func TestABacklogThatNoOneSweepHasTimeForIsCountedBySeveral(t *testing.T) {
	t.Parallel()
	var calls atomic.Int64
	calls.Store(1000)
	s := storetest.OpenIn(redis.WithDialer(t.Context(), func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return rationed{conn, &calls}, err
	}), t, rig.StartRedis(t).URL)
	class, ada, bo := newClass(t, s), player(t, s, "Ada"), player(t, s, "Bo")
	var backlog []string
	for range 40 {
		m := s.NewMatch(room.Settings{Queue: schema.ClassQueue(class.ID), Class: class.ID}, ada, bo)
		m.Do(room.Resign{Actor: m.Mover(), GameID: m.Room.GameID})
		backlog = append(backlog, m.Room.GameID)
	}
	sweeps := 0
	for ; len(backlog) > 0; sweeps++ {
		calls.Store(30)
		err := counter(s).Count(t.Context(), backlog)
		calls.Store(1000)
		before := len(backlog)
		backlog = slices.DeleteFunc(backlog, func(id string) bool { return !queued(s, id) })
		if len(backlog) == before {
			t.Fatalf("a sweep left all %d games due: %v", before, err)
		}
	}
	counted := inClass(t, s, class.ID, ada).Games
	if own := totals(t, s, ada).Games; own != 40 || counted != 40 || sweeps < 2 {
		t.Errorf("after %d sweeps Ada has %d games, and %d in the class", sweeps, own, counted)
	}
}
