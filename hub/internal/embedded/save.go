package embedded

import (
	"slices"
	"strings"
)

// fewDeletions can wait for another change, or for the next wipe, to share its write. Those that nobody has asked to have
// kept are only tidying, which is done again after a crash.
const fewDeletions = 64

// indexed is what the server remembers of a key.
type indexed struct{ expiry, footprint int64 }

// Save returns once every change made before the call is on the disk. Callers that arrive together share one write.
func (s *Server) Save() error { return s.saveBut(0) }

// saveBut is Save, unless all that has changed is up to so many deletions.
func (s *Server) saveBut(deletions int) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.save(deletions); err != nil {
		_ = s.fail(err) // for later writes, which can still be refused
		return s.file.failed(ErrUnsaved, err)
	}
	return nil
}

// saveOrRecover is the save that nobody waits for. Failure tells how it went.
func (s *Server) saveOrRecover() {
	if s.Failure() == nil {
		_ = s.saveBut(fewDeletions)
	} else {
		_ = s.prepare()
	}
}

// save runs under saving.
func (s *Server) save(deletions int) error {
	changes, now := s.takeChanges()
	for _, c := range changes {
		s.reindex(c.key, c.value)
	}
	if !s.writes() {
		return nil
	}
	changes = slices.DeleteFunc(changes, func(c change) bool { return s.config.Fleeting(c.key) })
	if len(changes) <= deletions && !slices.ContainsFunc(changes, func(c change) bool { return c.value != nil }) {
		s.putBack(changes)
		return s.file.checkPlace()
	}
	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.key, b.key) }) // as the file's tree likes them
	if err := s.file.write(changes, now); err != nil {
		s.putBack(changes)
		return err
	}
	return s.file.checkPlace()
}

// putBack leaves changes for the next save.
func (s *Server) putBack(changes []change) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range changes {
		s.changed[c.key] = struct{}{}
	}
}

// takeChanges reads the keys that have changed, all at one moment.
func (s *Server) takeChanges() ([]change, calendar) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changes := make([]change, 0, len(s.changed))
	for key := range s.changed {
		changes = append(changes, change{key, s.read(key)})
		delete(s.tables.versions, key)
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
