package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"

	xterm "golang.org/x/term"

	"flipside/client/term"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/game/deck/list"
	"flipside/room"
)

type playCommand struct {
	Code       string `arg:"" optional:"" help:"A room's code, or an invite link."`
	Server     string `placeholder:"URL" help:"Play on this server. Without a code, resume your game or find a match."`
	Name       string `help:"What others call you on a server."`
	Passphrase string `placeholder:"TEXT" help:"The server's, if it has one. A guest with a code needs none."`
	Friend     bool   `help:"Open a room on the server, and print its invite link."`
	Plain      bool   `help:"Line mode, for pipes and screen readers: the grid as text, and one card a line."`

	Rows *int    `help:"Rows of the grid, from 2 to 10 (default 4)."`
	Cols *int    `help:"Columns of the grid, from 2 to 10 (default 5)."`
	Bot  string  `placeholder:"LEVEL" help:"Play against a bot: easy, medium, hard or perfect."`
	Seed *uint64 `help:"Repeat an offline deal."`

	Together bool `help:"Take turns against the board, so that everybody wins."`
	FaceUp   bool `help:"Lay the cards face up: the task is to know what belongs together."`

	Deck      string `default:"animals" placeholder:"NAME|FILE" help:"animals, food, colours, shapes, travel, sports, a file with your own list, or a saved deck's id."`
	Heading   *bool  `negatable:"" help:"Whether the list's first line is a heading. By default it is guessed."`
	Separator string `placeholder:"NAME" help:"What stands between the list's sides: tab, semicolon, comma, equals, dash, arrow, colon, pipe, brackets, spaces, space or none; lines, for each two a pair; words, for each a pair of twins; or any other text."`
	Columns   string `placeholder:"1,3" help:"The list's columns to use. One alone makes twins."`
	Sheet     string `placeholder:"NAME" help:"The workbook's sheet to use."`
	Encoding  string `placeholder:"NAME" help:"The list's encoding, such as windows-1250. By default it is UTF-8, or failing that Windows-1252."`
}

func (*playCommand) Help() string {
	return `Examples:

	flipside play --bot hard --rows 6 --cols 6
	flipside play --deck spanish.csv
	flipside play --server https://example.org --friend
	flipside play https://example.org/r/K7QX2M`
}

func (c *playCommand) Run(ctx context.Context) error {
	options := room.Options{Rows: c.Rows, Cols: c.Cols, Deck: c.Deck, Team: c.Together, Open: c.FaceUp}
	if level := bot.Level(strings.ToLower(c.Bot)); level.Valid() {
		options.Bots = []bot.Level{level}
	} else if c.Bot != "" {
		return fmt.Errorf("--bot must be easy, medium, hard or perfect, not %q", c.Bot)
	}
	online := c.Server != "" || c.Code != ""
	d, err := c.deck(ctx)
	if err != nil && (!online || !errors.Is(err, fs.ErrNotExist)) { // a server may know it as an id
		return err
	}
	switch {
	case online && c.Seed != nil:
		return errors.New("--seed repeats an offline deal; a server deals its own")
	case online:
		o := term.Online{Server: c.Server, Code: c.Code, Name: c.Name, Passphrase: c.Passphrase, Options: options}
		if d != nil && d.ID == "" {
			o.Deck = d
		}
		o.Open = c.Friend || c.Bot != "" || c.Rows != nil || c.Cols != nil || o.Deck != nil || c.Together || c.FaceUp
		return terminal(c.Plain).PlayOnline(ctx, o)
	case c.Friend:
		return errors.New("--friend needs a server: give --server URL")
	case c.Seed == nil:
		c.Seed = new(rand.Uint64())
	}
	return terminal(c.Plain).PlayOffline(ctx, options, d, *c.Seed)
}

// deck returns the built-in deck of that name, or reads the file and prints its notes.
func (c *playCommand) deck(ctx context.Context) (*deck.Deck, error) {
	if d := deck.Find(c.Deck); d != nil {
		return d, nil
	}
	file, err := os.Open(c.Deck)
	if err != nil {
		return nil, fmt.Errorf("--deck is neither a built-in deck nor a file that can be read: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, list.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	read, err := list.Read(data, list.Options{Heading: c.Heading, Separator: c.Separator, Columns: c.Columns, Sheet: c.Sheet, Encoding: c.Encoding})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Deck, err)
	}
	for _, note := range read.Notes {
		fmt.Fprintln(os.Stderr, note)
	}
	if len(read.Notes) > 0 && !terminal(c.Plain).Plain { // the full screen would cover them at once
		err = awaitEnter(ctx)
	}
	return &deck.Deck{Name: read.Title, Pairs: read.Pairs}, err
}

func awaitEnter(ctx context.Context) error {
	fmt.Fprint(os.Stderr, "Press Enter to play, or Ctrl-C to stop. ")
	entered := make(chan error, 1)
	go func() { // if ctx ends first, this ends with the process
		_, err := bufio.NewReader(os.Stdin).ReadString('\n')
		entered <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-entered:
		if err != nil {
			return errors.New("the input ended before the game began")
		}
		return nil
	}
}

func terminal(plain bool) term.Terminal {
	whole := xterm.IsTerminal(int(os.Stdin.Fd())) && xterm.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb"
	return term.Terminal{In: os.Stdin, Out: os.Stdout, Plain: plain || !whole}
}
