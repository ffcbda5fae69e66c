package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"flipside/hub"
)

// storeFlags are shared by the commands that work on what a node stores.
type storeFlags struct {
	redisFlags
	dataFlag
	filesFlag
}

func (f storeFlags) config() (hub.Config, error) {
	config, err := f.redisFlags.config()
	config.Files = f.Files
	if err == nil && f.Redis == "" {
		config.Data, err = f.folder()
	}
	return config, err
}

// target is a link, or a kind and an id.
type target struct {
	Link string `arg:"" help:"A page's address. Or, before an id: player, deck, picture, class, room or game."`
	ID   string `arg:"" optional:"" help:"Its id, or the code of a room or a class."`
	storeFlags
}

func (t target) resolve() (config hub.Config, kind, id string, err error) {
	kind, id = t.Link, t.ID
	if id == "" {
		kind, id, err = hub.ParseLink(t.Link)
	} else if strings.Contains(id, "/") { // or it would be told that there is no such thing, and take that for gone
		err = fmt.Errorf("give the link alone, without %q before it", kind)
	}
	if err == nil {
		config, err = t.config()
	}
	return config, kind, id, err
}

type findCommand struct {
	Text string `arg:"" help:"A part of a name. Its case, accents and spacing don't matter."`
	storeFlags
}

func (*findCommand) Help() string {
	return `A pupil's name in a class counts too, and so do the words on a picture's card.

Example:

	flipside find fatima`
}

func (c *findCommand) Run(ctx context.Context) error {
	config, err := c.config()
	if err != nil {
		return err
	}
	return hub.Find(ctx, config, c.Text, os.Stdout)
}

type showCommand struct{ target }

func (*showCommand) Help() string {
	return `Examples:

	flipside show https://example.org/r/K7QX2M
	flipside show player 7hq2mxk4c9zt3b`
}

func (c *showCommand) Run(ctx context.Context) error {
	config, kind, id, err := c.resolve()
	if err != nil {
		return err
	}
	return hub.Show(ctx, config, kind, id, os.Stdout)
}

type removeCommand struct{ target }

func (*removeCommand) Help() string {
	return `Examples:

	flipside remove https://example.org/r/K7QX2M
	flipside remove --redis redis://localhost:6379 room K7QX2M`
}

func (c *removeCommand) Run(ctx context.Context) error {
	config, kind, id, err := c.resolve()
	if err == nil {
		err = hub.Remove(ctx, config, kind, id)
	}
	if err == nil {
		fmt.Printf("Removed %s %s.\n", kind, id)
	}
	return err
}
