package embedded

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"flipside/internal/rig"
)

func TestAWriteThatIsKeptNeverNeedsMoreOfTheDiskThanItHadBeforehand(t *testing.T) {
	file := newFile(t)
	s := start(t, file)
	keep := func(size int, commands ...[]any) {
		t.Helper()
		var before int64
		rig.Check(t, s.Keep(size, func() error {
			before = rig.Must(os.Stat(file)).Size()
			for _, command := range commands {
				s.do(command...)
			}
			return nil
		}))
		if after := rig.Must(os.Stat(file)).Size(); after != before {
			t.Fatalf("the file has grown from %d to %d", before, after)
		}
	}
	keep(3<<20, []any{"SET", "large", strings.Repeat("x", 3<<20)})
	fill(t, s, 10_000)
	var scattered [][]any
	for i, key := range s.do("KEYS", "*").([]any) {
		if i%5 == 0 {
			scattered = append(scattered, []any{"DEL", key})
		}
	}
	keep(0, scattered...)
}

func TestOnceTheFileHasBeenDeletedNothingIsPromised(t *testing.T) {
	file := newFile(t)
	s := start(t, file)
	rig.Check(t, os.Rename(file, file+".moved"))
	if err := s.Keep(0, func() error { t.Error("it has run"); return nil }); !errors.Is(err, ErrNoRoom) || !errors.Is(s.Failure(), ErrFileGone) {
		t.Errorf("got %v", err)
	}
	rig.Check(t, os.Rename(file+".moved", file))
	rig.Eventually(t, "it finds that the file is back", func() bool { return s.Failure() == nil })
}

func TestAWriteThatMeetsTheCloseIsKeptOrFails(t *testing.T) {
	for range 10 {
		file := newFile(t)
		s, kept := start(t, file), new(atomic.Int64)
		var callers sync.WaitGroup
		callers.Go(func() {
			for s.Keep(0, func() error { _, err := s.Do("HINCRBY", "writes", "count", "1"); return err }) == nil {
				kept.Add(1)
			}
		})
		callers.Go(func() {
			for s.Wipe() == nil {
				s.Keys(func(string) bool { return false })
			}
		})
		rig.Eventually(t, "a write is kept", func() bool { return kept.Load() > 0 })
		s.stop()
		callers.Wait()
		if found := rig.Must(strconv.Atoi(start(t, file).do("HGET", "writes", "count").(string))); int64(found) < kept.Load() {
			t.Errorf("%d were answered, and %d are there", kept.Load(), found)
		}
	}
}
