package embedded

import (
	"slices"
	"strings"
)

// indexed is what the server remembers of a key.
type indexed struct{ expiry, footprint int64 }

// Save returns once every change made before the call is on the disk. Callers that arrive together share one write.
func (s *Server) Save() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.save(); err != nil {
		_ = s.fail(err) // for later writes, which can still be refused
		return s.file.failed(ErrUnsaved, err)
	}
	return nil
}

// saveOrRecover is the save that nobody waits for. Failure tells how it went.
func (s *Server) saveOrRecover() {
	if s.Failure() == nil {
		_ = s.Save()
	} else {
		_ = s.prepare()
	}
}

// save runs under saving.
func (s *Server) save() error {
	changes, now := s.takeChanges()
	for _, c := range changes {
		s.reindex(c.key, c.value)
	}
	if !s.writes() {
		return nil
	}
	changes = slices.DeleteFunc(changes, func(c change) bool { return s.config.Fleeting(c.key) })
	if len(changes) == 0 {
		return s.file.checkPlace()
	}
	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.key, b.key) }) // as the file's tree likes them
	err := s.file.write(changes, now)
	if err == nil {
		return s.file.checkPlace()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range changes {
		s.changed[c.key] = struct{}{}
	}
	return err
}

// takeChanges reads the keys that have changed, all at one moment.
func (s *Server) takeChanges() ([]change, calendar) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changes := make([]change, 0, len(s.changed))
	for key := range s.changed {
		changes = append(changes, change{key, s.read(key)})
		delete(s.versions, key)
	}
	s.changed = make(map[string]struct{}, len(changes))
	return changes, s.calendar
}

func (s *Server) reindex(key string, v *value) {
	s.footprint.Add(-s.index[key].footprint)
	if v == nil {
		delete(s.index, key)
		return
	}
	entry := indexed{v.expiry, v.footprint()}
	s.index[key] = entry
	s.footprint.Add(entry.footprint)
}

// Keys returns the keys for which a function is true. Unlike SCAN, it holds up no command.
func (s *Server) Keys(suits func(key string) bool) (keys []string) {
	_ = s.Save() // for the index, which it brings up to date even if the disk is full
	s.saving.Lock()
	defer s.saving.Unlock()
	for key := range s.index {
		if suits(key) {
			keys = append(keys, key)
		}
	}
	return keys
}
