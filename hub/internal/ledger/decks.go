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
	// Maker is a player's id. Decks from before there were makers have none.
	Maker string `json:"maker,omitempty"`
}

// SaveDeck stores a deck, which never changes afterwards, and lists it as its maker's. It returns its id.
func (l *Ledger) SaveDeck(ctx context.Context, maker, name string, pairs []deck.Pair) (string, error) {
	id := store.NewID()
	if err := l.checkRoomToList(ctx, maker); err != nil {
		return "", err
	}
	if err := l.setDocument(ctx, store.DeckKey(id), deckFormat, storedDeck{name, pairs, maker}, activeLife); err != nil {
		return "", err
	}
	return id, l.list(ctx, maker, deckEntry+id, Thing{Name: name, Pairs: len(pairs), Playable: fewerPlayable(pairs), Made: l.store.Now(), Own: true})
}

// AdoptDeck lists a deck that has no maker, for a player who says that it is theirs. As anybody could say so, that keeps
// the deck and gives no rights over it.
func (l *Ledger) AdoptDeck(ctx context.Context, player, id string) error {
	d, err := l.storedDeck(ctx, id)
	if err != nil || d.Maker != "" {
		return err
	}
	if err := l.checkRoomToList(ctx, player); err != nil {
		return err
	}
	if err := l.KeepDecks(ctx, []string{id}); err != nil {
		return err
	}
	return l.list(ctx, player, deckEntry+id, Thing{Name: d.Name, Pairs: len(d.Pairs)})
}

func (l *Ledger) storedDeck(ctx context.Context, id string) (d storedDeck, err error) {
	if !store.ValidID(id) {
		return d, store.ErrNotFound
	}
	err = l.getDocument(ctx, store.DeckKey(id), deckFormat, &d)
	return d, err
}

// Deck returns a built-in deck by its name, or a saved one by its id.
func (l *Ledger) Deck(ctx context.Context, id string) (*deck.Deck, error) {
	if d := deck.Find(id); d != nil {
		return d, nil
	}
	d, err := l.storedDeck(ctx, id)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(d.Pairs, func(p deck.Pair) bool { return p[0] == "" || p[1] == "" }) {
		return nil, record.ErrDamaged
	}
	return &deck.Deck{ID: id, Name: d.Name, Pairs: d.Pairs, Pictures: map[string]string{}, Playable: fewerPlayable(d.Pairs)}, nil
}

// fewerPlayable returns the most pairs that a game can have, or 0 if that is all of them.
func fewerPlayable(pairs []deck.Pair) int {
	if n := deck.Playable(pairs); n < len(pairs) {
		return n
	}
	return 0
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
