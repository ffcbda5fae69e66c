package hub

import (
	"context"
	"fmt"
	"net"
	"time"
)

// A stopping node answers requests for drainGrace, so that a balancer sees readyz fail before the port closes.
// By drainLimit it cuts off whoever is left.
const drainGrace, drainLimit = 500 * time.Millisecond, 3 * time.Second

// Serve answers on a listener until ctx ends. Then it fails readyz, closes every socket with 1012, and closes the
// node, all within 5 s.
func (h *Hub) Serve(ctx context.Context, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- h.server.Serve(listener) }()
	var err error
	select {
	case <-ctx.Done():
	case err = <-failed:
	}
	if lost := h.drain(); lost != nil {
		return fmt.Errorf("the latest changes are lost: %w", lost)
	}
	return err
}

func (h *Hub) drain() error {
	ctx, cancel := context.WithTimeout(context.Background(), drainLimit)
	defer cancel()
	h.health.Stop()
	h.sockets.SendOn()
	time.Sleep(drainGrace)
	if h.server.Shutdown(ctx) != nil {
		_ = h.server.Close() // only the listener's error, and that is closed
	}
	defer h.sockets.Wait(ctx)
	return h.close()
}
