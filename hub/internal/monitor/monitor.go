// Package monitor is what a node tells its operator: the metrics, and a log that is silent while all is well. Other
// packages tell it what happened, and nothing that it does changes what they do next.
package monitor

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// A Monitor is safe for concurrent use.
type Monitor struct {
	Log *slog.Logger
	metrics
	// repeats holds a *rate.Sometimes for each message that has been logged.
	repeats  sync.Map
	stopping atomic.Bool
}

// New returns the monitor of a node of some version.
func New(log *slog.Logger, version string) *Monitor {
	m := &Monitor{Log: log, metrics: newMetrics(version)}
	// These have alerts, which would miss the first rise of a series that isn't there.
	m.refusals.WithLabelValues(string(protocol.StoreFull))
	m.redisErrors.WithLabelValues("unreachable")
	return m
}

// Seldom logs a fault that may repeat, at most once a minute for each message. There must be few messages.
func (m *Monitor) Seldom(level slog.Level, message string, args ...any) {
	limiter, _ := m.repeats.LoadOrStore(message, &rate.Sometimes{Interval: time.Minute})
	limiter.(*rate.Sometimes).Do(func() { m.Log.Log(context.Background(), level, message, args...) })
}

// Stopping says that the node has begun to stop, so that calls to Redis which it cuts short are no fault.
func (m *Monitor) Stopping() { m.stopping.Store(true) }

// Failed takes an error from the store that no client is waiting to hear.
func (m *Monitor) Failed(err error) {
	switch {
	case m.stopping.Load():
	case errors.Is(err, redis.ErrOverloaded):
		m.overloads.Inc()
		m.Seldom(slog.LevelWarn, "this node is overloaded, and turns work away; Redis answers")
	case redis.IsFull(err):
		m.redisErrors.WithLabelValues("full").Inc()
		m.Seldom(slog.LevelError, "Redis is out of memory; raise its maxmemory", "error", err)
	default:
		m.redisErrors.WithLabelValues("unreachable").Inc()
		m.Seldom(slog.LevelError, "a call to Redis failed", "error", err)
	}
}

// Unsaved takes the reason why the embedded store can't be written to its file.
func (m *Monitor) Unsaved(err error) {
	m.redisErrors.WithLabelValues("unsaved").Inc()
	if errors.Is(err, redis.ErrFileGone) {
		m.Seldom(slog.LevelError, "the data file has been deleted or replaced under this node, which still has everything, but takes nothing new; run flipside backup before you stop it, and then flipside restore", "error", err)
		return
	}
	m.Seldom(slog.LevelError, "the disk is full or can't be written to. What was kept is safe, and games go on in memory, but nothing new is taken; free some space before you stop this node", "error", err)
}

// FilesFailed takes the reason why the files couldn't be read or written.
func (m *Monitor) FilesFailed(err error) {
	if !m.stopping.Load() {
		m.fileErrors.Inc()
		m.Seldom(slog.LevelError, "the files can't be used; finished games wait in the store until they can", "error", err)
	}
}

// Missing takes the names of pictures' files that should be among the files, and aren't.
func (m *Monitor) Missing(names ...string) {
	m.fileErrors.Inc()
	m.Seldom(slog.LevelError, "pictures are missing from the files; see that --files is what it was and its disk is there, or restore a backup", "count", len(names), "first", names[0])
}

// Damaged takes a key that can't be used, and why.
func (m *Monitor) Damaged(what string) {
	m.redisErrors.WithLabelValues("damaged").Inc()
	m.Seldom(slog.LevelError, "a key in Redis is damaged, and what belongs in it is being lost; delete it", "key", what)
}

// Explain turns any error into what a client is told, and counts it. Every error on its way out comes through here.
func (m *Monitor) Explain(err error) protocol.Error {
	told, redisFailed := refusal.Of(err)
	if redisFailed || errors.Is(err, redis.ErrOverloaded) {
		m.Failed(err)
	}
	if e, limited := errors.AsType[*limit.Exceeded](err); limited && e.OfAddress {
		m.Seldom(slog.LevelWarn, "turned somebody away for too many "+e.What+"; if they are yours, raise the limits with --limit-scale")
	}
	m.refusals.WithLabelValues(string(told.Code)).Inc()
	return told
}
