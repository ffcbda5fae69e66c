package hub

import (
	"context"
	"time"

	"flipside/hub/internal/store"
)

const resubscribeAfter = 200 * time.Millisecond

// listen passes on what other nodes publish on one partition, and subscribes again whenever the subscription breaks.
func (h *Hub) listen(ctx context.Context, partition *store.Partition, subscribed func()) {
	listener := store.Listener{
		Subscribed: func() {
			subscribed()
			h.resync(partition)
		},
		Committed: func(code string, p store.Published) {
			if r := h.held(code); r != nil {
				r.published(p)
			}
		},
		Audience: func(code string, a store.Audience) {
			if r := h.held(code); r != nil {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.audience = a
			}
		},
		Relayed: func(code string, frame []byte) {
			if r := h.held(code); r != nil {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.broadcast(post{frame: frame})
			}
		},
	}
	for {
		err := partition.Listen(ctx, listener)
		select {
		case <-ctx.Done():
			return
		case <-time.After(resubscribeAfter):
			h.monitor.Failed(err)
		}
	}
}

// resync has every room of a partition read again, because what was published while nobody listened is lost.
func (h *Hub) resync(partition *store.Partition) {
	for _, r := range h.allReplicas() {
		if partition.Carries(r.code) {
			r.mu.Lock()
			r.resync = r.attending
			r.mu.Unlock()
		}
	}
	select {
	case h.nudge <- struct{}{}:
	default:
	}
}
