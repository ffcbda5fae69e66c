package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	xterm "golang.org/x/term"

	"flipside/client/load"
)

type benchCommand struct {
	Server     string        `required:"" placeholder:"URL" help:"The server to load. It should be yours."`
	Rooms      int           `default:"50" help:"Rooms, each of two players."`
	Spectators int           `default:"0" help:"Spectators in each room."`
	Pace       time.Duration `default:"1s" help:"The mean time that a player takes over a flip; 0 is as fast as answers come."`
	Duration   time.Duration `default:"10s" help:"How long to play."`
	JSON       bool          `help:"Print the result as JSON."`
}

func (*benchCommand) Help() string {
	return `Example:

	flipside bench --server http://localhost:8080 --rooms 500 --pace 0`
}

func (c *benchCommand) Run(ctx context.Context) error {
	if c.Rooms < 1 || c.Spectators < 0 || c.Pace < 0 || c.Duration <= 0 {
		return errors.New("--rooms and --duration must be above 0, and --spectators and --pace can't be negative")
	}
	if !strings.Contains(c.Server, "://") {
		c.Server = "http://" + c.Server
	}
	format, end := "%s\n", ""
	if xterm.IsTerminal(int(os.Stderr.Fd())) {
		format, end = "\r%s\x1b[K", "\r\x1b[K"
	}
	report, err := load.Run(ctx, load.Options{
		Server: c.Server, Rooms: c.Rooms, Spectators: c.Spectators, Pace: c.Pace, Duration: c.Duration,
		Progress: func(r load.Report) {
			line := fmt.Sprintf("%3.0f s  %d sockets  %.0f flips/s  p99 %.1f ms  %d games", r.Seconds, r.Sockets, r.FlipsPerSecond, r.P99, r.Games)
			fmt.Fprintf(os.Stderr, format, line)
		},
	})
	fmt.Fprint(os.Stderr, end)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else {
		_, err = fmt.Print(report)
	}
	if report.Illegal > 0 {
		return errors.New("the server broke the rules of the game")
	}
	return err
}
