package hub

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"flipside/game"
	"flipside/hub/internal/frame"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// inboxes hold a message while it is dealt with, so that a socket which waits for one holds no buffer.
var inboxes = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// serve runs a socket's commands, in order, until it closes.
func (s *socket) serve() {
	defer s.finish()
	defer s.flipping.Wait()
	for {
		kind, reader, err := s.conn.Reader(context.Background())
		if err != nil {
			return
		}
		inbox := inboxes.Get().(*bytes.Buffer)
		inbox.Reset()
		if _, err = inbox.ReadFrom(reader); err == nil {
			s.receive(kind, inbox)
		}
	}
}

// receive deals with one message, and gives its inbox back as soon as it is read.
func (s *socket) receive(kind websocket.MessageType, inbox *bytes.Buffer) {
	s.spoke.Store(true)
	s.flipping.Wait()
	limited := s.allowance.Message()
	card, step, isFlip := frame.ParseFlip(inbox.Bytes())
	if !isFlip || kind != websocket.MessageText || limited != nil {
		s.receiveOther(kind, inbox.Bytes(), limited)
		inboxes.Put(inbox)
		return
	}
	inboxes.Put(inbox)
	s.flip(card, step)
}

func (s *socket) receiveOther(kind websocket.MessageType, message []byte, limited error) {
	command, err := parseCommand(kind, message)
	if command.Type != protocol.TypeFlip {
		command.Card, command.Step = nil, nil
	}
	if err != nil {
		command = protocol.Command{Step: command.Step}
	}
	if err = cmp.Or(limited, err); err == nil {
		err = s.run(&command)
	}
	if err != nil {
		s.report(err, command)
	}
}

// parseCommand returns all that it could read even with an error, so that a bad flip's error can repeat its step.
func parseCommand(kind websocket.MessageType, message []byte) (protocol.Command, error) {
	var c protocol.Command
	if kind != websocket.MessageText {
		return c, refusal.New(protocol.BadMessage, "a message must be a text frame")
	}
	if err := json.Unmarshal(message, &c); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field == "step" {
			c.Step = nil
		}
		return c, refusal.New(protocol.BadMessage, "%s", refusal.DescribeJSON(err, &c))
	}
	switch c.Type {
	case protocol.TypeFlip:
		if c.Card == nil || c.Step == nil {
			return c, refusal.New(protocol.BadMessage, "a flip needs a card and a step")
		}
	case protocol.TypeReact:
		if !slices.Contains(protocol.Reactions(), c.Emoji) {
			return c, refusal.New(protocol.BadMessage, "emoji must be one of %s", strings.Join(protocol.Reactions(), " "))
		}
	case protocol.TypeBot:
		if !c.Level.Valid() {
			return c, refusal.New(protocol.BadMessage, "level must be easy, medium, hard or perfect")
		}
	case protocol.TypeJoin, protocol.TypeWatch, protocol.TypeRematch, protocol.TypeResign, protocol.TypeLeave, protocol.TypePing:
	default:
		return c, refusal.New(protocol.BadMessage, "there is no type of message %.24q", c.Type)
	}
	return c, nil
}

func (s *socket) run(c *protocol.Command) error {
	switch {
	case c.Type == protocol.TypePing:
		s.send(protocol.Pong{Type: protocol.TypePong, Now: s.hub.store.Now()})
		return nil
	case c.Type == protocol.TypeJoin || c.Type == protocol.TypeWatch:
		return refusal.New(protocol.BadMessage, "%s can only be a socket's first message", c.Type)
	case c.Type == protocol.TypeFlip:
		s.flip(*c.Card, *c.Step)
		return nil
	case s.seat == game.None:
		return room.ErrNotSeated
	}
	rec := s.room.current()
	if rec == nil {
		return store.ErrNotFound
	}
	gameID := cmp.Or(c.Game, rec.Room.GameID) // a retry mustn't reach a later game
	var err error
	switch c.Type {
	case protocol.TypeReact:
		err = s.react(c.Emoji)
	case protocol.TypeLeave:
		err = s.leave()
	case protocol.TypeResign:
		err = s.room.change(room.Resign{Actor: s.actor, GameID: gameID})
	case protocol.TypeBot:
		err = s.room.change(room.AddBot{Actor: s.actor, Level: c.Level, Bots: rec.Room.Bots()})
	case protocol.TypeRematch:
		if err = s.from.Take(limit.StoredBytes, gameSize(rec.Room)); err == nil {
			err = s.room.change(room.Rematch{Actor: s.actor, GameID: gameID})
		}
	}
	return err
}

// flip reports its own error, as it may return before there is one.
func (s *socket) flip(card, step int) {
	s.flipping.Add(1)
	done := func(err error) {
		if err != nil {
			s.report(err, protocol.Command{Type: protocol.TypeFlip, Card: new(card), Step: new(step)})
		}
		s.flipping.Done()
	}
	if s.seat == game.None {
		done(room.ErrNotSeated)
		return
	}
	s.room.launch(room.Flip{Actor: s.actor, Card: card, Step: step}, done)
	const chargeEvery, bytesEach = 64, 2
	if s.flips++; s.flips%chargeEvery == 0 { // afterwards, so that no limit ever stops a game half-way
		s.from.Charge(limit.StoredBytes, chargeEvery*bytesEach)
	}
}

// leave gives up the seat. The socket stays, as a spectator's.
func (s *socket) leave() error {
	s.leaving.Store(true)
	err := s.room.change(room.Leave{Actor: s.actor})
	if err == nil {
		s.seat = game.None
	}
	return err
}

// react passes an emoji round the room, with no commit.
func (s *socket) react(emoji string) error {
	if err := s.allowance.Reaction(); err != nil {
		return err
	}
	reaction := encode(protocol.Reaction{Type: protocol.TypeReaction, Seat: s.seat, Emoji: emoji})
	r := s.room
	r.mu.Lock()
	seated, audience := slices.Contains(r.players, s), r.audience
	if seated {
		r.broadcast(post{frame: reaction})
	}
	r.mu.Unlock()
	if !seated {
		return room.ErrNotSeated
	}
	ctx, cancel := context.WithTimeout(context.Background(), store.Timeout)
	defer cancel()
	return s.hub.store.Relay(ctx, r.code, audience, reaction)
}
