package lesson

import (
	"context"
	"errors"
	"math/rand/v2"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/room"
)

// What a class's room needs of its class: who may sit down, whether a game may begin, and with which pairs.

// logRead is how much of the end of a pupil's log is read: some 750 games of ten pairs.
const logRead = 64 << 10

// NameIn returns the name that a player sits down by. A class's room keeps that of the seat which was held for them; whoever
// has none must be let into the class first.
func (l *Lessons) NameIn(ctx context.Context, r *room.Room, a Arrival) (string, error) {
	if r.Class == "" || r.SeatOf(a.ID) != game.None {
		return a.Name, nil
	}
	name := ""
	c, err := l.Class(ctx, r.Class)
	if err == nil {
		name, err = l.AdmitOne(ctx, c, a)
	}
	for _, keptOut := range []error{ErrNoClass, class.ErrLocked, class.ErrRemoved, class.ErrFull} {
		if errors.Is(err, keptOut) { // by a code after which every client stops
			return "", refusal.New(protocol.RoomFull, "%s", err)
		}
	}
	return name, err
}

// Open reads a class in which a game is to begin.
func (l *Lessons) Open(ctx context.Context, id string) (Class, error) {
	c, err := l.Class(ctx, id)
	if errors.Is(err, ErrNoClass) || err == nil && !c.Open(l.store.Now()) {
		err = class.ErrClosed
	}
	return c, err
}

// Histories reads whom and what some pupils have met in a class.
func (l *Lessons) Histories(ctx context.Context, id string, players []string) (map[string]class.History, error) {
	logs := map[string]*redis.Reply{}
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for _, player := range players {
			logs[player] = b.Do("GETRANGE", schema.ClassLogKey(id, player), -logRead, -1)
		}
	})
	histories := map[string]class.History{}
	for player, log := range logs {
		histories[player] = class.ReadLog(log.Text())
	}
	return histories, err
}

// Pairs returns those of a deck's pairs that some pupils should meet next. The deal shuffles them, which keeps the secret.
func Pairs(pairs []deck.Pair, cards int, histories map[string]class.History, players ...string) []deck.Pair {
	var met []class.History
	for _, player := range players {
		met = append(met, histories[player])
	}
	return class.LeastMet(pairs, cards/2, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), met...)
}
