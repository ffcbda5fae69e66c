package socket

import (
	"context"
	"slices"
	"sync"
	"time"

	"flipside/internal/repeat"
)

// spectatorsEvery is how many rounds pass between looks at the spectators. Nobody waits for one, and they may be thousands.
const spectatorsEvery = 5

// Probe pings the sockets that have been quiet, and drops those that don't answer, until ctx ends: a phone that leaves
// the network closes nothing. The pings also keep proxies from taking a socket for idle.
func (all *Sockets) Probe(ctx context.Context) {
	var pings sync.WaitGroup
	defer pings.Wait()
	round := 0
	repeat.Every(ctx, quietWait, nil, func() {
		round++
		sockets := slices.DeleteFunc(all.list(), func(s *socket) bool { return !s.playing() && round%spectatorsEvery != 0 })
		for i, s := range sockets {
			if s.spoke.Swap(false) {
				continue
			}
			if i%64 == 63 { // spread out, so that a crowd's pings don't hold up its flips
				select {
				case <-ctx.Done():
					return
				case <-time.After(quietWait / 2 * 64 / time.Duration(len(sockets))):
				}
			}
			pings.Go(func() { s.ping(ctx) })
		}
	})
}

func (s *socket) ping(serving context.Context) {
	wait := stuckWait
	if s.playing() {
		wait = pongWait
	}
	ctx, cancel := context.WithTimeout(serving, wait)
	defer cancel()
	if s.conn.Ping(ctx) != nil && serving.Err() == nil && !s.spoke.Load() {
		s.cutOff()
	}
}
