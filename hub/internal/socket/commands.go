package socket

import (
	"bytes"
	"cmp"
	"context"
	"sync"

	"github.com/coder/websocket"

	"flipside/hub/internal/frame"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// inboxes hold a message while it is read, so that a socket which waits for one holds no buffer.
var inboxes = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// asked is what a socket remembers of the command that is with Redis.
type asked struct {
	kind       string
	card, step int
	// deal is the game that it may start.
	deal *live.Deal
	// assignment ties that to its class, if it has one.
	assignment *store.Assignment
}

// serve runs a socket's commands, in order, until it closes.
func (s *socket) serve() {
	defer s.busy.Wait()
	for {
		kind, reader, err := s.conn.Reader(context.Background())
		if err != nil {
			return
		}
		inbox := inboxes.Get().(*bytes.Buffer)
		inbox.Reset()
		if _, err := inbox.ReadFrom(reader); err == nil {
			s.receive(kind, inbox.Bytes())
		}
		inboxes.Put(inbox)
	}
}

// receive deals with one message.
func (s *socket) receive(kind websocket.MessageType, message []byte) {
	s.spoke.Store(true)
	s.busy.Wait()
	if s.ended.Load() {
		return
	}
	limited := s.allowance.Message()
	if card, step, ok := frame.ParseFlip(message); ok && kind == websocket.MessageText && limited == nil && s.all.trusting() {
		s.flip(card, step)
	} else {
		s.receiveOther(kind, message, limited)
	}
}

// receiveOther is a function of its own so that a flip doesn't carry its large frame. With that, a socket's stack
// outgrows 4 KB, which costs a fifth more memory.
func (s *socket) receiveOther(kind websocket.MessageType, message []byte, limited error) {
	command, err := parse(kind, message)
	if command.Type != protocol.TypeFlip {
		command.Card, command.Step = nil, nil
	}
	if err != nil {
		command.Command = protocol.Command{Step: command.Step}
	}
	err = cmp.Or(limited, err)
	if err == nil {
		err = s.run(&command)
	}
	if err != nil {
		s.report(err, command.Command)
	}
}

// run starts a well-formed command. An error is for one that it could refuse at once.
func (s *socket) run(c *message) error {
	switch c.Type {
	case protocol.TypePing:
		s.Send(frame.Encode(protocol.Pong{Type: protocol.TypePong, Now: s.all.Now()}))
		return nil
	case protocol.TypeJoin, protocol.TypeWatch:
		return refusal.New(protocol.BadMessage, "%s can only be a socket's first message", c.Type)
	}
	if err := s.vouch(); err != nil {
		return err
	}
	if c.Type == protocol.TypeFlip {
		s.flip(*c.Card, *c.Step)
		return nil
	}
	member := s.member.Load()
	if member == nil {
		return room.ErrNotSeated
	}
	r, seated := member.Room()
	if !seated {
		return room.ErrNotSeated
	}
	gameID, what := cmp.Or(c.Game, r.GameID), asked{kind: c.Type} // a retry mustn't reach a later game
	switch c.Type {
	case protocol.TypeReact:
		return s.react(member, c.Emoji)
	case protocol.TypeLeave:
		if c.Together {
			s.do(what, room.LeaveTogether{Actor: s.actor})
		} else {
			s.do(what, room.Leave{Actor: s.actor})
		}
	case protocol.TypeClaim:
		s.do(what, room.Claim{Actor: s.actor, GameID: gameID, Off: c.Off})
	case protocol.TypeResign:
		s.do(what, room.Resign{Actor: s.actor, GameID: gameID})
	case protocol.TypeBot:
		add := room.AddBot{Actor: s.actor, Level: c.Level, Bots: r.Bots()}
		if r.Class != "" && r.Phase == room.Waiting { // the class may have changed its cards since they were dealt
			return s.doWithDeal(what, r, add)
		}
		s.do(what, add)
	case protocol.TypeRematch:
		return s.doWithDeal(what, r, room.Rematch{Actor: s.actor, GameID: gameID})
	case protocol.TypeReplace:
		return s.doWithDeal(what, r, room.Replace{Actor: s.actor, GameID: gameID, With: c.With, Level: c.Level})
	case protocol.TypeKeep:
		return s.keep(what, r, c.Off)
	case protocol.TypeChoose:
		return s.choose(what, r, &c.Command)
	case protocol.TypeHelp:
		s.do(what, room.Help{Actor: s.actor, Seat: valueOr(c.help.Seat, 0), Level: valueOr(c.help.Level, 0), Off: c.help.Off})
	}
	return nil
}

func valueOr[T any](given *T, otherwise T) T { return *cmp.Or(given, &otherwise) }

func (s *socket) flip(card, step int) {
	s.do(asked{kind: protocol.TypeFlip, card: card, step: step}, room.Flip{Actor: s.actor, Card: card, Step: step})
}

// do hands a command to the room, and returns without waiting for Redis.
func (s *socket) do(what asked, command room.Command) {
	s.asked = what
	s.busy.Add(1)
	if member := s.member.Load(); member != nil {
		member.Do(live.Change{Command: command, Deal: what.deal, Assignment: what.assignment}, s.answer)
	} else { // its first frame failed, and it is closing
		s.answered(nil, room.ErrNotSeated)
	}
}

// answered takes the outcome of do. A success needs no answer of its own: the whole room is sent the state.
// What it stored is charged afterwards, so that no limit ever stops a game half-way.
func (s *socket) answered(rec *record.Record, err error) {
	defer s.busy.Done()
	const chargeEvery, bytesEach = 64, 2
	switch what := s.asked; {
	case err != nil && what.kind == protocol.TypeFlip:
		s.report(err, protocol.Command{Type: what.kind, Card: new(what.card), Step: new(what.step)})
	case err != nil:
		s.report(err, protocol.Command{Type: what.kind})
	case what.kind == protocol.TypeFlip:
		s.flips++
		if s.flips%chargeEvery == 0 {
			s.from.Charge(limit.StoredBytes, chargeEvery*bytesEach)
		}
	case what.deal != nil && what.deal.GameID == rec.Room.GameID: // of all who asked, only the last pays
		s.from.Charge(limit.StoredBytes, record.GameSize(rec.Room.Settings, rec.Room.Game.Pairs()))
	}
}

func (s *socket) react(member *live.Member, emoji string) error {
	if err := s.allowance.Reaction(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	return member.React(ctx, emoji)
}
