package client

import (
	"context"
	"slices"

	"flipside/game/bot"
	"flipside/hub/protocol"
	"flipside/room"
)

// A command is sent, and sent again, until a state shows that it is settled or the server refuses it.
type command struct {
	protocol.Command
	// settled reports whether a state answers the command, and with what.
	settled func(State) (bool, error)
	// abandoned is closed if the caller stops waiting.
	abandoned <-chan struct{}
	result    chan error
}

func (c *command) refusedBy(e *protocol.Error) bool {
	same := func(a, b *int) bool { return a == b || a != nil && b != nil && *a == *b }
	return same(e.Step, c.Step) && (e.Command == "" || e.Command == c.Type && same(e.Card, c.Card))
}

func (c *Conn) do(ctx context.Context, message protocol.Command, settled func(State) (bool, error)) error {
	cmd := &command{message, settled, ctx.Done(), make(chan error, 1)}
	for commands := c.commands; ; {
		select {
		case commands <- cmd:
			commands = nil
		case err := <-cmd.result:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-c.stopped:
			return context.Cause(c.ended)
		}
	}
}

// Flip turns a card over. Step is Room.Step of the state on which the card was chosen; it is what lets the flip be
// resent without ever counting twice. Flip returns once the room has taken that step. If the connection dropped just
// then, that may have been by a timeout: the states tell.
func (c *Conn) Flip(ctx context.Context, card, step int) error {
	stale := &protocol.Error{Code: protocol.StaleStep, Message: room.ErrStaleStep.Error(), Step: &step}
	late := c.Latest().Room.Step > step
	return c.do(ctx, protocol.Command{Type: protocol.TypeFlip, Card: &card, Step: &step}, func(s State) (bool, error) {
		switch {
		case s.Room.Step <= step:
			return false, nil
		case late || s.Event.Kind != room.KindSync && (s.Event.Kind == room.KindTimeout || s.Event.Seat != s.Seat):
			return true, stale
		}
		return true, nil
	})
}

// Rematch asks for another game. It returns once the room knows; the game starts when every player has asked.
func (c *Conn) Rematch(ctx context.Context) error {
	game := c.Latest().Room.Game
	return c.do(ctx, protocol.Command{Type: protocol.TypeRematch, Game: game}, func(s State) (bool, error) {
		return s.Room.Game != game || s.me().Rematch, nil
	})
}

// Resign gives up this game, and keeps the seat.
func (c *Conn) Resign(ctx context.Context) error {
	game := c.Latest().Room.Game
	return c.do(ctx, protocol.Command{Type: protocol.TypeResign, Game: game}, func(s State) (bool, error) {
		return s.me().Out, nil
	})
}

// Leave gives up the seat, resigning first if need be. The Conn goes on as a spectator's.
func (c *Conn) Leave(ctx context.Context) error {
	return c.do(ctx, protocol.Command{Type: protocol.TypeLeave}, func(s State) (bool, error) {
		return s.Seat == room.NoSeat, nil
	})
}

// AddBot gives a free seat of a waiting room to a bot.
func (c *Conn) AddBot(ctx context.Context, level bot.Level) error {
	bots := func(s State) int {
		return len(slices.DeleteFunc(slices.Clone(s.Room.Players), func(p *room.Player) bool { return p == nil || p.Bot == "" }))
	}
	before := bots(c.Latest())
	return c.do(ctx, protocol.Command{Type: protocol.TypeBot, Level: level}, func(s State) (bool, error) {
		return bots(s) > before, nil
	})
}

// me returns the seat's player, or nobody.
func (s State) me() room.Player {
	if s.Seat < 0 || int(s.Seat) >= len(s.Room.Players) || s.Room.Players[s.Seat] == nil {
		return room.Player{}
	}
	return *s.Room.Players[s.Seat]
}
