package socket

import (
	"context"
	"errors"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// What a class's room needs of its class.

// openClass reads a class in which a game is to begin.
func (s *socket) openClass(id string) (ledger.Class, error) {
	ctx, cancel := context.WithTimeout(context.Background(), store.Timeout)
	defer cancel()
	c, err := s.all.Lessons.Class(ctx, id)
	if errors.Is(err, ledger.ErrNoClass) || err == nil && !c.Open(s.all.Now()) {
		err = class.ErrClosed
	}
	return c, err
}

// fetchClassDeck returns a class's deck, with only the pairs that a room's pupils should meet next.
func (s *socket) fetchClassDeck(c ledger.Class, r *room.Room) (*deck.Deck, error) {
	d, err := s.fetchDeck(c.Deck)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), store.Timeout)
	defer cancel()
	histories, err := s.all.Ledger.Histories(ctx, c.ID, r.Named())
	return &deck.Deck{ID: d.ID, Pairs: lesson.Pairs(d.Pairs, r.Rows*r.Cols, histories, r.Named()...)}, err
}

// nameIn returns the name that a player sits down by. A class's room keeps that of the seat which was held for them; whoever
// has none must be let into the class first.
func (s *socket) nameIn(ctx context.Context, r *room.Room, player ledger.Player) (string, error) {
	if r.Class == "" || r.SeatOf(player.ID) != game.None {
		return player.Name, nil
	}
	name := ""
	c, err := s.all.Lessons.Class(ctx, r.Class)
	if err == nil {
		name, err = s.all.Lessons.AdmitOne(ctx, c, lesson.Arrival{Player: player, From: s.from})
	}
	for _, keptOut := range []error{ledger.ErrNoClass, class.ErrLocked, class.ErrRemoved, class.ErrFull} {
		if errors.Is(err, keptOut) { // by a code after which every client stops
			return "", refusal.New(protocol.RoomFull, "%s", err)
		}
	}
	return name, err
}
