package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/game/deck"
	"flipside/hub/internal/record"
)

type storedDeck struct {
	Name  string      `json:"name"`
	Pairs []deck.Pair `json:"pairs"`
}

// SaveDeck stores a deck, which never changes afterwards, and returns its id.
func (s *Store) SaveDeck(ctx context.Context, name string, pairs []deck.Pair) (string, error) {
	id := newID()
	return id, s.setDocument(ctx, deckKey(id), storedDeck{name, pairs}, newDeckLife)
}

// Deck reads a saved deck.
func (s *Store) Deck(ctx context.Context, id string) (*deck.Deck, error) {
	if !validID(id) {
		return nil, ErrNotFound
	}
	var d storedDeck
	if err := s.getDocument(ctx, deckKey(id), &d); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(d.Pairs, func(p deck.Pair) bool { return p[0] == "" || p[1] == "" }) {
		return nil, record.ErrDamaged
	}
	return &deck.Deck{ID: id, Name: d.Name, Pairs: d.Pairs, Pictures: map[string]string{}}, nil
}

// RemoveDeck deletes a saved deck. Rooms that use it keep the pairs on their grids.
func (s *Store) RemoveDeck(ctx context.Context, id string) error { return s.remove(ctx, deckKey(id)) }

// A document is the format's byte followed by JSON. Decks and classes are written once and seldom read.
func (s *Store) setDocument(ctx context.Context, key string, value any, life time.Duration) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.client.Set(ctx, key, append([]byte{format}, body...), life).Err()
}

func (s *Store) getDocument(ctx context.Context, key string, value any) error {
	data, err := s.client.Get(ctx, key).Bytes()
	switch {
	case errors.Is(err, redis.Nil):
		return ErrNotFound
	case err != nil:
		return err
	case len(data) > 0 && data[0] > format:
		return record.ErrNewer
	case len(data) == 0 || json.Unmarshal(data[1:], value) != nil:
		return record.ErrDamaged
	}
	return nil
}
