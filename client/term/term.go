// Package term is flipside in a terminal: a full-screen game, and a line mode for pipes and screen readers. Both play
// offline or on a server.
//
// Whatever a server sends goes through package text before it is printed, so no name can carry an escape sequence.
package term

import (
	"context"
	"io"
	"time"

	"flipside/client"
	"flipside/game/bot"
	"flipside/hub/protocol"
)

// botOfferAfter is how long a quick match waits for a person before it offers a bot.
const botOfferAfter = 10 * time.Second

// A Terminal is where a game is played.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	// Plain selects line mode.
	Plain bool
}

// A table is a room as the terminal uses it: on a server, or in this process.
type table interface {
	Next(ctx context.Context) (client.State, error)
	Latest() client.State
	Flip(ctx context.Context, card, step int) error
	Rematch(ctx context.Context) error
	Resign(ctx context.Context) error
	AddBot(ctx context.Context, level bot.Level) error
	ReplaceWithBots(ctx context.Context, level bot.Level) error
	Claim(ctx context.Context) error
	CallOff(ctx context.Context) error
	Help(ctx context.Context, seat, level int) error
	EndHelp(ctx context.Context) error
	Review(ctx context.Context, game string) (protocol.Review, error)
	// Invite returns the link that brings somebody to a room, if there is one.
	Invite(code string) string
	// Reconnecting reports whether the connection has been in trouble for over a second.
	Reconnecting() bool
}

func (t Terminal) play(ctx context.Context, at table) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if t.Plain {
		return playLines(ctx, at, t.In, t.Out)
	}
	return playScreen(ctx, at, t.In, t.Out)
}
