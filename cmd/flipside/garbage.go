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
// node that holds much can afford to collect sooner, as it does so seldom. One that is so busy that it would collect more
// than once a second lets more gather.
const (
	leastPercent, usualPercent, mostPercent = 60, 100, 400
	leastGarbage, mostGarbage               = 16 << 20, 32 << 20
)

// paceCollector holds the garbage to those bounds until ctx ends, unless the operator has set GOGC. It is the command's
// job and not the hub's, as it affects the whole process.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	repeat.Every(ctx, time.Second, nil, func() {
		before := samples[2].Value.Uint64()
		metrics.Read(samples)
		debug.SetGCPercent(gcPercent(samples[0].Value.Uint64()+samples[1].Value.Uint64(), samples[2].Value.Uint64()-before))
	})
}

func gcPercent(inUse, allocatedInASecond uint64) int {
	percent := func(garbage uint64) int { return int(100 * garbage / max(inUse, 1<<20)) }
	return max(leastPercent, min(percent(leastGarbage), usualPercent), min(percent(min(allocatedInASecond, mostGarbage)), mostPercent))
}
