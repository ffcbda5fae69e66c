package ledger

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"flipside/game/deck"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
)

type storedDeck struct {
	Name  string      `json:"name"`
	Pairs []deck.Pair `json:"pairs"`
}

// SaveDeck stores a deck, which never changes afterwards, and returns its id.
func (l *Ledger) SaveDeck(ctx context.Context, name string, pairs []deck.Pair) (string, error) {
	id := store.NewID()
	return id, l.setDocument(ctx, store.DeckKey(id), deckFormat, storedDeck{name, pairs}, newDeckLife)
}

// Deck returns a built-in deck by its name, or a saved one by its id.
func (l *Ledger) Deck(ctx context.Context, id string) (*deck.Deck, error) {
	if d := deck.Find(id); d != nil {
		return d, nil
	}
	if !store.ValidID(id) {
		return nil, store.ErrNotFound
	}
	var d storedDeck
	if err := l.getDocument(ctx, store.DeckKey(id), deckFormat, &d); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(d.Pairs, func(p deck.Pair) bool { return p[0] == "" || p[1] == "" }) {
		return nil, record.ErrDamaged
	}
	return &deck.Deck{ID: id, Name: d.Name, Pairs: d.Pairs, Pictures: map[string]string{}}, nil
}

// KeepDecks has saved decks last a year from now.
func (l *Ledger) KeepDecks(ctx context.Context, ids []string) error {
	return l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for _, id := range ids {
			if deck.Find(id) == nil {
				p.PExpire(ctx, store.DeckKey(id), activeLife)
			}
		}
	})
}

// RemoveDeck deletes a saved deck. Rooms that use it keep the pairs on their grids.
func (l *Ledger) RemoveDeck(ctx context.Context, id string) error {
	return l.store.Remove(ctx, store.DeckKey(id))
}
