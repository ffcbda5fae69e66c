package client

import (
	"cmp"
	"context"

	"flipside/game/bot"
	"flipside/hub/protocol"
	"flipside/room"
)

// A command is sent, and sent again, until a state shows that it is settled or the server refuses it.
type command struct {
	// Command is what a refusal is matched with, and message what is sent.
	protocol.Command
	message any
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
	return c.await(ctx, &command{Command: message, message: message, settled: settled})
}

func (c *Conn) await(ctx context.Context, cmd *command) error {
	cmd.abandoned, cmd.result = ctx.Done(), make(chan error, 1)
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

// Claim puts out of the game every seat that has been offline for 30 s, which in a game of two wins it. Before
// Room.ClaimFrom it is refused with protocol.TooSoon.
func (c *Conn) Claim(ctx context.Context) error { return c.claim(ctx, false) }

// CallOff is Claim, but ends the game with no winner.
func (c *Conn) CallOff(ctx context.Context) error { return c.claim(ctx, true) }

func (c *Conn) claim(ctx context.Context, off bool) error {
	before := c.Latest()
	away := func(s State) int { return s.count(func(p *room.Player) bool { return p.Out && !p.Online }) }
	return c.do(ctx, protocol.Command{Type: protocol.TypeClaim, Game: before.Room.Game, Off: off}, func(s State) (bool, error) {
		switch {
		case s.Seq == before.Seq:
			return false, nil
		case s.Event.Kind == room.KindSync: // the answer may have been lost with a socket
			return s.Room.Ending == room.EndedByClaim || !off && away(s) > away(before), nil
		}
		return s.Event.Kind == room.KindClaim && s.Event.Seat == s.Seat, nil
	})
}

// AddBot gives a free seat of a waiting room to a bot.
func (c *Conn) AddBot(ctx context.Context, level bot.Level) error {
	return c.seatBots(ctx, protocol.Command{Type: protocol.TypeBot, Level: level})
}

// ReplaceWithBots is for between games. It gives bots every seat that is free, or has been offline for 15 s, and asks
// for a rematch. If there is no such seat it is refused with protocol.TooSoon.
func (c *Conn) ReplaceWithBots(ctx context.Context, level bot.Level) error {
	return c.seatBots(ctx, protocol.Command{Type: protocol.TypeReplace, With: room.WithBot, Level: level, Game: c.Latest().Room.Game})
}

// Reopen is for between games. It frees every seat that has been offline for 15 s, for whoever joins next, and asks for a rematch.
func (c *Conn) Reopen(ctx context.Context) error { return c.replace(ctx, room.WithGuest) }

// PlayOn is Reopen, but the next game doesn't wait for the free seats.
func (c *Conn) PlayOn(ctx context.Context) error { return c.replace(ctx, room.WithNobody) }

func (c *Conn) replace(ctx context.Context, with room.Substitute) error {
	before := c.Latest()
	return c.do(ctx, protocol.Command{Type: protocol.TypeReplace, With: with, Game: before.Room.Game}, func(s State) (bool, error) {
		gone := s.count(func(p *room.Player) bool { return !p.Online }) == 0 && s.count(func(*room.Player) bool { return true }) < len(s.Room.Players)
		done := gone && s.Room.Fewer == (with == room.WithNobody) && (s.Room.Phase == room.Waiting || s.me().Rematch)
		begun := s.Room.Game != before.Room.Game || before.Room.Phase == room.Waiting && s.Room.Phase == room.Playing
		return done || begun || s.ownDoing(room.KindReplace, before), nil
	})
}

// Keep has the room and its series last a year from its last change, or with false a week again.
func (c *Conn) Keep(ctx context.Context, kept bool) error {
	return c.do(ctx, protocol.Command{Type: protocol.TypeKeep, Off: !kept}, func(s State) (bool, error) { return s.Room.Kept == kept, nil })
}

// Choose sets the cards and the rules of the room's next game. With no deck and no grid, it sets the rules alone.
func (c *Conn) Choose(ctx context.Context, cards room.Choice) error {
	before := c.Latest()
	command := protocol.Command{Type: protocol.TypeChoose, Game: before.Room.Game, Deck: cards.Deck, Team: &cards.Team, Open: &cards.Open}
	if cards != (room.Choice{Rules: cards.Rules}) {
		command.Rows, command.Cols = new(cards.Rows), new(cards.Cols)
	}
	return c.do(ctx, command, func(s State) (bool, error) {
		coming := cmp.Or(s.Room.Next, room.Choice{Deck: s.Room.Deck, Rows: s.Room.Rows, Cols: s.Room.Cols, Rules: s.Room.Rules})
		wanted := cards
		wanted.Deck = cmp.Or(cards.Deck, coming.Deck)
		if command.Rows == nil {
			wanted.Rows, wanted.Cols = coming.Rows, coming.Cols
		}
		return coming == wanted || s.Room.Game != before.Room.Game || s.ownDoing(room.KindChoose, before), nil
	})
}

// Help sets the level of help for the person in a seat, from 0 to room.MaxHelp, and has everybody's adapt from then on.
func (c *Conn) Help(ctx context.Context, seat, level int) error {
	before := c.Latest()
	return c.help(ctx, protocol.Help{Seat: &seat, Level: &level}, func(s State) (bool, error) {
		p := s.player(room.SeatNumber(seat))
		has := s.Room.Helping && !s.Room.Open && p.ID != "" && p.Bot == "" && p.Help == level
		return has || s.ownDoing(room.KindHelp, before), nil
	})
}

// EndHelp ends all help in the room.
func (c *Conn) EndHelp(ctx context.Context) error {
	return c.help(ctx, protocol.Help{Off: true}, func(s State) (bool, error) { return !s.Room.Helping, nil })
}

func (c *Conn) help(ctx context.Context, message protocol.Help, settled func(State) (bool, error)) error {
	message.Type = protocol.TypeHelp
	return c.await(ctx, &command{Command: protocol.Command{Type: message.Type}, message: message, settled: settled})
}

// React shows the room one of protocol.Reactions.
func (c *Conn) React(ctx context.Context, emoji string) error {
	return c.do(ctx, protocol.Command{Type: protocol.TypeReact, Emoji: emoji}, func(State) (bool, error) { return false, nil })
}

func (c *Conn) seatBots(ctx context.Context, command protocol.Command) error {
	isBot := func(p *room.Player) bool { return p.Bot != "" }
	before := c.Latest()
	return c.do(ctx, command, func(s State) (bool, error) {
		return s.count(isBot) > before.count(isBot) || command.Game != "" && s.Room.Game != command.Game, nil
	})
}

// ownDoing reports whether a state is another than before, and comes of such an event of this seat's.
func (s State) ownDoing(kind room.Kind, before State) bool {
	return s.Seq != before.Seq && s.Event.Kind == kind && s.Event.Seat == s.Seat
}

func (s State) count(is func(*room.Player) bool) (n int) {
	for _, p := range s.Room.Players {
		if p != nil && is(p) {
			n++
		}
	}
	return n
}

func (s State) me() room.Player { return s.player(s.Seat) }

// player returns who sits in a seat, or nobody.
func (s State) player(seat room.SeatNumber) room.Player {
	if seat < 0 || int(seat) >= len(s.Room.Players) || s.Room.Players[seat] == nil {
		return room.Player{}
	}
	return *s.Room.Players[seat]
}
