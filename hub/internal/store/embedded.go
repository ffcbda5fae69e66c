package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/alicebob/miniredis/v2"
)

// embeddedMemory stands in for maxmemory. It is held against the whole process's live heap.
const embeddedMemory = 1 << 30

// embedded is miniredis inside this process. It listens on loopback with a random password, because its in-memory
// pipe is unbuffered and a long pipeline deadlocks on it.
type embedded struct{ server *miniredis.Miniredis }

func startEmbedded() (e *embedded, url string, err error) {
	server, password := miniredis.NewMiniRedis(), rand.Text()
	server.RequireAuth(password)
	if err := server.Start(); err != nil {
		return nil, "", fmt.Errorf("can't start the embedded store: %w", err)
	}
	return &embedded{server}, "redis://:" + password + "@" + server.Addr(), nil
}

// expire ages the keys. miniredis can do that itself, but then walks every key on every command.
func (e *embedded) expire(ctx context.Context) {
	tick := time.NewTicker(time.Minute)
	defer tick.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case now := <-tick.C:
			e.server.FastForward(now.Sub(last))
			last = now
		}
	}
}

func (*embedded) fullness() float64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return float64(live[0].Value.Uint64()) / embeddedMemory
}
