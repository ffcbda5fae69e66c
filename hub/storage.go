package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"flipside/hub/internal/album"
	"flipside/hub/internal/embedded"
	"flipside/hub/internal/files"
	"flipside/hub/internal/folder"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/live"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/hub/internal/upkeep"
)

// ErrDataFolder is for a data folder that can't be written to, or that another node has. It is not for one whose data is
// damaged: a node that went on without that would seem to have forgotten everybody.
var ErrDataFolder = errors.New("can't use the data folder")

// storage is where a node keeps things.
type storage struct {
	store   *store.Store
	monitor *monitor.Monitor
	// folder is nil on Redis, and in memory.
	folder *folder.Folder
	// files is nil if there are none.
	files files.Files
}

// openStorage waits so long for a data folder that another process has.
func openStorage(ctx context.Context, config Config, mon *monitor.Monitor, patience time.Duration) (*storage, error) {
	s, settings := &storage{monitor: mon}, redis.Config{URL: config.Redis, Roots: config.RedisRoots, Damaged: mon.Damaged, Log: mon.Log}
	var err error
	if config.Files != "" {
		s.files, err = files.Open(config.Files)
	}
	if err != nil {
		return nil, err
	}
	if !config.usesFolder() {
		s.store, err = store.Open(ctx, settings)
		return s, err
	}
	s.folder, err = folder.Lock(config.Data, patience)
	if err == nil {
		s.files = cmp.Or(s.files, s.folder.Files())
		settings.File = s.folder.DataFile()
		s.store, err = store.Open(ctx, settings)
		if err != nil {
			s.folder.Unlock()
		}
	}
	switch {
	case errors.Is(err, embedded.ErrUnreadable):
		return nil, fmt.Errorf("%w. It has been left as it is", err)
	case err != nil:
		return nil, fmt.Errorf("%w %s: %w", ErrDataFolder, config.Data, err)
	}
	return s, nil
}

func (s *storage) upkeep(books *ledger.Ledger, rooms *live.Rooms) upkeep.Upkeep {
	pictures := album.Album{Redis: s.store.Conn, Ledger: books, Files: s.files, FilesFailed: s.monitor.FilesFailed, Missing: s.monitor.Missing}
	lessons := lesson.New(s.store, books, rooms)
	return upkeep.Upkeep{Store: s.store, Ledger: books, Rooms: rooms, Album: pictures, Lessons: lessons}
}

func (c Config) usesFolder() bool { return c.Redis == "" && c.Data != "" }

func (s *storage) close() error {
	if s.folder != nil {
		defer s.folder.Unlock()
	}
	return s.store.Close()
}
