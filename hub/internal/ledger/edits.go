package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"flipside/game/deck"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/reason"
)

// A deck's versions are the first deck and its edits, in order. Each edit names the first, and the first lists the edits,
// so any version is two steps from the latest. They last, and go, together: a use renews the list and the few versions that
// it needs, and a daily round gives the others the list's life. So no game writes a deck's whole history.

const (
	maxEdits = 1000
	// replacedPictureLife is how long a version that has been replaced holds on to its pictures, for the games in play.
	replacedPictureLife = 30 * day
	// maxLag is how much of its life a version can lose before the daily round renews it.
	maxLag = 30 * day
)

// ErrDeckChanged refuses an edit that would undo another.
var ErrDeckChanged = errors.New("that deck has been edited since; its latest names the version to begin from")

// versions returns the ids of each deck's versions. A deck that has never been edited, or isn't there, has one.
func (l *Ledger) versions(ctx context.Context, ids ...string) ([][]string, error) {
	firsts, edits := make([]*redis.Reply, len(ids)), make([]*redis.Reply, len(ids))
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, id := range ids {
			firsts[i], edits[i] = b.Do("GET", schema.FirstKey(id)), b.Do("ZRANGE", schema.EditsKey(id), 0, -1)
		}
	})
	if err != nil {
		return nil, err
	}
	err = l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, first := range firsts {
			if first.Text() != "" {
				edits[i] = b.Do("ZRANGE", schema.EditsKey(first.Text()), 0, -1)
			}
		}
	})
	all := make([][]string, len(ids))
	for i, id := range ids {
		all[i] = append([]string{cmp.Or(firsts[i].Text(), id)}, edits[i].Texts()...)
	}
	return all, err
}

// keysOf returns the keys of some versions, which begin with the first. The list of edits comes last.
func keysOf(versions []string) []string {
	keys := []string{schema.DeckKey(versions[0])}
	for _, edit := range versions[1:] {
		keys = append(keys, schema.DeckKey(edit), schema.FirstKey(edit))
	}
	if len(versions) > 1 {
		keys = append(keys, schema.EditsKey(versions[0]))
	}
	return keys
}

// keysInUse returns the keys that lead to one of a deck's versions, and from that to its latest.
func keysInUse(versions []string, used string) []string {
	return keysOf(slices.Compact([]string{versions[0], used, versions[len(versions)-1]}))
}

// KeepDecks has saved decks last a year from now. It writes at most once a day for each.
func (l *Ledger) KeepDecks(ctx context.Context, ids []string) error {
	ids = savedAmong(ids)
	all, err := l.versions(ctx, ids...)
	if err != nil {
		return err
	}
	var keys []string
	for i, versions := range all {
		keys = append(keys, keysInUse(versions, ids[i])...)
	}
	return l.renew(ctx, keys, activeLife, activeLife-day)
}

// KeepVersions has all the versions of an edited deck last as long as the deck does.
func (l *Ledger) KeepVersions(ctx context.Context, first string) error {
	all, err := l.versions(ctx, first)
	if err != nil {
		return err
	}
	left := l.store.Do(ctx, "PTTL", schema.EditsKey(first))
	if left.Err != nil {
		return left.Err
	}
	life := time.Duration(left.Int()) * time.Millisecond
	return l.renew(ctx, keysOf(all[0]), life, min(activeLife-maxLag, life-time.Hour))
}

// renew gives a life to those of some keys that have less than so long left.
func (l *Ledger) renew(ctx context.Context, keys []string, life, under time.Duration) error {
	left := make([]*redis.Reply, len(keys))
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, key := range keys {
			left[i] = b.Do("PTTL", key)
		}
	})
	if err != nil {
		return err
	}
	return l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, key := range keys {
			if left[i].Int() >= 0 && left[i].Int() < under.Milliseconds() {
				b.Do("PEXPIRE", key, life)
			}
		}
	})
}

// Latest returns the id of a deck's latest version, which may be its own.
func (l *Ledger) Latest(ctx context.Context, id string) (string, error) {
	if !schema.ValidID(id) {
		return id, nil
	}
	all, err := l.versions(ctx, id)
	if err != nil {
		return "", err
	}
	return all[0][len(all[0])-1], nil
}

// LatestDeck returns the deck that a new game on this one is dealt from.
func (l *Ledger) LatestDeck(ctx context.Context, id string) (*deck.Deck, error) {
	latest, err := l.Latest(ctx, id)
	if err != nil {
		return nil, err
	}
	return l.Deck(ctx, latest)
}

// versionsToEdit returns those of a deck that come before an edit.
func (l *Ledger) versionsToEdit(ctx context.Context, id, edit string) ([]string, error) {
	all, err := l.versions(ctx, id)
	if err != nil {
		return nil, err
	}
	if at := slices.Index(all[0], edit); at > 0 {
		return all[0][:at], nil
	}
	if len(all[0]) > maxEdits {
		return nil, reason.Give(fmt.Errorf("%w: a deck can be edited %d times; make a copy of it", ErrTooMany, maxEdits), "too_many_edits", "most", maxEdits)
	}
	return all[0], nil
}

// replace makes an edit the latest of some versions. Cut short, it leaves the maker both decks.
func (l *Ledger) replace(ctx context.Context, maker string, versions []string, edit string, ifLatest bool) error {
	first, last := versions[0], versions[len(versions)-1]
	if err := l.store.Do(ctx, "SET", schema.FirstKey(edit), first, "PX", activeLife).Err; err != nil {
		return err
	}
	edits := schema.EditsKey(first)
	tx := new(redis.Tx).DoneIf(strconv.Itoa(len(versions)), "ZSCORE", edits, edit)
	if ifLatest {
		tx.Expect(strconv.Itoa(len(versions)-1), "ZCARD", edits)
	}
	tx.Do("ZADD", edits, len(versions), edit).Do("PEXPIRE", edits, activeLife).Do("PEXPIRE", schema.DeckKey(first), activeLife)
	if made, err := l.store.Commit(ctx, tx); err != nil {
		return err
	} else if !made { // another edit came first, so this one is taken back
		return cmp.Or(l.store.Pipeline(ctx, func(b *redis.Batch) {
			b.Do("HDEL", schema.MadeKey(maker), deckEntry+edit)
			b.Do("DEL", schema.DeckKey(edit))
			b.Do("DEL", schema.FirstKey(edit))
		}), ErrDeckChanged)
	}
	all, err := l.versions(ctx, first) // another edit may have come at the same moment
	if err != nil {
		return err
	}
	var replaced []string
	for _, version := range all[0][:len(all[0])-1] {
		replaced = append(replaced, deckEntry+version)
	}
	if len(replaced) == 0 { // the deck has just been deleted
		return nil
	}
	if err := l.store.Do(ctx, "HDEL", schema.MadeKey(maker), replaced).Err; err != nil {
		return err
	}
	d, err := l.storedDeck(ctx, last)
	if err == nil {
		err = l.usePictures(ctx, last, d.Images, l.store.Now()+replacedPictureLife.Milliseconds())
	}
	if errors.Is(err, ErrNoPicture) || !store.Unanswered(err) {
		return nil
	}
	return err
}
