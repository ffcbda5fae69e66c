package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"flipside/hub/internal/embedded"
	"flipside/hub/internal/files"
	"flipside/hub/internal/folder"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// Restore puts a backup in a data folder on which no node is running. It changes nothing unless the backup is whole.
// What was there is moved to a folder within, whose path it returns, or "" if there was nothing.
func Restore(data, file string) (replaced string, err error) {
	backup, err := os.Open(file)
	if err != nil {
		return "", err
	}
	defer backup.Close()
	replaced, err = RestoreWith(context.Background(), Config{Data: data}, backup)
	if err != nil {
		err = fmt.Errorf("can't restore %s: %w", file, err)
	}
	return replaced, err
}

// RestoreWith is Restore for config's Data, or for its Redis, which must be empty. The backup's files are added to any Files.
// If ctx ends first, nothing is changed.
func RestoreWith(ctx context.Context, config Config, backup io.Reader) (replaced string, err error) {
	if config.Redis != "" {
		err = restoreToRedis(ctx, config, backup)
	} else {
		replaced, err = restoreToFolder(ctx, config, backup)
	}
	switch {
	case err == nil || errors.Is(err, errPartlyFilled):
	case replaced == "" && ctx.Err() != nil:
		err = fmt.Errorf("%w%.0w. Nothing was changed", errStopped, err)
	case replaced == "":
		err = fmt.Errorf("%w. Nothing was changed", err)
	default:
		err = fmt.Errorf("%w. Some of what was there is now in %s", err, replaced)
	}
	return replaced, err
}

func restoreToFolder(ctx context.Context, config Config, backup io.Reader) (replaced string, err error) {
	isNew := absent(config.Data)
	into, err := folder.Lock(ctx, config.Data, folder.Use{ForNode: drainLimit, ForOthers: commandPatience})
	if errors.Is(err, folder.ErrInUse) {
		return "", fmt.Errorf("another flipside is running on %s; stop it first", config.Data)
	} else if err != nil {
		return "", err
	}
	defer into.Unlock()
	defer func() {
		if err != nil && isNew {
			into.Abandon()
		}
	}()
	place, err := config.filesForCommand(into)
	if err != nil {
		return "", err
	}
	unpacked, err := folder.Unpack(ctx, backup, config.Data)
	if err != nil {
		return "", err
	}
	defer unpacked.Discard()
	if place == into.OwnFiles() {
		return into.Adopt(unpacked, true)
	}
	if err := addFiles(ctx, unpacked, place, func() error { return into.NoteFilesPlace(place) }); err != nil {
		return "", err
	}
	return into.Adopt(unpacked, false)
}

var errPartlyFilled = errors.New("a part of the backup is still in Redis, so empty that before you try again")

func restoreToRedis(ctx context.Context, config Config, backup io.Reader) error {
	to, err := redis.Open(ctx, redis.Config{URL: config.Redis, Roots: config.RedisRoots})
	if err != nil {
		return err
	}
	defer to.Close()
	if err := to.CheckEmpty(ctx); err != nil {
		return err
	}
	within := config.Files // a node's container can write nowhere else
	if within == "" || strings.Contains(within, "://") {
		within, err = os.MkdirTemp("", "flipside-")
		defer os.RemoveAll(within)
	} else if absent(within) {
		defer os.Remove(within) // if it is left empty
		err = os.MkdirAll(within, 0o700)
	}
	if err != nil {
		return err
	}
	unpacked, err := folder.Unpack(ctx, backup, within)
	if err != nil {
		return err
	}
	defer unpacked.Discard()
	if config.Files == "" && unpacked.HasFiles() {
		return errors.New("the backup has pictures or finished games; say with --files where the nodes will have them")
	}
	from, err := redis.Open(ctx, redis.Config{File: unpacked.DataFile(), ReadOnly: true})
	if err != nil {
		return err
	}
	defer from.Close()
	return addFiles(ctx, unpacked, config.Files, func() error { return fillRedis(ctx, to, from.Embedded()) })
}

func fillRedis(ctx context.Context, to *redis.Conn, from *embedded.Server) error {
	undone, err := to.Fill(ctx, from)
	if redis.IsFull(err) {
		err = errors.New("the backup doesn't fit in that Redis; raise its maxmemory")
	}
	if err != nil && !undone {
		return fmt.Errorf("%w; %w", err, errPartlyFilled)
	}
	return err
}

// addFiles adds a backup's files to a place, if there is one, and takes them out again unless what follows succeeds. Like the
// keys, each game has at least a grace left.
func addFiles(ctx context.Context, unpacked folder.Unpacked, place string, then func() error) error {
	if place == "" {
		return then()
	}
	to, err := files.Open(place)
	if err != nil {
		return err
	}
	undo, err := unpacked.AddFiles(ctx, to, time.Now().Add(embedded.Grace-schema.FiledGameLife))
	if err == nil {
		err = then()
	}
	if err != nil {
		undo()
	}
	return err
}

func absent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, os.ErrNotExist)
}
