package limit

import (
	"sync/atomic"
	"time"
)

// A Gauge limits how many of something are open at once. A nil Gauge limits nothing.
type Gauge struct {
	what string
	most int64
	held atomic.Int64
}

// Open counts one more, or returns an *Exceeded.
func (g *Gauge) Open() error {
	if g == nil || g.held.Add(1) <= g.most {
		return nil
	}
	g.held.Add(-1)
	return &Exceeded{g.what, 4 * time.Second}
}

// Close undoes an Open that succeeded.
func (g *Gauge) Close() {
	if g != nil {
		g.held.Add(-1)
	}
}
