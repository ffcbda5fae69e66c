package hub

import (
	"context"
	"time"

	"flipside/internal/repeat"
)

// probe pings the sockets that have been quiet, and drops those that don't answer: a phone that leaves the network
// closes nothing. The pings also keep proxies from taking a socket for idle.
func (h *Hub) probe(ctx context.Context) {
	repeat.Every(ctx, h.waits.quiet, nil, func() {
		h.limits.Forget()
		sockets := h.allSockets()
		for i, s := range sockets {
			if s.spoke.Swap(false) {
				continue
			}
			if i%64 == 63 { // spread out, so that a crowd's pings don't hold up its flips
				select {
				case <-ctx.Done():
					return
				case <-time.After(h.waits.quiet / 2 * 64 / time.Duration(len(sockets))):
				}
			}
			h.running.Go(func() { s.ping(ctx) })
		}
	})
}

func (s *socket) ping(serving context.Context) {
	ctx, cancel := context.WithTimeout(serving, s.hub.waits.stuck)
	defer cancel()
	if s.conn.Ping(ctx) != nil && serving.Err() == nil && !s.spoke.Load() {
		_ = s.wire.Conn.Close() // it may have closed already
	}
}
