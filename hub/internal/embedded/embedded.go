// Package embedded runs miniredis inside the process, for a node that has no Redis. It knows nothing of what is stored.
package embedded

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"
)

// maxMemory stands in for maxmemory. It is held against the whole process's live heap.
const maxMemory = 1 << 30

// A Server is a running miniredis. It listens on loopback with a random password, because its in-memory pipe is
// unbuffered and a long pipeline deadlocks on it.
type Server struct {
	// URL is where a client reaches it.
	URL string

	redis    *miniredis.Miniredis
	stop     context.CancelFunc
	expiring sync.WaitGroup
}

// Start starts an empty server.
func Start() (*Server, error) {
	redis, password := miniredis.NewMiniRedis(), rand.Text()
	redis.RequireAuth(password)
	if err := redis.Start(); err != nil {
		return nil, fmt.Errorf("can't start the embedded store: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{URL: "redis://:" + password + "@" + redis.Addr(), redis: redis, stop: stop}
	s.expiring.Go(func() { s.expire(ctx) })
	return s, nil
}

// Close stops the server, and forgets all that it held.
func (s *Server) Close() {
	s.stop()
	s.expiring.Wait()
	s.redis.Close()
}

// expire ages the keys. miniredis can do that itself, but then walks every key on every command.
func (s *Server) expire(ctx context.Context) {
	tick := time.NewTicker(time.Minute)
	defer tick.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case now := <-tick.C:
			s.redis.FastForward(now.Sub(last))
			last = now
		}
	}
}

// Fullness returns the share of its memory that is in use.
func (*Server) Fullness() float64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return float64(live[0].Value.Uint64()) / maxMemory
}
