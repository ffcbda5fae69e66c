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
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Run a node: the pages, the API and the sockets. This is the default."`
	Play    playCommand    `cmd:"" help:"Play in the terminal, offline or on a server."`
	Watch   watchCommand   `cmd:"" help:"Spectate a room in the terminal."`
	Bench   benchCommand   `cmd:"" help:"Load a server with simulated matches, and measure it."`
	Backup  backupCommand  `cmd:"" help:"Copy the data folder to one file, even while its node runs."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the data folder of a node that is stopped, or in an empty Redis."`
	Find    findCommand    `cmd:"" help:"List the players, decks and classes whose name holds some text."`
	Show    showCommand    `cmd:"" help:"Print all that is stored about what a link leads to, as JSON."`
	Remove  removeCommand  `cmd:"" help:"Delete what a link leads to: a player, a deck, a picture, a class, a room or a game."`
	Health  healthCommand  `cmd:"" help:"Exit with 0 if the node on this machine is ready."`

	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

const description = `The matching game: turn two cards, keep the pair.

Examples:

	flipside                                   serve the game at http://localhost:8080
	flipside backup flipside.tar.gz            copy all that it keeps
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

	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	command.BindTo(ctx, (*context.Context)(nil))
	if err := command.Run(); err != nil {
		name := command.Selected().Name
		stopped := ctx.Err() != nil && name != "serve"         // for a node a signal is the usual end, and no excuse
		if !stopped || name == "backup" || name == "restore" { // which say how they have left things
			fmt.Fprintln(os.Stderr, "flipside:", text.Clean(blameUnit(err).Error())) // it may quote a server
		}
		if stopped {
			os.Exit(130)
		}
		os.Exit(1)
	}
}

// stopSignals leaves out a hang-up that nohup has had ignored: asking for it would undo that.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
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
