package hub

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"flipside/hub/internal/limit"
)

const (
	maxHeaderBytes = 16 << 10
	// A stopping node answers requests for drainGrace, so that a balancer sees readyz fail before the port closes.
	// By drainLimit it cuts off whoever is left.
	drainGrace, drainLimit = 500 * time.Millisecond, 3 * time.Second
)

// Serve answers on a listener until ctx ends. Then it fails readyz, closes every socket with 1012, and closes the
// node, all within 5 s.
func (h *Hub) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           h.routes(),
		ReadHeaderTimeout: h.waits.header,
		ReadTimeout:       h.waits.body,
		WriteTimeout:      2 * h.waits.body,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    maxHeaderBytes - 4096, // net/http adds as much
		ConnState:         h.connectionLimiter(),
		ErrorLog:          slog.NewLogLogger(h.monitor.Log.Handler(), slog.LevelWarn),
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	h.running.Go(func() { h.probe(ctx) })
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case <-ctx.Done():
	case err = <-failed:
		stop()
	}
	h.drain(server)
	return err
}

func (h *Hub) drain(server *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), drainLimit)
	defer cancel()
	h.mu.Lock()
	h.health.Stop() // under mu, so that no socket is added after the list is taken
	h.mu.Unlock()
	sockets := h.allSockets()
	for _, s := range sockets {
		s.restart()
	}
	time.Sleep(drainGrace)
	if server.Shutdown(ctx) != nil {
		_ = server.Close() // only the listener's error, and that is closed
	}
	cutOff := context.AfterFunc(ctx, func() {
		for _, s := range sockets {
			_ = s.wire.Conn.Close() // it may have closed already
		}
	})
	defer cutOff()
	h.Close()
	h.connected.Wait()
}

// connectionLimiter hangs up on an address that holds too many connections, before it can send a byte.
func (h *Hub) connectionLimiter() func(net.Conn, http.ConnState) {
	if h.limits == nil {
		return nil
	}
	var counted sync.Map
	return func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			ip := limit.ParseIP(conn.RemoteAddr().String())
			if h.proxies.Trusts(ip) {
				return
			}
			if gauge := h.limits.For(ip).Connections(); gauge.Open() == nil {
				counted.Store(conn, gauge)
			} else {
				_ = conn.Close() // the server's read fails, and it cleans up
			}
		case http.StateHijacked, http.StateClosed:
			if gauge, ok := counted.LoadAndDelete(conn); ok {
				gauge.(*limit.Gauge).Close()
			}
		case http.StateActive, http.StateIdle:
		}
	}
}
