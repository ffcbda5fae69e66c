package socket

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// hello reads the first message, and has the socket welcomed to its room.
func (s *socket) hello(code string) error {
	silent := time.AfterFunc(helloWait, func() { s.Fail(refusal.New(protocol.BadMessage, "no join or watch came within %s", helloWait)) })
	kind, message, err := s.conn.Read(context.Background())
	if !silent.Stop() || err != nil {
		return nil //nolint:nilerr // the socket is closing, and serve will find that
	}
	command, err := parse(kind, message)
	if err != nil {
		return err
	}
	if command.Type != protocol.TypeJoin && command.Type != protocol.TypeWatch {
		return refusal.New(protocol.BadMessage, "the first message must be join or watch")
	}
	if err := s.from.Check(limit.WrongCodes); err != nil {
		return err
	}
	err = s.enter(code, command.Command)
	s.wantsHealth.Store(err == nil && command.Health)
	if errors.Is(err, store.ErrNotFound) {
		s.from.Charge(limit.WrongCodes, 1)
	}
	return err
}

func (s *socket) enter(code string, command protocol.Command) error {
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	member, err := s.all.Rooms.Enter(ctx, code, s, command.Watchers)
	if err != nil {
		return err
	}
	s.member.Store(member)
	var class lesson.Class
	if r, _ := member.Room(); r != nil && r.Class != "" {
		class, _, err = s.all.Lessons.Follow(ctx, r)
	}
	if err != nil {
		return err
	}
	if command.Type == protocol.TypeWatch {
		return member.Watch()
	}
	s.token.Store(new(command.Token)) // first, so that WatchTokens sees any end that this check doesn't
	player, err := s.all.Upkeep.Authenticate(ctx, command.Token)
	if err != nil {
		return err
	}
	r, _ := member.Room()
	if r != nil && r.Class != "" {
		player.Name, err = s.all.Lessons.NameIn(ctx, class, r, lesson.Arrival{Player: player, From: s.from})
	}
	if r != nil && err == nil { // first, so that no room has a name that its player's list doesn't lead to
		err = s.all.Ledger.NoteRoom(ctx, player.ID, r.Code, r.Kept)
	}
	if err != nil {
		return err
	}
	if r != nil && r.Class != "" {
		s.from = s.from.AddPupil(player.ID) // their class may have let them in on another node
	}
	if command.Client == 0 {
		command.Client = 1 + rand.Uint32N(math.MaxUint32)
	}
	s.actor = room.Actor{Player: player.ID, Conn: room.NewConn(command.Client, command.Attempt)}
	return member.Join(ctx, room.Join{Actor: s.actor, Name: player.Name, Wait: command.Wait}, class.Assignment())
}
