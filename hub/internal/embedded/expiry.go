package embedded

import (
	"slices"
	"strconv"
	"time"
)

// miniredis can age its keys only by walking them all under its lock. So its clock never moves, and in the place of
// each key's life it holds when that ends, in Unix milliseconds. expire finds the keys that are due in the index.

const (
	// expireEvery is how long a key can outlast its time.
	expireEvery = 10 * time.Second
	never       = 0
)

func (s *Server) expiry(key string) int64 { return int64(s.tables.lives[key]) }

func (s *Server) setExpiry(key string, expiry int64) {
	s.tables.lives[key] = time.Duration(expiry)
	s.changed[key] = struct{}{}
}

// calendarOf returns the calendar that a key's life runs by. A brief one has no grace.
func (s *Server) calendarOf(key string, c calendar) calendar {
	if c.Left > 0 && s.config.Brief(key) {
		return calendar{Now: c.Now}
	}
	return c
}

func (s *Server) expiryAfter(key, milliseconds string) (int64, error) {
	life, err := strconv.ParseInt(milliseconds, 10, 64)
	if err != nil || life <= 0 {
		return never, errArguments
	}
	return s.calendarOf(key, s.calendar).base() + life, nil
}

// setLife answers PEXPIRE, with the option NX.
func (s *Server) setLife(command []string) (any, error) {
	if len(command) < 3 {
		return nil, errArguments
	}
	key := command[1]
	expiry, err := s.expiryAfter(key, command[2])
	ifNone, known := onlyNX(command[3:])
	switch {
	case err != nil || !known:
		return nil, errArguments
	case !s.keys.Exists(key) || ifNone && s.expiry(key) != never:
		return int64(0), nil
	}
	s.setExpiry(key, expiry)
	return int64(1), nil
}

func (s *Server) persist(command []string) (any, error) {
	if len(command) != 2 {
		return nil, errArguments
	}
	if s.expiry(command[1]) == never {
		return int64(0), nil
	}
	s.setExpiry(command[1], never)
	return int64(1), nil
}

// lifeLeft answers PTTL.
func (s *Server) lifeLeft(command []string) (any, error) {
	switch {
	case len(command) != 2:
		return nil, errArguments
	case !s.keys.Exists(command[1]):
		return int64(-2), nil
	case s.expiry(command[1]) == never:
		return int64(-1), nil
	}
	return s.lifeOf(command[1], s.expiry(command[1])), nil
}

func (s *Server) lifeOf(key string, expiry int64) int64 {
	c := s.calendarOf(key, s.calendar)
	return max(expiry-c.base(), c.Left)
}

// fate returns what should become of a key with an expiry: whether it is due, and otherwise the expiry that it should have.
// That is another only if it was set by a clock that was ahead.
func (s *Server) fate(key string, expiry int64, by calendar) (due bool, right int64) {
	if expiry != never && expiry <= by.Now {
		return expiry <= s.calendarOf(key, by).horizon(), expiry
	}
	if latest := by.Now + s.config.LongestLife.Milliseconds(); by.Left == 0 && s.config.LongestLife > 0 {
		return false, min(expiry, latest)
	}
	return false, expiry
}

// expire deletes the keys whose time is up. Commands wait for a few of them at most.
func (s *Server) expire() {
	var found []string
	now := s.today()
	s.saving.Lock()
	for key, entry := range s.index {
		if due, right := s.fate(key, entry.expiry, now); due || right != entry.expiry {
			found = append(found, key)
		}
	}
	s.saving.Unlock()
	for keys := range slices.Chunk(found, 256) {
		s.mu.Lock()
		for _, key := range keys {
			expiry := s.expiry(key) // it may have been renewed since
			if due, right := s.fate(key, expiry, s.calendar); due {
				s.keys.Del(key)
				s.changed[key] = struct{}{}
			} else if right != expiry {
				s.setExpiry(key, right)
			}
		}
		s.mu.Unlock()
	}
}
