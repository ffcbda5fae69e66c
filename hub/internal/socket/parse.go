package socket

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/coder/websocket"

	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/room"
)

// A message is what a client has sent. Of a help, Command has only the type.
type message struct {
	protocol.Command
	help protocol.Help
}

// parse returns all that it could read even with an error, so that a bad flip's error can repeat its step.
func parse(kind websocket.MessageType, data []byte) (m message, err error) {
	if kind != websocket.MessageText {
		return m, refusal.New(protocol.BadMessage, "a message must be a text frame")
	}
	if m.Command, err = parseCommand(data); m.Type == protocol.TypeHelp {
		m.help, err = parseHelp(data)
	}
	return m, err
}

func parseHelp(data []byte) (h protocol.Help, err error) {
	if err := json.Unmarshal(data, &h); err != nil {
		return h, refusal.New(protocol.BadMessage, "%s", refusal.DescribeJSON(err, &h))
	}
	if !h.Off && (h.Seat == nil || h.Level == nil) {
		return h, room.ErrBadHelp
	}
	return h, nil
}

func parseCommand(data []byte) (c protocol.Command, err error) {
	if err := json.Unmarshal(data, &c); err != nil {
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
	case protocol.TypeBot, protocol.TypeReplace:
		if c.Type == protocol.TypeReplace && !slices.Contains([]room.Substitute{room.WithGuest, room.WithBot, room.WithNobody}, c.With) {
			return c, refusal.New(protocol.BadMessage, "with must be guest, bot or nobody")
		}
		if (c.Type == protocol.TypeBot || c.With == room.WithBot) && !c.Level.Valid() {
			return c, refusal.New(protocol.BadMessage, "level must be easy, medium, hard or perfect")
		}
	case protocol.TypeJoin, protocol.TypeWatch, protocol.TypeRematch, protocol.TypeResign, protocol.TypeLeave, protocol.TypeClaim, protocol.TypePing,
		protocol.TypeKeep, protocol.TypeChoose:
	default:
		return c, refusal.New(protocol.BadMessage, "there is no type of message %.24q", c.Type)
	}
	return c, nil
}
