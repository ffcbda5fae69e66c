package hub

import (
	"context"
	"fmt"
	"net"
	"net/http"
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
	if lost := h.drain(drainGrace); lost != nil {
		return fmt.Errorf("the latest changes are lost: %w", lost)
	}
	return err
}

// Handler returns the node's API, sockets and pages, for a program's own server. Under a sub-path, wrap it in
// http.StripPrefix, or give Config.PublicURL that path. A ResponseWriter that wraps the server's needs an Unwrap method,
// or no socket can open.
//
// Timeouts and the number of connections are then that server's to limit. The node's other limits hold. In the end, shut that
// server down, so that requests finish, and then call Close. After that every request gets 503.
func (h *Hub) Handler() http.Handler { return h.handler }

// Close closes every socket with 1012, which http.Server's Shutdown doesn't, saves what is left, and stops the node. It
// returns within 5 s. Serve does the same on its way out.
func (h *Hub) Close() {
	if err := h.drain(0); err != nil {
		h.monitor.Log.Error("the latest changes are lost", "error", err)
	}
}

// drain stops the node, and answers requests for so long meanwhile.
func (h *Hub) drain(grace time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), drainLimit)
	defer cancel()
	h.health.Stop()
	h.sockets.SendOn()
	time.Sleep(grace)
	if h.server.Shutdown(ctx) != nil {
		_ = h.server.Close() // only the listener's error, and that is closed
	}
	defer h.sockets.Wait(ctx)
	return h.close()
}
