package main

import "context"

type watchCommand struct {
	Code   string `arg:"" optional:"" help:"The room's code, or its link."`
	Server string `placeholder:"URL" help:"The room's server."`
	Plain  bool   `help:"Line mode, for pipes and screen readers."`
}

func (*watchCommand) Help() string {
	return `Example:

	flipside watch --server https://example.org K7QX2M`
}

func (c *watchCommand) Run(ctx context.Context) error {
	return terminal(c.Plain).Watch(ctx, c.Server, c.Code)
}
