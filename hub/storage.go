package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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

// openForNode waits for whatever else has the data folder, unless that is a node which isn't stopping.
func openForNode(ctx context.Context, config Config, mon *monitor.Monitor) (*storage, error) {
	waiting := func() {
		mon.Log.Info("waiting for the data folder, which a backup or another command is using", "data", config.Data)
	}
	return openStorage(ctx, config, mon, folder.Use{ForNode: drainLimit, Waiting: waiting}, func(f *folder.Folder) (string, error) {
		if err := f.NoteFilesPlace(config.Files); err != nil {
			mon.Log.Warn("the data folder can't note where the files are, so give --files to backup and restore too", "error", err)
		}
		return cmp.Or(config.Files, f.OwnFiles()), nil
	})
}

// filesForCommand is where an operator's command finds a data folder's files.
func (c Config) filesForCommand(f *folder.Folder) (string, error) {
	if c.Files != "" {
		return c.Files, nil
	}
	return f.FilesPlace()
}

// openStorage opens what config names. For a data folder, filesOf says where the files are.
func openStorage(ctx context.Context, config Config, mon *monitor.Monitor, use folder.Use, filesOf func(*folder.Folder) (string, error)) (*storage, error) {
	s := &storage{monitor: mon}
	settings := redis.Config{URL: config.Redis, Roots: config.RedisRoots, ReadOnly: use.ReadOnly, Damaged: mon.Damaged, Log: mon.Log}
	var err error
	if config.Files != "" { // first, so that a bad place isn't taken for a bad folder
		s.files, err = files.Open(config.Files)
	}
	if err != nil {
		return nil, err
	}
	if !config.usesFolder() {
		s.store, err = store.Open(ctx, settings)
		return s, err
	}
	s.folder, err = folder.Lock(ctx, config.Data, use)
	if err == nil {
		err = s.openFolder(ctx, settings, filesOf)
	}
	switch {
	case err == nil:
		return s, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("stopped while opening %s", config.Data)
	case errors.Is(err, embedded.ErrUnreadable):
		return nil, fmt.Errorf("%w. It has been left as it is", err)
	}
	return nil, fmt.Errorf("%w %s: %w", ErrDataFolder, config.Data, err)
}

func (s *storage) openFolder(ctx context.Context, settings redis.Config, filesOf func(*folder.Folder) (string, error)) error {
	place, err := filesOf(s.folder)
	if err == nil && place == s.folder.OwnFiles() {
		s.files = files.Folder(place) // whatever is wrong with it, the node must start
	} else if err == nil {
		s.files, err = files.Open(place)
	}
	if err == nil {
		settings.File = s.folder.DataFile()
		s.store, err = store.Open(ctx, settings)
	}
	if err != nil {
		s.folder.Unlock()
	}
	return err
}

func (s *storage) album(books *ledger.Ledger) album.Album {
	return album.Album{Redis: s.store.Conn, Ledger: books, Files: s.files, FilesFailed: s.monitor.FilesFailed, Missing: s.monitor.Missing}
}

func (s *storage) upkeep(books *ledger.Ledger, rooms *live.Rooms) upkeep.Upkeep {
	return upkeep.Upkeep{Store: s.store, Ledger: books, Rooms: rooms, Album: s.album(books), Lessons: lesson.New(s.store, books, rooms)}
}

func (c Config) usesFolder() bool { return c.Redis == "" && c.Data != "" }

func (s *storage) close() error {
	if s.folder != nil {
		defer s.folder.Unlock()
	}
	return s.store.Close()
}
