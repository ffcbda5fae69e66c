package embedded

import (
	"strconv"
	"time"
)

// readClock brings the calendar up to date. It runs under mu.
func (s *Server) readClock() {
	was, read := s.calendar, time.Now()
	believed := s.calendar.running(s.config.Clock().UnixMilli(), read.Sub(s.clockRead))
	s.clockRead = read
	if !believed {
		s.doubted("the clock has jumped, or the machine has slept", was)
	} else if was.Left > 0 && s.calendar.Left == 0 {
		s.config.Log.Info("the clock has run steadily for long enough, so what has expired is deleted again")
	}
}

// startClock takes the first reading. The calendar is as it was last saved, if it ever was.
func (s *Server) startClock() {
	was, now := s.calendar, s.config.Clock().UnixMilli()
	s.clockRead = time.Now()
	switch {
	case was == calendar{}:
		s.calendar.Now = now
	case !s.calendar.starting(now):
		s.doubted("the data was last used long ago, or the clock is wrong", was)
	case s.calendar.Left > 0:
		s.config.Log.Info("nothing expires or is swept yet, as the clock has been in doubt", "days", s.calendar.daysLeft())
	}
}

// doubted ends the brief keys, of which there is no telling how old they are.
func (s *Server) doubted(why string, was calendar) {
	s.config.Log.Warn(why+", so nothing expires or is swept until people have had time to come back",
		"days", s.calendar.daysLeft(), "was", time.UnixMilli(was.Now), "now", time.UnixMilli(s.calendar.Now))
	for _, key := range s.keys.Keys() {
		if s.config.Brief(key) && s.expiry(key) != never {
			s.keys.Del(key)
			s.changed[key] = struct{}{}
		}
	}
}

// daysLeft is how long what is newly due will be kept.
func (c calendar) daysLeft() int64 {
	left := time.Duration(c.Left) * time.Millisecond
	if c.Again {
		left += Grace
	}
	return int64(left.Round(day) / day)
}

func (s *Server) today() calendar {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readClock()
	return s.calendar
}

// Horizon returns the time by which something must have been due, to be swept now. It is in Unix milliseconds, and is
// the present unless the clock is in doubt.
func (s *Server) Horizon() int64 { return s.today().horizon() }

// time answers TIME.
func (s *Server) time([]string) (any, error) {
	now := s.config.Clock()
	return []any{strconv.FormatInt(now.Unix(), 10), strconv.Itoa(now.Nanosecond() / 1000)}, nil
}
