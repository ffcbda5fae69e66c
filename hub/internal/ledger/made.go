package ledger

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"flipside/hub/internal/class"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/reason"
)

// A player's list of what they have made is a hash, with a field for each deck and class, and each class that they
// have joined. It says all that a page shows of them, so that listing reads no deck.
const deckEntry, classEntry, joinedEntry = "deck:", "class:", "joined:"

// maxMade is how many decks and classes a player can have.
const maxMade = 5000

// A Listing is a deck or a class on a player's list.
type Listing struct {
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

// IDs returns the ids of some listings.
func IDs(listings []Listing) []string {
	ids := make([]string, len(listings))
	for i, listing := range listings {
		ids[i] = listing.ID
	}
	return ids
}

// list puts a deck or a class on a player's list, unless the player has gone.
func (l *Ledger) list(ctx context.Context, player, field string, listing Listing, replace bool) error {
	entry, err := json.Marshal(listing)
	if err != nil {
		return err
	}
	set := "HSETNX"
	if replace {
		set = "HSET"
	}
	tx := &redis.Tx{EvenIfFull: replace} // a teacher can change her class however full Redis is
	tx.Expect("1", "EXISTS", schema.PlayerKey(player)).Do(set, schema.MadeKey(player), field, entry)
	tx.Do("PEXPIRE", schema.MadeKey(player), activeLife, "NX") // only a visit renews it, along with the decks on it
	_, err = l.store.Commit(ctx, tx.Do("PEXPIRE", schema.PlayerKey(player), activeLife))
	return err
}

// CheckRoomToList returns ErrTooMany if a player has as many decks and classes as they may.
func (l *Ledger) CheckRoomToList(ctx context.Context, player string) error {
	if listed := l.store.Do(ctx, "HLEN", schema.MadeKey(player)); listed.Int() < maxMade {
		return listed.Err
	}
	lists, err := l.Holdings(ctx, player) // some may have gone
	if err == nil && len(lists.Decks)+len(lists.Classes) >= maxMade {
		err = reason.Give(fmt.Errorf("%w: a player can have %d decks and classes", ErrTooMany, maxMade), "too_many_made", "most", maxMade)
	}
	return err
}

func (l *Ledger) classEntry(ctx context.Context, c *class.Class) (Listing, error) {
	entry := Listing{Title: c.Name, Made: c.Made}
	switch d, err := l.Deck(ctx, c.Deck); {
	case err == nil:
		entry.Name = d.Name
	case store.Unanswered(err):
		return entry, err
	}
	return entry, nil
}

// ListClass puts a class on its teacher's list, or brings its entry there up to date. Its deck is kept as long as it is.
func (l *Ledger) ListClass(ctx context.Context, c *class.Class) error {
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
func (l *Ledger) ListJoined(ctx context.Context, c *class.Class, players []string) error {
	listing, err := l.classEntry(ctx, c)
	if err != nil {
		return err
	}
	listing.Made = l.store.Now()
	entry, _ := json.Marshal(listing) // it can't fail
	list := func(b *redis.Batch) {
		for _, player := range players {
			b.Do("HSET", schema.MadeKey(player), joinedEntry+c.ID, entry)
			b.Do("PEXPIRE", schema.MadeKey(player), activeLife, "NX")
		}
	}
	err = l.store.Pipeline(ctx, list)
	if redis.IsFull(err) && c.Phase == "" { // a class with no roster is given one however full Redis is
		err = l.store.Force(ctx, list)
	}
	return err
}

// UnlistClass takes a class that has been deleted off its teacher's list and its pupils'.
func (l *Ledger) UnlistClass(ctx context.Context, c *class.Class) error {
	return l.store.Pipeline(ctx, func(b *redis.Batch) {
		b.Do("HDEL", schema.MadeKey(c.Teacher), classEntry+c.ID)
		for _, pupil := range c.Pupils {
			b.Do("HDEL", schema.MadeKey(pupil.ID), joinedEntry+c.ID)
		}
	})
}

// Holdings are a player, and the ways to all that they own or appear in. Each list has the newest first.
type Holdings struct {
	// Player has no Name if there is no such player.
	Player
	Decks, Classes, Joined []Listing
	// Rooms are codes, those of kept rooms first.
	Rooms []string
}

// Holdings reads a player's lists. It takes off them the decks and classes that have gone.
func (l *Ledger) Holdings(ctx context.Context, player string) (h Holdings, err error) {
	var name, made, rooms *redis.Reply
	err = l.store.Read(ctx, schema.ShardOf(player), func(b *redis.Batch) {
		name = b.Do("HGET", schema.PlayerKey(player), "name")
		made, rooms = b.Do("HGETALL", schema.MadeKey(player)), b.Do("ZREVRANGE", schema.RoomsKey(player), 0, -1)
	})
	if err != nil {
		return h, err
	}
	h.Player, h.Rooms = Player{player, name.Text()}, rooms.Texts()
	classKey := func(id string) string { return schema.ClassKey(id, "") }
	for _, list := range []struct {
		into  *[]Listing
		entry string
		key   func(id string) string
	}{{&h.Decks, deckEntry, schema.DeckKey}, {&h.Classes, classEntry, classKey}, {&h.Joined, joinedEntry, classKey}} {
		*list.into, err = l.existing(ctx, player, list.entry, listingsIn(made.Fields(), list.entry), list.key)
		if err != nil {
			return h, err
		}
	}
	return h, nil
}

// listingsIn returns a list's entries of one kind, the newest first.
func listingsIn(entries map[string]string, prefix string) (listings []Listing) {
	for field, entry := range entries {
		if id, ok := strings.CutPrefix(field, prefix); ok {
			listing := Listing{ID: id}
			_ = json.Unmarshal([]byte(entry), &listing) // without its name it is still a way to the deck or class
			listings = append(listings, listing)
		}
	}
	slices.SortFunc(listings, func(a, b Listing) int {
		return cmp.Or(cmp.Compare(b.Made, a.Made), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return listings
}

func (l *Ledger) existing(ctx context.Context, player, entry string, listings []Listing, key func(id string) string) (kept []Listing, err error) {
	exists := make([]*redis.Reply, len(listings))
	err = l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, listing := range listings {
			exists[i] = b.Do("EXISTS", key(listing.ID))
		}
	})
	if err != nil {
		return nil, err
	}
	var gone []string
	for i, listing := range listings {
		if exists[i].Int() == 1 {
			kept = append(kept, listing)
		} else {
			gone = append(gone, entry+listing.ID)
		}
	}
	if len(gone) > 0 {
		err = l.store.Do(ctx, "HDEL", schema.MadeKey(player), gone).Err
	}
	return kept, err
}
