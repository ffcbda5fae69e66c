package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"flipside/hub/internal/disk"
	"flipside/hub/internal/files"
	"flipside/hub/internal/folder"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/schema"
)

// lacksTrailer says what the backup that a node has sent lacks.
const lacksTrailer = "Flipside-Lacks"

var errStopped = errors.New("it was stopped")

// Backup copies a data folder to one file, whether or not a node is running on it, and never writes to the folder. It
// replaces a file that is there only with a whole one. If files are missing it fails, and leaves the rest in a file
// beside that, whose name ends in .incomplete.
func Backup(ctx context.Context, data, file string) error {
	return BackupWith(ctx, Config{Data: data}, file, io.Discard)
}

// BackupWith is Backup for config's Data, and its Files if they aren't where that folder's last node had them. All that
// it writes goes to progress too.
func BackupWith(ctx context.Context, config Config, file string, progress io.Writer) error {
	if !config.usesFolder() {
		return errors.New("there is no data folder to back up")
	}
	var lacks string
	draft, err := disk.NewDraft(file, func(w io.Writer) error {
		w = io.MultiWriter(w, progress)
		trailer, err := operate(ctx, config, "/backup", w, func(s *storage) (err error) {
			lacks, err = s.backup(ctx, w)
			return err
		})
		if trailer != nil {
			lacks, _ = url.QueryUnescape(trailer.Get(lacksTrailer)) // the node has escaped it
		}
		return err
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("%w%.0w. Nothing was changed", errStopped, err)
	case err != nil:
		return err
	case lacks == "":
		return disk.Commit(draft)
	}
	draft.Path += ".incomplete"
	if err := disk.Commit(draft); err != nil {
		return err
	}
	return fmt.Errorf("%s. If the files are elsewhere, say where with --files. All the rest is in %s", lacks, draft.Path)
}

// backup writes one, and says what it lacks, if anything.
func (s *storage) backup(ctx context.Context, w io.Writer) (lacks string, err error) {
	var faults []string
	missing, err := s.album(ledger.New(s.store)).Lacking(ctx, func(seen func(string)) error {
		err := folder.WriteBackup(ctx, w, s.store.Embedded(), s.files, seen)
		if errors.Is(err, files.ErrBrokenLink) {
			faults = append(faults, err.Error())
			return nil
		}
		return err
	})
	if place, ok := s.files.(files.Folder); ok && len(faults) == 0 && absent(string(place)) && s.hasPlayed() { // every node makes it
		faults = append(faults, fmt.Sprintf("the finished games can't be found, as there is no %s", place))
	}
	if len(missing) > 0 {
		faults = append(faults, fmt.Sprintf("%d of the decks' pictures can't be found, such as %s", len(missing), missing[0]))
	}
	return strings.Join(faults, ", and "), err
}

func (s *storage) hasPlayed() bool {
	return len(s.store.Embedded().Keys(func(key string) bool { return schema.Played.IDIn(key) != "" })) > 0
}

func (s *storage) serveBackup(w http.ResponseWriter, req *http.Request) {
	w.Header().Set("Trailer", lacksTrailer)
	lacks, err := s.backup(req.Context(), w)
	if err != nil {
		if req.Context().Err() == nil { // otherwise it was stopped
			s.monitor.Log.Error("a backup failed", "error", err)
		}
		panic(http.ErrAbortHandler) // so that what has been sent can't pass for a whole one
	}
	w.Header().Set(lacksTrailer, url.QueryEscape(lacks))
}
