package ledger

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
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
	usePictureScript  = redis.LoadScript(scripts, "use-pictures")
	dropPictureScript = redis.LoadScript(scripts, "drop-picture")
)

func pictureKeys(id string) []string {
	return []string{schema.PictureKey(id), schema.ShardOf(id).PicturesKey()}
}

// AddPicture stores a picture for a deck that is being made, and returns its id. With no content, that is in a file.
func (l *Ledger) AddPicture(ctx context.Context, content []byte) (string, error) {
	id := schema.NewID()
	tx := new(redis.Tx).Do("SADD", schema.ShardOf(id).PicturesKey(), id)
	tx.Do("HSET", schema.PictureKey(id), "format", pictureFormat, "uses", 0, draftUse, l.store.Now()+draftLife.Milliseconds())
	if len(content) > 0 {
		tx.Do("HSET", schema.PictureKey(id), "content", content)
	}
	_, err := l.store.Commit(ctx, tx)
	return id, err
}

// Picture returns a picture's content, which is empty if it is in a file.
func (l *Ledger) Picture(ctx context.Context, id string) ([]byte, error) {
	if !schema.ValidID(id) {
		return nil, ErrNoPicture
	}
	read := l.store.Do(ctx, "HMGET", schema.PictureKey(id), "format", "content")
	switch values := read.List(); {
	case redis.IsWrongType(read.Err):
		return nil, record.ErrDamaged
	case read.Err != nil:
		return nil, read.Err
	case values[0].Missing():
		return nil, ErrNoPicture
	case values[0].Int() > pictureFormat:
		return nil, record.ErrNewer
	default:
		return []byte(values[1].Text()), nil
	}
}

// DecksWith returns the ids of the decks that have a picture, or had it lately.
func (l *Ledger) DecksWith(ctx context.Context, picture string) ([]string, error) {
	fields := l.store.Do(ctx, "HKEYS", schema.PictureKey(picture))
	decks := []string{}
	for _, field := range slices.Sorted(slices.Values(fields.Texts())) {
		if id, ok := strings.CutPrefix(field, deckUse); ok {
			decks = append(decks, id)
		}
	}
	return decks, fields.Err
}

// DropMissingPictures takes those that have been removed out of a deck's images.
func (l *Ledger) DropMissingPictures(ctx context.Context, images map[string]string) error {
	exists := map[string]*redis.Reply{}
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for face, id := range images {
			exists[face] = b.Do("EXISTS", schema.PictureKey(id))
		}
	})
	maps.DeleteFunc(images, func(face, _ string) bool { return exists[face].Int() == 0 })
	return err
}

// usePictures notes that a deck has some pictures until a time. It notes all that it can, and names a face whose is missing.
func (l *Ledger) usePictures(ctx context.Context, deck string, images map[string]string, until int64) error {
	shard := func(face string) schema.Shard { return schema.ShardOf(images[face]) }
	return redis.ByPartition(l.store.Conn, slices.Sorted(maps.Keys(images)), shard, func(faces []string) error {
		keys := make([]string, len(faces))
		for i, face := range faces {
			keys[i] = schema.PictureKey(images[face])
		}
		reply := l.store.Run(ctx, usePictureScript, keys, deckUse+deck, until)
		if missing := reply.Int(); missing > 0 {
			return reason.Give(fmt.Errorf("%w for %q; it may have been removed, so add it again", ErrNoPicture, faces[missing-1]), "picture_gone", "face", faces[missing-1])
		}
		return reply.Err
	})
}

// Pictures returns the ids of the pictures that a shard lists.
func (l *Ledger) Pictures(ctx context.Context, shard schema.Shard) ([]string, error) {
	listed := l.store.Do(ctx, "SMEMBERS", shard.PicturesKey())
	return listed.Texts(), listed.Err
}

// FiledAmong returns those of some pictures that a deck has had, and whose content must be in a file.
func (l *Ledger) FiledAmong(ctx context.Context, ids []string) (filed []string, err error) {
	uses, inline := make([]*redis.Reply, len(ids)), make([]*redis.Reply, len(ids))
	err = l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, id := range ids {
			uses[i], inline[i] = b.Do("HGET", schema.PictureKey(id), "uses"), b.Do("HEXISTS", schema.PictureKey(id), "content")
		}
	})
	for i, id := range ids {
		if uses[i].Int() > 0 && inline[i].Int() == 0 {
			filed = append(filed, id)
		}
	}
	return filed, err
}

// RemovePicture deletes a picture, whatever uses it. Its file is still to be deleted.
func (l *Ledger) RemovePicture(ctx context.Context, id string) error {
	if _, err := l.Picture(ctx, id); errors.Is(err, ErrNoPicture) {
		return err
	}
	return l.store.RunEvenIfFull(ctx, dropPictureScript, pictureKeys(id), id, "any").Err
}

// RemovePictureIfUnused is RemovePicture for one whose uses have all ended, and reports whether it has gone.
func (l *Ledger) RemovePictureIfUnused(ctx context.Context, id string) (bool, error) {
	count := l.store.Do(ctx, "HGET", schema.PictureKey(id), "uses") // before the uses themselves, so that it vouches for them
	if count.Missing() || count.Err != nil {
		return count.Missing(), count.Err
	}
	ended, all, err := l.endedUses(ctx, id)
	switch {
	case err != nil:
		return false, err
	case len(ended) == all:
		dropped := l.store.RunEvenIfFull(ctx, dropPictureScript, pictureKeys(id), id, count.Text())
		return dropped.Int() == 1, dropped.Err
	case len(ended) > 0:
		err = l.store.Do(ctx, "HDEL", schema.PictureKey(id), ended).Err
	}
	return false, err
}

// endedUses returns those of a picture's uses whose time is up or whose deck has gone, and how many there are in all.
func (l *Ledger) endedUses(ctx context.Context, id string) (ended []string, all int, err error) {
	fields := l.store.Do(ctx, "HKEYS", schema.PictureKey(id))
	if fields.Err != nil {
		return nil, 0, fields.Err
	}
	uses := slices.DeleteFunc(fields.Texts(), func(field string) bool { return field != draftUse && !strings.HasPrefix(field, deckUse) })
	until, exists := map[string]*redis.Reply{}, map[string]*redis.Reply{}
	err = l.store.Pipeline(ctx, func(b *redis.Batch) {
		for _, use := range uses {
			until[use] = b.Do("HGET", schema.PictureKey(id), use)
			if deck, ok := strings.CutPrefix(use, deckUse); ok {
				exists[use] = b.Do("EXISTS", schema.DeckKey(deck))
			}
		}
	})
	horizon := l.store.Horizon()
	for _, use := range uses {
		if end := until[use].Int(); end != forGood && end < horizon || exists[use] != nil && exists[use].Int() == 0 {
			ended = append(ended, use)
		}
	}
	return ended, len(uses), err
}

// UnlistPicture takes a removed picture off its shard's list. Call it once the picture's file has been deleted too.
func (l *Ledger) UnlistPicture(ctx context.Context, id string) error {
	return l.store.Do(ctx, "SREM", schema.ShardOf(id).PicturesKey(), id).Err
}
