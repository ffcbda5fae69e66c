package api

import (
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/picture"
	"flipside/hub/internal/refusal"
)

const (
	maxHeaderBytes = 16 << 10
	// A request has so long for its header to arrive, and for its body.
	headerWait, bodyWait = 10 * time.Second, 30 * time.Second
)

// Server returns the server of the API and the pages.
func (a *API) Server() *http.Server {
	a.reading, a.workbooks, a.pictures = make(chan struct{}, listsAtOnce), make(chan struct{}, 1), picture.NewReader()
	return &http.Server{
		Handler:           limitHeaders(a.stepAside(a.spareConnections(a.handler()))),
		ReadHeaderTimeout: headerWait,
		ReadTimeout:       bodyWait,
		WriteTimeout:      2 * bodyWait,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState:         a.limitConnections(),
		ErrorLog:          slog.NewLogLogger(a.Monitor.Log.Handler(), slog.LevelWarn),
	}
}

// UntilStopped refuses every request once the node has begun to stop. It is for a server that goes on after the store has closed.
func (a *API) UntilStopped(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if a.Health.Stopping() {
			writeJSON(w, http.StatusServiceUnavailable, refusal.ErrStopping)
			return
		}
		next.ServeHTTP(w, req)
	})
}

// stepAside has requests go to other nodes while this one has no Redis. A proxy that will try another can ask to be hung up
// on, which it can't mistake for a full Redis's 503. Anybody else is answered, and their next request makes a new connection:
// a balancer that passes TCP chooses a node only then. A socket that is accepted replaces the header with its own.
func (a *API) stepAside(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if a.Health.Ready() != nil {
			if req.Header.Get("Flipside-If-Unwell") == "hang-up" {
				panic(http.ErrAbortHandler)
			}
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, req)
	})
}

// limitHeaders holds a request to maxHeaderBytes. net/http allows 4 KB more, and 8 on a connection that it has used before.
func limitHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		size := len(req.Method) + len(req.RequestURI) + len(req.Proto) + len(req.Host) + len("  \r\nHost: \r\n\r\n")
		for name, values := range req.Header {
			for _, value := range values {
				size += len(name) + len(": \r\n") + len(value)
			}
		}
		if size > maxHeaderBytes {
			http.Error(w, "the request's headers are over the limit of 16 KB", http.StatusRequestHeaderFieldsTooLarge)
			return
		}
		next.ServeHTTP(w, req)
	})
}

// spareConnections keeps no connection open for an address that holds many. A school's browsers would otherwise use them all up
// by leaving theirs idle, before anybody had typed a name.
func (a *API) spareConnections(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if a.Limits.For(limit.ParseIP(req.RemoteAddr)).Connections().HalfFull() {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, req)
	})
}

// limitConnections hangs up on an address that holds too many connections, before it can send a byte.
func (a *API) limitConnections() func(net.Conn, http.ConnState) {
	if a.Limits == nil {
		return nil
	}
	var counted sync.Map
	return func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			ip := limit.ParseIP(conn.RemoteAddr().String())
			if a.Proxies.Trusts(ip) {
				return
			}
			gauge := a.Limits.For(ip).Connections()
			if err := gauge.Open(); err != nil {
				a.Monitor.Explain(err)
				_ = conn.Close() // the server's read fails, and it cleans up
				return
			}
			counted.Store(conn, gauge)
		case http.StateHijacked, http.StateClosed:
			if gauge, ok := counted.LoadAndDelete(conn); ok {
				gauge.(*limit.Gauge).Close()
			}
		case http.StateActive, http.StateIdle:
		}
	}
}
