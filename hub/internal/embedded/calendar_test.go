package embedded

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"flipside/internal/rig"
)

const year = 370 * day

// Whatever the clock does, nothing is deleted unless the clock has said that it is due all through a grace, or has been
// steady for one.
func TestNoOrderOfStopsAndJumpsDeletesWithoutAGrace(t *testing.T) {
	type reading struct{ at, usable int64 }
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		c := calendar{Now: 60 * year.Milliseconds()}
		var readings []reading
		usable, doubtedAt := int64(0), -Grace.Milliseconds()
		for range 200 {
			passed := time.Duration(rng.Int64N(int64(longestStop))).Truncate(time.Millisecond)
			now, jump := c.Now+passed.Milliseconds(), []time.Duration{6 * day, year, 50 * year}[rng.IntN(3)].Milliseconds()
			jumps := rng.IntN(2+int(seed%40)) == 0
			if jumps && c.Now > 55*year.Milliseconds() {
				jump = -jump
			}
			if jumps {
				now += jump
			}
			usable += passed.Milliseconds()
			if believed := c.running(now, passed); believed == jumps {
				t.Fatalf("seed %d: a jump of %v is believed: %v", seed, jumps, believed)
			}
			if jumps {
				doubtedAt = usable
			}
			readings = append(readings, reading{now, usable})
			if usable-doubtedAt >= 2*(Grace+longestStop).Milliseconds() && c.horizon() != now {
				t.Fatalf("seed %d: after two steady graces, %+v", seed, c)
			}
			for _, r := range readings {
				if usable-doubtedAt < Grace.Milliseconds() && usable-r.usable < Grace.Milliseconds() && c.horizon() > r.at {
					t.Fatalf("seed %d: %+v deletes what wasn't due at %d", seed, c, r.at)
				}
			}
		}
	}
}

func TestAMachineWhoseClockJumpsEveryDayStillForgets(t *testing.T) {
	c := calendar{Now: 60 * year.Milliseconds()}
	for range 400 { // a laptop that is open for half of each day
		c.running(c.Now+day.Milliseconds(), day/2)
	}
	if lag := time.Duration(c.Now-c.horizon()) * time.Millisecond; lag < 2*Grace || lag > 4*Grace {
		t.Errorf("it is %v behind", lag)
	}
}

func TestAWeekendIsBelievedAndALongerStopIsNot(t *testing.T) {
	for gap, want := range map[time.Duration]bool{0: true, -time.Minute: true, 3 * day: true, 5 * day: false, -day: false} {
		c := calendar{Now: year.Milliseconds()}
		if got := c.starting(c.Now + gap.Milliseconds()); got != want || (c.horizon() == c.Now) != want {
			t.Errorf("after %v, %+v", gap, c)
		}
		frozen := calendar{Now: year.Milliseconds()}
		if got := frozen.running(c.Now, max(gap, 0)); got != want {
			t.Errorf("after a freeze of %v, %+v", gap, frozen)
		}
	}
}

func (r running) has(t *testing.T, when, want string) {
	t.Helper()
	if got := fmt.Sprint(r.do("KEYS", "*")); got != want {
		t.Errorf("%s there are %s, want %s", when, got, want)
	}
}

func TestEachWayOfGivingALifeEndsOnTime(t *testing.T) {
	const hour = 3_600_000
	s := start(t, "")
	s.pass(100 * time.Hour)
	s.do("SET", "px", "1", "px", hour)
	s.do("EVAL", `return redis.call('SET', 'scripted', '1', 'PX', redis.call('PTTL', 'px'), 'NX')`, 0)
	for key, life := range map[string]int{"nx": hour, "renewed": 60, "reset": 60} {
		s.do("HSET", key, "field", "1")
		s.do("PEXPIRE", key, life, "NX")
	}
	s.do("PEXPIRE", "nx", 2*hour, "NX")
	s.do("PEXPIRE", "renewed", 2*hour)
	s.do("SET", "reset", "1")
	s.pass(59 * time.Minute)
	s.has(t, "after 59 minutes", "[nx px renewed reset scripted]")
	s.pass(2 * time.Minute)
	s.has(t, "after 61", "[renewed reset]")
}

func TestAGraceOutlastsRestartsAndEndsAndOnlyALeaseGoesAtOnce(t *testing.T) {
	file := newFile(t)
	s := start(t, file)
	for _, key := range []string{"lease", "returns", "stays away"} {
		s.do("SET", key, "1", "PX", (300 * day).Milliseconds())
	}
	s.stop()
	for days := range time.Duration(30) {
		s = startAhead(t, file, year+days*day)
		s.has(t, "in the grace", "[returns stays away]")
		if life := s.life("stays away").Round(time.Hour); life != Grace-days*day {
			t.Errorf("on day %d it has %v left", days, life)
		}
		if days == 20 {
			s.do("PEXPIRE", "returns", year.Milliseconds())
		}
		s.stop()
	}
	startAhead(t, file, year+Grace+time.Minute).has(t, "after it", "[returns]")
}

func TestAWrongClockMakesNoLifeShorterAndNoneEndless(t *testing.T) {
	for wrong, want := range map[time.Duration]time.Duration{-50 * year: 300*day - 70*day, 50 * year: 400*day - 9*day} {
		s := start(t, "")
		s.ahead.Add(int64(wrong))
		s.do("SET", "made then", "1", "PX", (300 * day).Milliseconds())
		s.ahead.Add(-int64(wrong))
		s.pass(2*Grace + day)
		s.pass(9 * day)
		rig.Check(t, s.Save())
		if life := s.life("made then").Round(day); life != want {
			t.Errorf("made %v off, it has %v left, want %v", wrong, life, want)
		}
	}
}
