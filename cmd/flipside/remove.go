package main

import (
	"context"
	"fmt"

	"flipside/hub"
)

type removeCommand struct {
	Kind string `arg:"" enum:"player,deck,picture,class,room" help:"player, deck, picture, class or room."`
	ID   string `arg:"" help:"Its id, or the room's code: the end of its address."`
	redisFlags
	dataFlag
	filesFlag
}

func (*removeCommand) Help() string {
	return `Examples:

	flipside remove room K7QX2M
	flipside remove --redis redis://localhost:6379 room K7QX2M`
}

func (c *removeCommand) Run(ctx context.Context) error {
	config, err := c.config()
	config.Files = c.Files
	if err == nil && c.Redis == "" {
		config.Data, err = c.folder()
	}
	if err == nil {
		err = hub.Remove(ctx, config, c.Kind, c.ID)
	}
	if err == nil {
		fmt.Printf("Removed %s %s.\n", c.Kind, c.ID)
	}
	return err
}
