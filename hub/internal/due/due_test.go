package due

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// A bench is the embedded store in virtual time, and a note of what was done when.
type bench struct {
	*redis.Conn
	t     *testing.T
	began time.Time
	nodes sync.WaitGroup

	mu   sync.Mutex
	done []string
}

func onBench(t *testing.T, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, began: time.Now()}
		var err error
		b.Conn, err = redis.Open(t.Context(), redis.Config{Damaged: func(what string) { b.note(strings.Fields(what)[0]) }})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			b.nodes.Wait()
			_ = b.Close() // there is no file
		})
		test(b)
	})
}

func (b *bench) note(what string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done = append(b.done, fmt.Sprint(what, " at ", time.Since(b.began)))
}

// after checks what has been done by some time from now.
func (b *bench) after(wait time.Duration, want string) {
	b.t.Helper()
	time.Sleep(wait)
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	if got := strings.Join(b.done, ", "); got != want {
		b.t.Errorf("got %q, want %q", got, want)
	}
	b.done = nil
}

// node runs a list. It removes the entries that it is given, but for "stays".
func (b *bench) node() *List {
	l := NewList(b.Conn, schema.Shard.DueKey, Pace{time.Second, 5 * time.Second, 50 * time.Millisecond})
	b.nodes.Go(func() {
		l.Run(b.t.Context(), func(ctx context.Context, entries []string) error {
			for _, entry := range entries {
				b.note(entry)
				if entry != "stays" {
					b.Do(ctx, "ZREM", schema.ShardOf(entry).DueKey(), entry)
				}
			}
			return nil
		}, func(err error) { b.t.Error(err) })
	})
	synctest.Wait()
	return l
}

// add stores an entry, and tells some nodes of it.
func (b *bench) add(entry string, in time.Duration, told ...*List) {
	at := b.Now() + in.Milliseconds()
	b.Do(b.t.Context(), "ZADD", schema.ShardOf(entry).DueKey(), at, entry)
	for _, l := range told {
		l.Expect(schema.ShardOf(entry), at)
	}
}

func TestAnEntryThatIsExpectedIsDoneOnTimeAndOnce(t *testing.T) {
	onBench(t, func(b *bench) {
		one, other := b.node(), b.node()
		b.add("late", time.Hour, one)
		b.add("first", 700*time.Millisecond, one, other)
		b.add("next", 701*time.Millisecond, one)
		b.after(2*time.Hour, "first at 700ms, next at 750ms, late at 1h0m0s")
	})
}

func TestAnEntryThatNoNodeKnowsOfIsFoundByLooking(t *testing.T) {
	onBench(t, func(b *bench) {
		b.node()
		b.add("soon", time.Millisecond)
		b.add("later", 7*time.Second)
		b.after(time.Minute, "soon at 5s, later at 7s")
	})
}

func TestAnEntryThatIsNotDealtWithIsDueAgainAfterItsLease(t *testing.T) {
	onBench(t, func(b *bench) {
		b.add("stays", 0)
		b.node()
		b.after(2500*time.Millisecond, "stays at 0s, stays at 1s, stays at 2s")
	})
}

func TestADamagedShardIsReportedAndStopsNoOther(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Do(b.t.Context(), "SET", (schema.ShardOf("sound") ^ 1).DueKey(), "rubbish")
		b.add("sound", 0)
		b.node()
		b.after(time.Second, (schema.ShardOf("sound")^1).DueKey()+": at 0s, sound at 0s")
	})
}

func TestAChoreIsDoneByOneNodeOnceADayAndAgainSoonIfItFails(t *testing.T) {
	onBench(t, func(b *bench) {
		outcomes := make(chan error, 1)
		outcomes <- errors.New("failed")
		close(outcomes)
		chore := func(context.Context) error {
			b.note("begun")
			time.Sleep(10 * time.Minute) // many leases long
			return <-outcomes
		}
		for range 3 {
			b.nodes.Go(func() { Daily(b.t.Context(), b.Conn, "test", chore, func(err error) { b.note(err.Error()) }) })
		}
		time.Sleep(25 * time.Hour)
		b.mu.Lock()
		defer b.mu.Unlock()
		var minutes []string
		for _, done := range b.done {
			what, when, _ := strings.Cut(done, " at ")
			at, _ := time.ParseDuration(when)
			minutes = append(minutes, fmt.Sprint(what, " ", at.Truncate(5*time.Minute).Minutes()))
		}
		if got, want := strings.Join(minutes, ", "), "begun 0, failed 10, begun 10, begun 1460"; got != want {
			t.Errorf("by the minute, got %s, want %s", got, want)
		}
	})
}
