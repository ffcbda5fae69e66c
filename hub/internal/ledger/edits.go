package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"

	"flipside/game/deck"
	"flipside/hub/internal/store"
	"flipside/internal/reason"
)

// A deck's versions are the first deck and its edits, in order. Each edit names the first, and the first lists the edits,
// so any version is two steps from the latest. They last, and go, together.

const (
	maxEdits = 1000
	// replacedPictureLife is how long a version that has been replaced holds on to its pictures, for the games in play.
	replacedPictureLife = 30 * day
)

// versions returns those of each deck. A deck that has never been edited, or isn't there, has one.
func (l *Ledger) versions(ctx context.Context, ids ...string) ([][]string, error) {
	firsts, edits := make([]*redis.StringCmd, len(ids)), make([]*redis.StringSliceCmd, len(ids))
	err := l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for i, id := range ids {
			firsts[i], edits[i] = p.Get(ctx, store.FirstKey(id)), p.ZRange(ctx, store.EditsKey(id), 0, -1)
		}
	})
	if err != nil {
		return nil, err
	}
	err = l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for i, first := range firsts {
			if first.Val() != "" {
				edits[i] = p.ZRange(ctx, store.EditsKey(first.Val()), 0, -1)
			}
		}
	})
	all := make([][]string, len(ids))
	for i, id := range ids {
		all[i] = append([]string{cmp.Or(firsts[i].Val(), id)}, edits[i].Val()...)
	}
	return all, err
}

func keysOf(versions []string) []string {
	keys := []string{store.DeckKey(versions[0])}
	for _, edit := range versions[1:] {
		keys = append(keys, store.DeckKey(edit), store.FirstKey(edit))
	}
	if len(versions) > 1 {
		keys = append(keys, store.EditsKey(versions[0]))
	}
	return keys
}

// Latest returns the id of a deck's latest version, which may be its own.
func (l *Ledger) Latest(ctx context.Context, id string) (string, error) {
	if !store.ValidID(id) {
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

func (l *Ledger) versionsToEdit(ctx context.Context, id string) ([]string, error) {
	all, err := l.versions(ctx, id)
	if err != nil {
		return nil, err
	}
	if len(all[0]) > maxEdits {
		return nil, reason.Give(fmt.Errorf("%w: a deck can be edited %d times; make a copy of it", ErrTooMany, maxEdits), "too_many_edits", "most", maxEdits)
	}
	return all[0], nil
}

// replace makes an edit the latest of some versions. Cut short, it leaves the maker both decks.
func (l *Ledger) replace(ctx context.Context, maker string, versions []string, edit string) error {
	first, last := versions[0], versions[len(versions)-1]
	if err := l.redis.Set(ctx, store.FirstKey(edit), first, activeLife).Err(); err != nil {
		return err
	}
	err := l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		p.ZAdd(ctx, store.EditsKey(first), redis.Z{Score: float64(len(versions)), Member: edit})
		for _, key := range keysOf(append(versions, edit)) {
			p.PExpire(ctx, key, activeLife)
		}
	})
	if err != nil {
		return err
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
	if err := l.redis.HDel(ctx, store.MadeKey(maker), replaced...).Err(); err != nil {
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
