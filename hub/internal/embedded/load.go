package embedded

import (
	"os"
	"slices"
)

// movedAtOnce is how many large values one transaction of an upgrade moves, so that the next can use the pages that it frees.
const movedAtOnce = 32

// open loads the file, if there is one, and starts the clock.
func (s *Server) open() (err error) {
	if s.config.File == "" {
		s.startClock()
		return nil
	}
	var outdated []change
	s.file, s.calendar, err = openFile(s.config.File, s.config.ReadOnly, func(key string, v *value, wasApart bool) {
		if s.config.Fleeting(key) {
			outdated = append(outdated, change{key: key})
			return
		}
		s.write(key, v)
		if v.liesApart() && !wasApart {
			outdated = append(outdated, change{key, s.read(key)}) // which has the items in order
		}
		s.reindex(key, v)
		delete(s.tables.versions, key)
	})
	if err != nil {
		return err
	}
	if (s.calendar == calendar{}) && len(s.index) > 0 {
		s.calendar.Now = s.lastUse()
	}
	s.startClock()
	if s.writes() {
		s.upgrade(outdated)
		_ = s.prepare() // Failure tells
	}
	s.expire()
	return nil
}

// lastUse returns when a file that has no calendar was last used. A copy has a later date, but no key would have been left past its time.
func (s *Server) lastUse() int64 {
	used := s.config.Clock().UnixMilli()
	if info, err := os.Stat(s.config.File); err == nil {
		used = info.ModTime().UnixMilli()
	}
	for _, entry := range s.index {
		if entry.expiry != never {
			used = min(used, entry.expiry)
		}
	}
	return used
}

// upgrade rewrites what format 1 kept otherwise: large values, and keys that are fleeting now. On a full disk they stay as
// they are, which loses nothing.
func (s *Server) upgrade(outdated []change) {
	for some := range slices.Chunk(outdated, movedAtOnce) {
		if s.file.write(some, s.calendar) != nil {
			return
		}
	}
}
