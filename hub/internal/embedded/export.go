package embedded

import (
	"iter"
	"slices"
	"time"
)

// Reopen starts a read-only server on the file of one that has been closed, at the moment when that was. So the two
// should hold All the same.
func (s *Server) Reopen() (*Server, error) {
	config, closed := s.config, time.UnixMilli(s.calendar.Now)
	config.ReadOnly, config.Log, config.Clock = true, nil, func() time.Time { return closed }
	return Start(config)
}

// An Entry is a key as another Redis can be given it.
type Entry struct {
	// Command makes the value, when it is followed by the key and then Args.
	Command string
	Args    []string
	// Life is how long the key has left, with any grace, or zero if it never expires.
	Life time.Duration
}

// All yields the keys that are kept, in order, as of the clock's last reading. It is for a server that takes no commands
// meanwhile, and which may have been closed.
func (s *Server) All() iter.Seq2[string, Entry] {
	return func(yield func(string, Entry) bool) {
		for _, key := range slices.DeleteFunc(s.keys.Keys(), s.config.Fleeting) {
			if entry, exists := s.entry(key); exists && !yield(key, entry) {
				return
			}
		}
	}
}

func (s *Server) entry(key string) (e Entry, exists bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := s.read(key)
	if v == nil {
		return e, false
	}
	if due, _ := s.fate(key, v.expiry, s.calendar); due {
		return e, false
	}
	e.Command, e.Args = map[byte]string{kindString: "SET", kindHash: "HSET", kindSet: "SADD", kindSortedSet: "ZADD"}[v.kind], v.items
	if v.kind == kindSortedSet { // which takes each score before its member
		slices.Reverse(e.Args)
	}
	if v.expiry != never {
		e.Life = time.Duration(max(s.lifeOf(key, v.expiry), 1)) * time.Millisecond
	}
	return e, true
}
