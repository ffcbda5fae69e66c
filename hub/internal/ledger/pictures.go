package ledger

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/internal/reason"
)

// A picture is a hash with a field for each use: a deck's, or a draft's until a deck has it. It doesn't expire, as its
// file wouldn't. Its shard lists it until that has gone too.
const (
	deckUse, draftUse = "deck:", "draft"
	draftLife         = 30 * day
	// forGood is the end of a use that lasts as long as its deck.
	forGood = 0
)

// ErrNoPicture is for a picture that isn't stored.
var ErrNoPicture = errors.New("there is no such picture")

var (
	addPictureScript  = store.LoadScript(scripts, "add-picture")
	usePictureScript  = store.LoadScript(scripts, "use-pictures")
	dropPictureScript = store.LoadScript(scripts, "drop-picture")
)

func pictureKeys(id string) []string {
	return []string{store.PictureKey(id), store.ShardOf(id).PicturesKey()}
}

// AddPicture stores a picture for a deck that is being made, and returns its id. With no content, that is in a file.
func (l *Ledger) AddPicture(ctx context.Context, content []byte) (string, error) {
	id := store.NewID()
	return id, l.store.Run(ctx, addPictureScript, pictureKeys(id), id, pictureFormat, l.store.Now()+draftLife.Milliseconds(), content).Err()
}

// Picture returns a picture's content, which is empty if it is in a file.
func (l *Ledger) Picture(ctx context.Context, id string) ([]byte, error) {
	if !store.ValidID(id) {
		return nil, ErrNoPicture
	}
	values, err := l.redis.HMGet(ctx, store.PictureKey(id), "format", "content").Result()
	if store.IsWrongType(err) {
		return nil, record.ErrDamaged
	} else if err != nil {
		return nil, err
	}
	format, stored := values[0].(string)
	content, _ := values[1].(string)
	switch n, _ := strconv.Atoi(format); {
	case !stored:
		return nil, ErrNoPicture
	case n > pictureFormat:
		return nil, record.ErrNewer
	}
	return []byte(content), nil
}

// DecksWith returns the ids of the decks that have a picture, or had it lately.
func (l *Ledger) DecksWith(ctx context.Context, picture string) ([]string, error) {
	fields, err := l.redis.HKeys(ctx, store.PictureKey(picture)).Result()
	decks := []string{}
	for _, field := range slices.Sorted(slices.Values(fields)) {
		if id, ok := strings.CutPrefix(field, deckUse); ok {
			decks = append(decks, id)
		}
	}
	return decks, err
}

// DropMissingPictures takes those that have been removed out of a deck's images.
func (l *Ledger) DropMissingPictures(ctx context.Context, images map[string]string) error {
	exists := map[string]*redis.IntCmd{}
	err := l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for face, id := range images {
			exists[face] = p.Exists(ctx, store.PictureKey(id))
		}
	})
	maps.DeleteFunc(images, func(face, _ string) bool { return exists[face].Val() == 0 })
	return err
}

// usePictures notes that a deck has some pictures until a time. It notes all that it can, and names a face whose is missing.
func (l *Ledger) usePictures(ctx context.Context, deck string, images map[string]string, until int64) error {
	shard := func(face string) store.Shard { return store.ShardOf(images[face]) }
	return store.ByPartition(l.store, slices.Sorted(maps.Keys(images)), shard, func(faces []string) error {
		keys := make([]string, len(faces))
		for i, face := range faces {
			keys[i] = store.PictureKey(images[face])
		}
		missing, err := l.store.Run(ctx, usePictureScript, keys, deckUse+deck, until).Int()
		if err == nil && missing > 0 {
			err = reason.Give(fmt.Errorf("%w for %q; it may have been removed, so add it again", ErrNoPicture, faces[missing-1]), "picture_gone", "face", faces[missing-1])
		}
		return err
	})
}

// Pictures returns those that a shard lists.
func (l *Ledger) Pictures(ctx context.Context, shard store.Shard) ([]string, error) {
	return l.redis.SMembers(ctx, shard.PicturesKey()).Result()
}

// RemovePicture deletes a picture, whatever uses it. Its file is still to be deleted.
func (l *Ledger) RemovePicture(ctx context.Context, id string) error {
	if _, err := l.Picture(ctx, id); errors.Is(err, ErrNoPicture) {
		return err
	}
	return l.store.RunEvenIfFull(ctx, dropPictureScript, pictureKeys(id), id, "any").Err()
}

// RemovePictureIfUnused is RemovePicture for one whose uses have all ended, and reports whether it has gone.
func (l *Ledger) RemovePictureIfUnused(ctx context.Context, id string) (bool, error) {
	count, err := l.redis.HGet(ctx, store.PictureKey(id), "uses").Result() // before the uses themselves, so that it vouches for them
	if errors.Is(err, redis.Nil) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	ended, all, err := l.endedUses(ctx, id)
	switch {
	case err != nil:
		return false, err
	case len(ended) == all:
		return l.store.RunEvenIfFull(ctx, dropPictureScript, pictureKeys(id), id, count).Bool()
	case len(ended) > 0:
		err = l.redis.HDel(ctx, store.PictureKey(id), ended...).Err()
	}
	return false, err
}

// endedUses returns those of a picture's uses whose time is up or whose deck has gone, and how many there are in all.
func (l *Ledger) endedUses(ctx context.Context, id string) (ended []string, all int, err error) {
	fields, err := l.redis.HKeys(ctx, store.PictureKey(id)).Result()
	if err != nil {
		return nil, 0, err
	}
	uses := slices.DeleteFunc(fields, func(field string) bool { return field != draftUse && !strings.HasPrefix(field, deckUse) })
	until, exists := map[string]*redis.StringCmd{}, map[string]*redis.IntCmd{}
	err = l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for _, use := range uses {
			until[use] = p.HGet(ctx, store.PictureKey(id), use)
			if deck, ok := strings.CutPrefix(use, deckUse); ok {
				exists[use] = p.Exists(ctx, store.DeckKey(deck))
			}
		}
	})
	for _, use := range uses {
		if end, _ := until[use].Int64(); end != forGood && end < l.store.Now() || exists[use] != nil && exists[use].Val() == 0 {
			ended = append(ended, use)
		}
	}
	return ended, len(uses), err
}

// UnlistPicture is for one that has been removed, once its file has too.
func (l *Ledger) UnlistPicture(ctx context.Context, id string) error {
	return l.redis.SRem(ctx, store.ShardOf(id).PicturesKey(), id).Err()
}
