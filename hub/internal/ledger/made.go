package ledger

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/store"
)

// A player's list of what they have made is a hash, with a field for each deck and class. It says all that a page shows
// of them, so that listing reads no deck.
const deckEntry, classEntry = "deck:", "class:"

// maxMade is how many decks and classes a player can have.
const maxMade = 5000

var listScript = store.LoadScript(scripts, "list")

// A Thing is a deck or a class on a player's list.
type Thing struct {
	ID string `json:"-"`
	// Name is the deck's, for a class too.
	Name  string `json:"name"`
	Pairs int    `json:"pairs,omitempty"`
	// Playable is as in a deck.Deck.
	Playable int `json:"playable,omitempty"`
	// Made is when, if that is known.
	Made int64 `json:"made,omitempty"`
	// Own is set unless the player has only adopted it.
	Own bool `json:"own,omitempty"`
}

// IDs returns those of some things.
func IDs(things []Thing) []string {
	ids := make([]string, len(things))
	for i, thing := range things {
		ids[i] = thing.ID
	}
	return ids
}

func (l *Ledger) list(ctx context.Context, player, field string, thing Thing) error {
	entry, err := json.Marshal(thing)
	if err != nil {
		return err
	}
	return l.store.Run(ctx, listScript, []string{store.PlayerKey(player), store.MadeKey(player)}, field, entry, activeLife.Milliseconds()).Err()
}

func (l *Ledger) checkRoomToList(ctx context.Context, player string) error {
	listed, err := l.redis.HLen(ctx, store.MadeKey(player)).Result()
	if err != nil || listed < maxMade {
		return err
	}
	decks, classes, err := l.Made(ctx, player) // some may have gone
	if err == nil && len(decks)+len(classes) >= maxMade {
		err = fmt.Errorf("%w: a player can have %d decks and classes", ErrTooMany, maxMade)
	}
	return err
}

// readList returns the entries as they stand, the newest first.
func (l *Ledger) readList(ctx context.Context, player string) (decks, classes []Thing, err error) {
	entries, err := l.redis.HGetAll(ctx, store.MadeKey(player)).Result()
	for field, entry := range entries {
		var thing Thing
		_ = json.Unmarshal([]byte(entry), &thing) // without its name it is still a way to the thing
		if id, ok := strings.CutPrefix(field, deckEntry); ok {
			thing.ID = id
			decks = append(decks, thing)
		} else if id, ok := strings.CutPrefix(field, classEntry); ok {
			thing.ID = id
			classes = append(classes, thing)
		}
	}
	newestFirst := func(a, b Thing) int {
		return cmp.Or(cmp.Compare(b.Made, a.Made), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	}
	slices.SortFunc(decks, newestFirst)
	slices.SortFunc(classes, newestFirst)
	return decks, classes, err
}

// Made returns a player's decks and classes, the newest first. It takes those that have gone off the list.
func (l *Ledger) Made(ctx context.Context, player string) (decks, classes []Thing, err error) {
	decks, classes, err = l.readList(ctx, player)
	if err == nil {
		decks, err = l.existing(ctx, player, deckEntry, decks, store.DeckKey)
	}
	if err == nil {
		classes, err = l.existing(ctx, player, classEntry, classes, func(id string) string { return store.ClassKey(id, "") })
	}
	return decks, classes, err
}

func (l *Ledger) existing(ctx context.Context, player, entry string, things []Thing, key func(id string) string) (kept []Thing, err error) {
	exists := make([]*redis.IntCmd, len(things))
	err = l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for i, thing := range things {
			exists[i] = p.Exists(ctx, key(thing.ID))
		}
	})
	if err != nil {
		return nil, err
	}
	var gone []string
	for i, thing := range things {
		if exists[i].Val() == 1 {
			kept = append(kept, thing)
		} else {
			gone = append(gone, entry+thing.ID)
		}
	}
	if len(gone) > 0 {
		err = l.redis.HDel(ctx, store.MadeKey(player), gone...).Err()
	}
	return kept, err
}
