package embedded

import (
	"errors"
	"os"
	"strings"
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
