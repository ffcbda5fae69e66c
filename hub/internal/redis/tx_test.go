package redis

import (
	"testing"
	"time"

	"flipside/internal/rig"
)

func TestATransactionIsMadeOnlyIfItsChecksHoldAndMaySafelyBeSentTwice(t *testing.T) {
	rig.EachStore(t, func(t *testing.T, url string) {
		c := rig.Must(Open(t.Context(), Config{URL: url}))
		defer c.Close()
		swap := func(from, to string) *Tx {
			return new(Tx).DoneIf(to, "GET", "version").Expect(from, "GET", "version").Expect("0", "EXISTS", "lock").
				Do("SET", "version", to, "PX", time.Hour).Do("APPEND", "log", to)
		}
		for _, step := range []struct {
			tx   *Tx
			made bool
			log  string
		}{
			{swap("", "\x00a"), true, "\x00a"}, {swap("", "\x00a"), true, "\x00a"}, {swap("", "b"), false, "\x00a"}, {swap("\x00a", "c"), true, "\x00ac"},
			{new(Tx).Do("HSET", "lock", []string{"by", "me"}), true, "\x00ac"}, {swap("c", "d"), false, "\x00ac"},
		} {
			if made, log := rig.Must(c.Commit(t.Context(), step.tx)), c.Do(t.Context(), "GET", "log").Text(); made != step.made || log != step.log {
				t.Errorf("%q: made is %v and the log %q, want %v and %q", step.tx.args, made, log, step.made, step.log)
			}
		}
		if life := c.Do(t.Context(), "PTTL", "version").Int(); (time.Duration(life) * time.Millisecond).Round(time.Hour) != time.Hour {
			t.Errorf("the version lives for %d ms", life)
		}
	})
}
