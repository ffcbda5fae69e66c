// Package repeat runs a node's periodic work.
package repeat

import (
	"context"
	"time"
)

// Every calls do at each interval, or sooner when nudged, until ctx ends. The channel of nudges may be nil.
func Every(ctx context.Context, interval time.Duration, nudges <-chan struct{}, do func()) {
	tick := time.NewTicker(interval)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		case <-nudges:
		}
		do()
	}
}
