package load

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/text"
)

// A Report is what a load measured.
type Report struct {
	// Rooms and Sockets are those that were set up, which a limit can make fewer than were asked for.
	Rooms          int     `json:"rooms"`
	Sockets        int     `json:"sockets"`
	Seconds        float64 `json:"seconds"`
	Games          int     `json:"games"`
	Flips          int     `json:"flips"`
	FlipsPerSecond float64 `json:"flipsPerSecond"`
	// The delays run from sending a flip to its arrival at the room's other sockets, and are good to 2%.
	P50 float64 `json:"p50Ms"`
	P90 float64 `json:"p90Ms"`
	P99 float64 `json:"p99Ms"`
	Max float64 `json:"maxMs"`
	// Errors counts each code of error, and "connection" for a socket or a call that failed without one.
	Errors      map[string]int `json:"errors"`
	RateLimited bool           `json:"rateLimited"`
	// Illegal counts the states that broke the rules, and FirstIllegal says how one did.
	Illegal      int    `json:"illegal"`
	FirstIllegal string `json:"firstIllegal,omitempty"`
}

// String lays the report out as a table.
func (r Report) String() string {
	var b strings.Builder
	line := func(name, format string, args ...any) {
		fmt.Fprintf(&b, "%-9s %s\n", name, fmt.Sprintf(format, args...))
	}
	line("rooms", "%d, with %d sockets", r.Rooms, r.Sockets)
	line("played", "%d flips and %d whole games in %.1f s", r.Flips, r.Games, r.Seconds)
	line("flips/s", "%.0f", r.FlipsPerSecond)
	line("delay", "p50 %.2f ms, p90 %.2f ms, p99 %.2f ms, max %.2f ms", r.P50, r.P90, r.P99, r.Max)
	if len(r.Errors) == 0 {
		line("errors", "none")
	}
	for _, kind := range slices.Sorted(maps.Keys(r.Errors)) {
		line("errors", "%d %s", r.Errors[kind], text.Clean(kind))
	}
	if r.Illegal == 0 {
		line("rules", "every state was legal")
	} else {
		line("rules", "%d ILLEGAL states; the first: %s", r.Illegal, text.Clean(r.FirstIllegal))
	}
	if r.RateLimited {
		b.WriteString("\nThe load met a rate limit, so these figures measure the limit. Start the server with --no-rate-limits.\n")
	}
	return b.String()
}

// Delays are counted in buckets that each begin bucketRatio above the last, from a microsecond to over ten minutes.
const bucketRatio, buckets = 1.02, 1024

// A tally gathers a report from many goroutines.
type tally struct {
	mu      sync.Mutex
	sofar   Report
	began   time.Time
	delays  [buckets]int
	counted int
}

func (t *tally) update(change func(*Report)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.sofar.Errors == nil {
		t.sofar.Errors = map[string]int{}
	}
	change(&t.sofar)
}

func (t *tally) start() { t.update(func(*Report) { t.began = time.Now() }) }

func (t *tally) arrived(delay time.Duration, atOpponent bool) {
	bucket := int(math.Log(float64(max(delay.Microseconds(), 1))) / math.Log(bucketRatio))
	t.update(func(r *Report) {
		t.delays[min(bucket, buckets-1)]++
		if t.counted++; atOpponent {
			r.Flips++
		}
	})
}

func (t *tally) illegal(err error) {
	t.update(func(r *Report) {
		if r.Illegal++; r.Illegal == 1 {
			r.FirstIllegal = err.Error()
		}
	})
}

func (t *tally) report() (report Report) {
	t.update(func(r *Report) {
		report, report.Errors = *r, maps.Clone(r.Errors)
		report.RateLimited = r.Errors[string(protocol.RateLimited)] > 0
		if !t.began.IsZero() {
			report.Seconds = time.Since(t.began).Seconds()
			report.FlipsPerSecond = float64(r.Flips) / report.Seconds
		}
		report.P50, report.P90, report.P99, report.Max = t.quantile(0.5), t.quantile(0.9), t.quantile(0.99), t.quantile(1)
	})
	return report
}

// quantile returns milliseconds.
func (t *tally) quantile(q float64) float64 {
	seen := 0
	for bucket, n := range t.delays {
		if seen += n; n > 0 && float64(seen) >= q*float64(t.counted) {
			return math.Round(math.Pow(bucketRatio, float64(bucket)+0.5)) / 1000
		}
	}
	return 0
}
