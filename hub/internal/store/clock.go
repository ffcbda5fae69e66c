package store

import (
	"context"
	"sync/atomic"
	"time"
)

// A clock tells Redis's time, so that a node whose own is wrong times nobody out. Between readings it runs on the
// monotonic clock.
type clock struct {
	origin time.Time
	// offset is Redis's Unix time at origin, in nanoseconds.
	offset atomic.Int64
}

// Now returns Redis's time in Unix milliseconds.
func (s *Store) Now() int64 {
	return (s.clock.offset.Load() + int64(time.Since(s.clock.origin))) / int64(time.Millisecond)
}

func (s *Store) setClock(ctx context.Context) error {
	s.clock.origin = time.Now()
	now, err := s.client.Time(ctx).Result()
	if err == nil {
		s.clock.correct(now, s.clock.origin)
	}
	return err
}

// correct takes a reading that was asked for at sent and has just arrived. All that it proves is that Redis's clock
// showed that at some moment in between, so the offset moves only as far as it must to agree. A slow answer
// therefore never makes the clock worse.
func (c *clock) correct(reading, sent time.Time) {
	low := reading.UnixNano() - int64(time.Since(c.origin))
	high := reading.UnixNano() - int64(sent.Sub(c.origin))
	c.offset.Store(min(max(c.offset.Load(), low), high))
}
