package embedded

import (
	"errors"
	"slices"
	"strings"

	"github.com/alicebob/miniredis/v2/server"
)

// ErrUnsaved is for changes that have been made, and are in memory only. Each later save tries them again.
var ErrUnsaved = errors.New("can't write the data file")

// indexed is what the server remembers of a key.
type indexed struct{ expiry, footprint int64 }

// before sees every command before miniredis does, a script's too. It runs under mu.
func (s *Server) before(peer *server.Peer, command string, args ...string) (answered bool) {
	if len(args) == 0 {
		return false
	}
	switch command {
	case "EVAL", "EVALSHA", "SCRIPT", "HELLO", "CLIENT", "PING", "PUBLISH", "SUBSCRIBE", "UNSUBSCRIBE":
	case "DEL":
		for _, key := range args {
			s.changed[key] = struct{}{}
		}
	default: // the store uses no other command that writes more than its first key
		if !s.commands.IsReadOnlyCommand(command) {
			s.changed[args[0]] = struct{}{}
		}
	}
	return s.translate(peer, command, args)
}

// Save returns once every change made before the call is on the disk. Callers that arrive together share one write.
func (s *Server) Save() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	changes := s.takeChanges()
	for _, c := range changes {
		s.reindex(c.key, c.value)
	}
	if s.fleeting != nil {
		changes = slices.DeleteFunc(changes, func(c change) bool { return s.fleeting(c.key) })
	}
	if s.file == nil || len(changes) == 0 {
		return nil
	}
	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.key, b.key) }) // as the file's tree likes them
	err := s.file.write(changes)
	if err == nil {
		s.failure.Store(nil)
		return nil
	}
	err = s.file.unsaved(err)
	s.failure.Store(&err)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range changes {
		s.changed[c.key] = struct{}{}
	}
	return err
}

// Failure returns why the last save failed, or nil.
func (s *Server) Failure() error {
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// takeChanges reads the keys that have changed, all at one moment.
func (s *Server) takeChanges() []change {
	s.mu.Lock()
	defer s.mu.Unlock()
	changes := make([]change, 0, len(s.changed))
	for key := range s.changed {
		changes = append(changes, change{key, s.read(key)})
		delete(s.versions, key)
	}
	s.changed = make(map[string]struct{}, len(changes))
	return changes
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

// load takes a key from the file.
func (s *Server) load(key string, v *value) {
	if due(v.expiry, s.origin) {
		s.changed[key] = struct{}{} // so the first save deletes it
		return
	}
	s.write(key, v)
	s.reindex(key, v)
	delete(s.versions, key)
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
