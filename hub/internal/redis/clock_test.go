package redis

import (
	"testing"
	"time"
)

func TestTheClockFollowsRedisAndIgnoresSlowAnswers(t *testing.T) {
	s := &Conn{clock: clock{origin: time.Now().Add(-time.Minute)}}
	ahead := func() time.Duration { return time.Until(time.UnixMilli(s.Now())).Round(10 * time.Second) }
	for _, skew := range []time.Duration{time.Hour, -time.Hour} {
		s.clock.correct(time.Now().Add(skew), time.Now())
		s.clock.correct(time.Now().Add(skew-20*time.Second), time.Now().Add(-40*time.Second))
		if ahead() != skew {
			t.Errorf("the clock is %v ahead, want %v", ahead(), skew)
		}
	}
}
