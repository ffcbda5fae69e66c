package hub

import (
	"context"
	"time"

	"flipside/hub/internal/store"
)

const resubscribeAfter = 200 * time.Millisecond

// listen passes on what other nodes publish on one lane, and subscribes again whenever the subscription breaks.
func (h *Hub) listen(ctx context.Context, lane *store.Lane, subscribed func()) {
	listener := store.Listener{
		Subscribed: func() {
			subscribed()
			h.resync(lane)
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
		err := lane.Listen(ctx, listener)
		select {
		case <-ctx.Done():
			return
		case <-time.After(resubscribeAfter):
			h.redisFailed(err)
		}
	}
}

// resync has every room of a lane read again, because what was published while nobody listened is lost.
func (h *Hub) resync(lane *store.Lane) {
	for _, r := range h.allReplicas() {
		if lane.Carries(r.code) {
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
