package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	"flipside/hub"
)

// dataFlag is shared by the commands that use a data folder.
type dataFlag struct {
	Data string `placeholder:"DIR" help:"Where a node without --redis keeps everything (default: flipside in your data folder)."`
}

// filesFlag is shared by the commands that write or delete files.
type filesFlag struct {
	Files string `placeholder:"DIR" help:"A folder, or s3://BUCKET/PREFIX, for finished games and pictures (default: in the data folder, or in Redis)."`
}

func (f dataFlag) folder() (string, error) {
	if f.Data != "" {
		return filepath.Abs(f.Data)
	}
	home, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("%w: you have none, as %w", hub.ErrDataFolder, err)
	}
	return filepath.Join(home, "flipside"), nil
}

// userDataDir is to a user's data what os.UserConfigDir is to their settings.
func userDataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // which is LocalAppData: a database mustn't roam
	case "darwin":
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// keeping is what a node says of where it keeps things, and how loudly.
type keeping struct {
	level    slog.Level
	sentence string
}

// start starts a node on the store that the flags ask for. Only where they ask for none does it make do with memory.
func (c *serveCommand) start(ctx context.Context, config hub.Config) (*hub.Hub, keeping, error) {
	var kept keeping
	switch {
	case c.InMemory && c.Redis != "":
		return nil, kept, errors.New("--in-memory keeps nothing and --redis keeps everything; give only one of them")
	case c.InMemory:
		kept = keeping{slog.LevelWarn, "Everything is kept in memory, so nothing survives a restart."}
	case c.Redis != "" && c.Data != "":
		kept = keeping{slog.LevelWarn, "Everything is kept in Redis, so --data is not used."}
	case c.Redis == "":
		node, folder, err := c.startOnFolder(ctx, config)
		if c.Data != "" || !errors.Is(err, hub.ErrDataFolder) {
			return node, keeping{slog.LevelInfo, "Everything is kept in " + folder}, err
		}
		kept = keeping{slog.LevelError, fmt.Sprintf("This node runs in memory, and nothing survives a restart: it %s. Give it another with --data DIR.", err)}
	}
	node, err := hub.New(ctx, config)
	return node, kept, err
}

func (c *serveCommand) startOnFolder(ctx context.Context, config hub.Config) (node *hub.Hub, folder string, err error) {
	config.Data, err = c.folder()
	if err == nil {
		node, err = hub.New(ctx, config)
	}
	return node, config.Data, err
}
