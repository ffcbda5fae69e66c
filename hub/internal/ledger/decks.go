package ledger

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"flipside/game/deck"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
)

type storedDeck struct {
	Name  string      `json:"name"`
	Pairs []deck.Pair `json:"pairs"`
	// Maker is a player's id. Decks from before there were makers have none.
	Maker string `json:"maker,omitempty"`
	deck.Looks
}

// SaveDeck stores a deck, which never changes afterwards, and lists it as its maker's. It returns its id, which is new unless
// it has one: then saving it again finishes what may have been cut short. If it replaces another, which must be theirs, it takes
// that one's place.
func (l *Ledger) SaveDeck(ctx context.Context, maker string, d *deck.Deck, replaces string) (id string, err error) {
	return l.saveDeck(ctx, maker, d, replaces, false)
}

// SaveDeckIfLatest is SaveDeck, or returns ErrDeckChanged if the deck that it replaces has been replaced already.
func (l *Ledger) SaveDeckIfLatest(ctx context.Context, maker string, d *deck.Deck, replaces string) (id string, err error) {
	return l.saveDeck(ctx, maker, d, replaces, true)
}

func (l *Ledger) saveDeck(ctx context.Context, maker string, d *deck.Deck, replaces string, ifLatest bool) (id string, err error) {
	id = cmp.Or(d.ID, schema.NewID())
	var earlier []string
	if replaces == "" {
		err = l.CheckRoomToList(ctx, maker)
	} else {
		earlier, err = l.versionsToEdit(ctx, replaces, id)
	}
	if err == nil && ifLatest && earlier[len(earlier)-1] != replaces {
		err = ErrDeckChanged
	}
	if err != nil {
		return "", err
	}
	document, err := encodeDocument(deckFormat, storedDeck{d.Name, d.Pairs, maker, d.Looks})
	if err != nil {
		return "", err
	}
	listing := Listing{Name: d.Name, Pairs: len(d.Pairs), Playable: fewerPlayable(d.Pairs), Made: l.store.Now(), Own: true}
	return id, l.store.KeepLarge(ctx, len(document), func(ctx context.Context) error {
		if err := l.store.Do(ctx, "SET", schema.DeckKey(id), document, "PX", activeLife).Err; err != nil {
			return err
		}
		if err := l.usePictures(ctx, id, d.Images, forGood); err != nil { // only now, as a use by a deck that isn't there doesn't count
			_ = l.store.Remove(ctx, schema.DeckKey(id)) // nobody knows its id, and it expires
			return err
		}
		if err := l.list(ctx, maker, deckEntry+id, listing, false); err != nil || replaces == "" {
			return err
		}
		return l.replace(ctx, maker, earlier, id, ifLatest)
	})
}

// MakerOf returns who made a deck, or "" if nobody is known to have.
func (l *Ledger) MakerOf(ctx context.Context, id string) (string, error) {
	if deck.Find(id) != nil {
		return "", nil
	}
	d, err := l.storedDeck(ctx, id)
	return d.Maker, err
}

// AdoptDeck lists a deck that has no maker, for a player who says that it is theirs. As anybody could say so, that keeps
// the deck and gives no rights over it.
func (l *Ledger) AdoptDeck(ctx context.Context, player, id string) error {
	d, err := l.storedDeck(ctx, id)
	if err != nil || d.Maker != "" {
		return err
	}
	if err := l.CheckRoomToList(ctx, player); err != nil {
		return err
	}
	if err := l.KeepDecks(ctx, []string{id}); err != nil {
		return err
	}
	return l.list(ctx, player, deckEntry+id, Listing{Name: d.Name, Pairs: len(d.Pairs)}, false)
}

func (l *Ledger) storedDeck(ctx context.Context, id string) (d storedDeck, err error) {
	if !schema.ValidID(id) {
		return d, store.ErrNotFound
	}
	err = l.getDocument(ctx, schema.DeckKey(id), deckFormat, &d)
	return d, err
}

// A DeckRecord is all that is stored of one version of a saved deck.
type DeckRecord struct {
	ID string `json:"id"`
	storedDeck
	// Versions are the ids of the first deck and its edits, in order.
	Versions []string `json:"versions"`
}

// DeckRecord reads one version of a saved deck.
func (l *Ledger) DeckRecord(ctx context.Context, id string) (DeckRecord, error) {
	d, err := l.storedDeck(ctx, id)
	if err != nil {
		return DeckRecord{}, err
	}
	all, err := l.versions(ctx, id)
	if err != nil {
		return DeckRecord{}, err
	}
	return DeckRecord{id, d, all[0]}, nil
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
	return &deck.Deck{ID: id, Name: d.Name, Pairs: d.Pairs, Pictures: map[string]string{}, Playable: fewerPlayable(d.Pairs), Looks: d.Looks}, nil
}

// PlainDecks reports which decks lead to no picture. A deck names its latest edit, so that must have none either. One
// that is gone or can't be read is left out.
func (l *Ledger) PlainDecks(ctx context.Context, ids []string) (map[string]bool, error) {
	saved := savedAmong(ids)
	all, err := l.versions(ctx, saved...)
	if err != nil {
		return nil, err
	}
	exists := make([]*redis.Reply, len(saved))
	err = l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, id := range saved {
			exists[i] = b.Do("EXISTS", schema.DeckKey(id))
		}
	})
	if err != nil {
		return nil, err
	}
	plain := map[string]bool{}
	for _, d := range deck.BuiltIn() {
		plain[d.ID] = true
	}
	for i, id := range saved {
		plain[id] = exists[i].Int() == 1
		for _, version := range []string{id, all[i][len(all[i])-1]} {
			pictured, err := l.hasPictures(ctx, version)
			if store.Unanswered(err) {
				return nil, err
			}
			plain[id] = plain[id] && err == nil && !pictured
		}
	}
	return plain, nil
}

func (l *Ledger) hasPictures(ctx context.Context, id string) (bool, error) {
	if pictured, known := l.pictured.Get(id); known {
		return pictured, nil
	}
	d, err := l.storedDeck(ctx, id)
	if err == nil {
		l.pictured.Put(strings.Clone(id), len(d.Images) > 0)
	}
	return len(d.Images) > 0, err
}

// savedAmong returns each of some decks that isn't built in, once.
func savedAmong(ids []string) []string {
	saved := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return deck.Find(id) != nil })
	slices.Sort(saved)
	return slices.Compact(saved)
}

// fewerPlayable returns the most pairs that a game can have, or 0 if that is all of them.
func fewerPlayable(pairs []deck.Pair) int {
	if n := deck.Playable(pairs); n < len(pairs) {
		return n
	}
	return 0
}

// RemoveDeck deletes a saved deck in all its versions, and returns the pictures that they had. Rooms that use it keep
// the pairs on their grids.
func (l *Ledger) RemoveDeck(ctx context.Context, id string) (pictures []string, err error) {
	asked, err := l.storedDeck(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	all, err := l.versions(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, version := range all[0] {
		d, err := l.storedDeck(ctx, version)
		if store.Unanswered(err) {
			return nil, err
		}
		pictures = slices.AppendSeq(pictures, maps.Values(d.Images))
	}
	slices.Sort(pictures)
	return slices.Compact(pictures), l.store.Pipeline(ctx, func(b *redis.Batch) {
		for _, key := range keysOf(all[0]) {
			b.Do("DEL", key)
		}
		b.Do("HDEL", schema.MadeKey(asked.Maker), deckEntry+all[0][len(all[0])-1])
	})
}
