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
	"flipside/internal/reason"
)

// A player's list of what they have made is a hash, with a field for each deck and class, and each class that they
// have joined. It says all that a page shows
// of them, so that listing reads no deck.
const deckEntry, classEntry, joinedEntry = "deck:", "class:", "joined:"

// maxMade is how many decks and classes a player can have.
const maxMade = 5000

var listScript = store.LoadScript(scripts, "list")

// A Thing is a deck or a class on a player's list.
type Thing struct {
	ID string `json:"-"`
	// Name is the deck's, for a class too.
	Name string `json:"name"`
	// Title is a class's own name.
	Title string `json:"title,omitempty"`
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

func (l *Ledger) list(ctx context.Context, player, field string, thing Thing, replace bool) error {
	entry, err := json.Marshal(thing)
	if err != nil {
		return err
	}
	run, set := l.store.Run, "HSETNX"
	if replace { // a teacher can change her class however full Redis is
		run, set = l.store.RunEvenIfFull, "HSET"
	}
	return run(ctx, listScript, []string{store.PlayerKey(player), store.MadeKey(player)}, field, entry, activeLife.Milliseconds(), set).Err()
}

func (l *Ledger) checkRoomToList(ctx context.Context, player string) error {
	listed, err := l.redis.HLen(ctx, store.MadeKey(player)).Result()
	if err != nil || listed < maxMade {
		return err
	}
	lists, err := l.Holdings(ctx, player) // some may have gone
	if err == nil && len(lists.Decks)+len(lists.Classes) >= maxMade {
		err = reason.Give(fmt.Errorf("%w: a player can have %d decks and classes", ErrTooMany, maxMade), "too_many_made", "most", maxMade)
	}
	return err
}

func (l *Ledger) classEntry(ctx context.Context, c Class) (Thing, error) {
	entry := Thing{Title: c.Name, Made: c.Made}
	switch d, err := l.Deck(ctx, c.Deck); {
	case err == nil:
		entry.Name = d.Name
	case store.Unanswered(err):
		return entry, err
	}
	return entry, nil
}

// ListClass puts a class on its teacher's list, or brings its entry there up to date. Its deck is kept as long as it is.
func (l *Ledger) ListClass(ctx context.Context, c Class) error {
	entry, err := l.classEntry(ctx, c)
	if err == nil {
		err = l.KeepDecks(ctx, []string{c.Deck})
	}
	if err != nil {
		return err
	}
	entry.Own = true
	return l.list(ctx, c.Teacher, classEntry+c.ID, entry, true)
}

// ListJoined puts a class on the lists of some who are about to be its pupils. It is how they find it again, and how their
// name is found when they delete themselves.
func (l *Ledger) ListJoined(ctx context.Context, c Class, players []string) error {
	thing, err := l.classEntry(ctx, c)
	if err != nil {
		return err
	}
	thing.Made = l.store.Now()
	entry, _ := json.Marshal(thing) // it can't fail
	return l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for _, player := range players {
			p.HSet(ctx, store.MadeKey(player), joinedEntry+c.ID, entry)
			p.Do(ctx, "PEXPIRE", store.MadeKey(player), activeLife.Milliseconds(), "NX")
		}
	})
}

// Holdings are a player, and the ways to all that they own or appear in. Each list has the newest first.
type Holdings struct {
	// Player has no Name if there is no such player.
	Player
	Decks, Classes, Joined []Thing
	// Rooms are codes, those of kept rooms first.
	Rooms []string
}

// Holdings reads a player's lists. It takes off them the decks and classes that have gone.
func (l *Ledger) Holdings(ctx context.Context, player string) (h Holdings, err error) {
	var name *redis.StringCmd
	var made *redis.MapStringStringCmd
	var rooms *redis.StringSliceCmd
	err = l.store.Read(ctx, store.ShardOf(player), func(p redis.Pipeliner) {
		name = p.HGet(ctx, store.PlayerKey(player), "name")
		made, rooms = p.HGetAll(ctx, store.MadeKey(player)), p.ZRevRange(ctx, store.RoomsKey(player), 0, -1)
	})
	if err != nil {
		return h, err
	}
	h.Player, h.Rooms = Player{player, name.Val()}, rooms.Val()
	classKey := func(id string) string { return store.ClassKey(id, "") }
	for _, list := range []struct {
		into  *[]Thing
		entry string
		key   func(id string) string
	}{{&h.Decks, deckEntry, store.DeckKey}, {&h.Classes, classEntry, classKey}, {&h.Joined, joinedEntry, classKey}} {
		*list.into, err = l.existing(ctx, player, list.entry, thingsIn(made.Val(), list.entry), list.key)
		if err != nil {
			return h, err
		}
	}
	return h, nil
}

// thingsIn returns a list's entries of one kind, the newest first.
func thingsIn(entries map[string]string, prefix string) (things []Thing) {
	for field, entry := range entries {
		if id, ok := strings.CutPrefix(field, prefix); ok {
			thing := Thing{ID: id}
			_ = json.Unmarshal([]byte(entry), &thing) // without its name it is still a way to the thing
			things = append(things, thing)
		}
	}
	slices.SortFunc(things, func(a, b Thing) int {
		return cmp.Or(cmp.Compare(b.Made, a.Made), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return things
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
