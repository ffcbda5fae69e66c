package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"flipside/hub"
)

// backupFlags are shared by backup and restore.
type backupFlags struct {
	File string `arg:"" help:"The backup, which is a .tar.gz."`
	dataFlag
}

// folder refuses to guess one on a machine whose nodes use Redis, where it would hold nothing of theirs.
func (f backupFlags) folder() (string, error) {
	if f.Data == "" && os.Getenv("FLIPSIDE_REDIS") != "" {
		return "", errors.New("FLIPSIDE_REDIS is set, and this works only on a data folder; use Redis's own backups, or name a folder with --data")
	}
	return f.dataFlag.folder()
}

type backupCommand struct{ backupFlags }

func (*backupCommand) Help() string {
	return `Example:

	flipside backup flipside.tar.gz`
}

func (c *backupCommand) Run(ctx context.Context) error {
	data, err := c.folder()
	if err != nil {
		return err
	}
	if err := hub.Backup(ctx, data, c.File); err != nil {
		return fmt.Errorf("can't back up to %s: %w", c.File, err)
	}
	fmt.Printf("Backed up %s to %s.\n", data, c.File)
	return nil
}

type restoreCommand struct{ backupFlags }

func (*restoreCommand) Help() string {
	return `Example:

	flipside restore flipside.tar.gz`
}

func (c *restoreCommand) Run() error {
	data, err := c.folder()
	if err != nil {
		return err
	}
	replaced, err := hub.Restore(data, c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s from %s.\n", data, c.File)
	if replaced != "" {
		fmt.Printf("What was there is now in %s. Delete that when you no longer need it.\n", replaced)
	}
	return nil
}
