package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"flipside/hub"
)

type backupCommand struct {
	File string `arg:"" help:"The backup, which is a .tar.gz."`
	dataFlag
	filesFlag
}

func (*backupCommand) Help() string {
	return `Example:

	flipside backup flipside.tar.gz`
}

func (c *backupCommand) Run(ctx context.Context) error {
	if c.Data == "" && os.Getenv("FLIPSIDE_REDIS") != "" { // the default folder would hold nothing of this machine's nodes
		return errors.New("FLIPSIDE_REDIS is set, and this works only on a data folder; use Redis's own backups, or name a folder with --data")
	}
	data, err := c.folder()
	if err != nil {
		return err
	}
	written := startProgress(os.Stderr, "Backing up", 0)
	err = hub.BackupWith(ctx, hub.Config{Data: data, Files: c.Files}, c.File, written)
	written.stop()
	if err != nil {
		return fmt.Errorf("can't back up to %s: %w", c.File, err)
	}
	fmt.Printf("Backed up %s to %s.\n", data, c.File)
	return nil
}

type restoreCommand struct {
	File string `arg:"" help:"The backup, which is a .tar.gz; or - for standard input."`
	dataFlag
	// Redis has no variable. Were FLIPSIDE_REDIS to count, the same command would do another thing on another machine.
	Redis   string `placeholder:"URL" env:"-" help:"An empty Redis to put it in, in place of a data folder."`
	RedisCA string `name:"redis-ca" placeholder:"FILE" help:"PEM certificates to trust for rediss://, in place of the system's."`
	filesFlag
}

func (*restoreCommand) Help() string {
	return `Examples:

	flipside restore flipside.tar.gz
	flipside restore --redis redis://localhost:6379 --files /srv/flipside flipside.tar.gz`
}

func (c *restoreCommand) config() (config hub.Config, err error) {
	switch {
	case c.Redis != "":
		config, err = redisFlags{c.Redis, c.RedisCA}.config()
	case c.Data == "" && os.Getenv("FLIPSIDE_REDIS") != "":
		err = errors.New("FLIPSIDE_REDIS is set; say where the backup goes, with --redis URL or --data DIR")
	default:
		config.Data, err = c.folder()
	}
	config.Files = c.Files
	return config, err
}

func (c *restoreCommand) Run(ctx context.Context) error {
	config, err := c.config()
	backup := os.Stdin
	if err == nil && c.File != "-" {
		backup, err = os.Open(c.File)
	}
	if err != nil {
		return err
	}
	defer backup.Close()
	info, err := backup.Stat()
	if err != nil {
		return err
	}
	read := startProgress(os.Stderr, "Restoring", info.Size())
	replaced, err := hub.RestoreWith(ctx, config, io.TeeReader(backup, read))
	read.stop()
	switch {
	case err != nil:
		return fmt.Errorf("can't restore %s: %w", c.File, err)
	case c.Redis != "":
		fmt.Println("Restored the backup to Redis. Start each node with the same --redis and --files.")
	default:
		fmt.Printf("Restored %s from %s.\n", config.Data, c.File)
	}
	if replaced != "" {
		fmt.Printf("What was there is now in %s. Delete that when you no longer need it.\n", replaced)
	}
	return nil
}
