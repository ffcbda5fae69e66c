package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"flipside/internal/repeat"
)

// By default Go lets as much garbage gather as there is memory in use, which is two fifths of what a socket costs. A
// node that holds much can afford to collect sooner, as it does so seldom. One that holds little already collects often.
const (
	leastPercent, usualPercent = 60, 100
	leastGarbage               = 16 << 20
)

// paceCollector holds the garbage to those bounds until ctx ends, unless the operator has set GOGC. It is the command's
// job and not the hub's, as it affects the whole process.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	repeat.Every(ctx, time.Second, nil, func() {
		metrics.Read(inUse)
		debug.SetGCPercent(gcPercent(inUse[0].Value.Uint64() + inUse[1].Value.Uint64()))
	})
}

func gcPercent(inUse uint64) int {
	return min(max(int(100*leastGarbage/max(inUse, 1)), leastPercent), usualPercent)
}
