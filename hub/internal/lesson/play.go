package lesson

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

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

// NameIn returns the name that a player sits down by, in a room that has just followed its class. It keeps that of the seat
// which was held for them; whoever has none must be let into the class first.
func (l *Lessons) NameIn(ctx context.Context, c Class, r *room.Room, a Arrival) (name string, err error) {
	switch {
	case r.SeatOf(a.ID) != game.None:
		return a.Name, nil
	case c.Revision.Class == "":
		err = ErrNoClass
	default:
		name, err = l.AdmitOne(ctx, c, a)
	}
	for _, keptOut := range []error{ErrNoClass, class.ErrLocked, class.ErrRemoved, class.ErrFull} {
		if errors.Is(err, keptOut) { // by a code after which every client stops
			return "", refusal.New(protocol.RoomFull, "%s", err)
		}
	}
	return name, err
}

// Open has a room follow its class, as Follow does, and returns an error unless the class lets a game begin.
func (l *Lessons) Open(ctx context.Context, r *room.Room) (Class, error) {
	c, _, err := l.Follow(ctx, r)
	if err == nil && !c.Open(l.store.Now()) {
		err = class.ErrClosed
	}
	return c, err
}

// Histories reads whom and what some players have met in a class. For a merged pupil, that is on any of their devices.
func (l *Lessons) Histories(ctx context.Context, c Class, players []string) (map[string]class.History, error) {
	same := map[string][]string{}
	var all []string
	for _, player := range players {
		others := slices.DeleteFunc(c.Players(player), func(other string) bool { return other == player })
		same[player] = append(others, player) // their own log has the last word
		all = append(all, same[player]...)
	}
	logs, err := l.logs(ctx, c.ID, all)
	histories := map[string]class.History{}
	for player, own := range same {
		var log strings.Builder
		for _, one := range own {
			log.WriteString(logs[one].Text())
		}
		histories[player] = class.ReadLog(log.String())
	}
	return histories, err
}

func (l *Lessons) logs(ctx context.Context, id string, players []string) (map[string]*redis.Reply, error) {
	logs := map[string]*redis.Reply{}
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for _, player := range players {
			logs[player] = b.Do("GETRANGE", schema.ClassLogKey(id, player), -logRead, -1)
		}
	})
	return logs, err
}

// Deal returns the settings and the pairs of some pupils' next game, on the class's deck as it is now. The room shuffles them, which
// keeps the secret.
func (c Class) Deal(d *deck.Deck, histories map[string]class.History, players ...string) (room.Settings, []deck.Pair) {
	var met []class.History
	for _, player := range players {
		met = append(met, histories[player])
	}
	settings, pairs := c.Class.Deal(d, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), met...)
	settings.Queue = schema.ClassQueue(c.ID)
	return settings, pairs
}
