// Flipside is the matching game as a real-time multiplayer server, with a terminal client and a load generator.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"flipside/internal/text"
)

// version is set by the release script.
var version string

type commands struct {
	Serve  serveCommand  `cmd:"" default:"withargs" help:"Run a node: the pages, the API and the sockets. This is the default."`
	Play   playCommand   `cmd:"" help:"Play in the terminal, offline or on a server."`
	Watch  watchCommand  `cmd:"" help:"Spectate a room in the terminal."`
	Bench  benchCommand  `cmd:"" help:"Load a server with simulated matches, and measure it."`
	Remove removeCommand `cmd:"" help:"Delete a player, a deck or a room from Redis."`
	Health healthCommand `cmd:"" help:"Exit with 0 if the node on this machine is ready."`

	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

const description = `The matching game: turn two cards, keep the pair.

Examples:

	flipside                                   serve the game at http://localhost:8080
	flipside --redis redis://localhost:6379    keep every room in Redis
	flipside play                              play alone in the terminal
	flipside play --server localhost:8080      find a match on a server

Every flag is also an environment variable: --redis is FLIPSIDE_REDIS.`

func newParser(cli *commands) *kong.Kong {
	return kong.Must(cli, kong.Name("flipside"), kong.Description(description), kong.DefaultEnvars("FLIPSIDE"),
		kong.Vars{"version": "flipside " + release()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
}

func main() {
	parser := newParser(&commands{})
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	command.BindTo(ctx, (*context.Context)(nil))
	if err := command.Run(); err != nil {
		if ctx.Err() != nil {
			os.Exit(130)
		}
		fmt.Fprintln(os.Stderr, "flipside:", text.Clean(err.Error())) // it may quote a server
		os.Exit(1)
	}
}

func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
