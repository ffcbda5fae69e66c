package limit

import (
	"sync/atomic"
	"time"
)

// A Gauge limits how many of something are open at once. A nil Gauge limits nothing.
type Gauge struct {
	what string
	most int64
	// more is what an address's pupils add to that.
	more, held atomic.Int64
}

// Open counts one more, or returns an *Exceeded.
func (g *Gauge) Open() error {
	if g == nil || g.held.Add(1) <= g.most+g.more.Load() {
		return nil
	}
	g.held.Add(-1)
	return &Exceeded{g.what, 4 * time.Second, true}
}

// HalfFull reports whether over half of the most are open.
func (g *Gauge) HalfFull() bool { return g != nil && 2*g.held.Load() > g.most+g.more.Load() }

// Close undoes an Open that succeeded.
func (g *Gauge) Close() {
	if g != nil {
		g.held.Add(-1)
	}
}
