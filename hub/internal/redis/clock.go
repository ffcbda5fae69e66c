package redis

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
func (c *Conn) Now() int64 {
	return (c.clock.offset.Load() + int64(time.Since(c.clock.origin))) / int64(time.Millisecond)
}

func (c *Conn) setClock(ctx context.Context) error {
	c.clock.origin = time.Now()
	reply := c.Do(ctx, "TIME")
	if reply.Err == nil {
		c.CorrectClock(reply, c.clock.origin)
	}
	return reply.Err
}

// CorrectClock takes a reply that begins as TIME's does, to a call that was made at sent. It returns the time in it.
func (c *Conn) CorrectClock(reply *Reply, sent time.Time) int64 {
	items := reply.List()
	reading := time.Unix(items[0].Int(), items[1].Int()*1000)
	c.clock.correct(reading, sent)
	return reading.UnixMilli()
}

// correct takes a reading that was asked for at sent and has just arrived. All that it proves is that Redis's clock
// showed that at some moment in between, so the offset moves only as far as it must to agree. A slow answer
// therefore never makes the clock worse.
func (c *clock) correct(reading, sent time.Time) {
	low := reading.UnixNano() - int64(time.Since(c.origin))
	high := reading.UnixNano() - int64(sent.Sub(c.origin))
	c.offset.Store(min(max(c.offset.Load(), low), high))
}
