package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"flipside/internal/rig"
)

// BenchmarkIdle reports what two nodes cost that nobody uses: one with a data folder, and one on Redis.
func BenchmarkIdle(b *testing.B) {
	const span = 30 * time.Second
	redis := rig.StartRedis(b)
	inFolder, onRedis := rig.StartNode(b), rig.StartNode(b, "--redis", redis.URL)
	time.Sleep(span / 6) // for the first day's chores
	for b.Loop() {
		folderBefore, redisBefore, commandsBefore := cpuSeconds(inFolder), cpuSeconds(onRedis), redis.Commands()
		time.Sleep(span)
		b.ReportMetric(100*(cpuSeconds(inFolder)-folderBefore)/span.Seconds(), "folder-%core")
		b.ReportMetric(100*(cpuSeconds(onRedis)-redisBefore)/span.Seconds(), "redis-%core")
		b.ReportMetric(float64(redis.Commands()-commandsBefore)/span.Seconds(), "commands/s")
	}
}

// cpuSeconds is how long a node's threads have run.
func cpuSeconds(node *rig.Node) (seconds float64) {
	for _, thread := range rig.Must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", node.Pid()))) {
		seconds += rig.Must(strconv.ParseFloat(strings.Fields(string(rig.Must(os.ReadFile(thread))))[0], 64)) / 1e9
	}
	return seconds
}
