package ledger

import (
	"context"
	"crypto/subtle"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
)

// Authenticate returns whose token this is. That is a visit, so the player and their decks then last a year.
func (l *Ledger) Authenticate(ctx context.Context, token string) (Player, error) {
	id, field := Owner(token), tokenKind.field(token)
	if id == "" {
		return Player{}, ErrBadToken
	}
	var read *redis.SliceCmd
	var life, listLife *redis.DurationCmd
	err := l.store.Read(ctx, store.ShardOf(id), func(p redis.Pipeliner) {
		read = p.HMGet(ctx, store.PlayerKey(id), "format", "name", "token", field)
		life, listLife = p.PTTL(ctx, store.PlayerKey(id)), p.PTTL(ctx, store.MadeKey(id))
	})
	if err != nil {
		return Player{}, err
	}
	values, err := read.Result()
	if err != nil {
		return Player{}, record.ErrDamaged
	}
	version, _ := values[0].(string)
	name, _ := values[1].(string)
	first, _ := values[2].(string)
	lastUsed, later := values[3].(string)
	if version == "" {
		return Player{}, ErrBadToken
	}
	if err := checkFormat(version); err != nil {
		return Player{}, err
	}
	if !later && subtle.ConstantTimeCompare([]byte(first), hash(token)) != 1 {
		return Player{}, ErrBadToken
	}

	// None of this is worth turning a player away for, and the next visit tries again.
	if used, _ := strconv.ParseInt(lastUsed, 10, 64); later && l.store.Now()-used > day.Milliseconds() {
		_ = l.store.RunEvenIfFull(ctx, updateScript, []string{store.PlayerKey(id)}, field, l.store.Now()).Err()
	}
	if aged(life.Val()) || aged(listLife.Val()) { // a game renews the first alone
		_ = l.renew(ctx, id, listLife.Val() > 0)
	}
	return Player{strings.Clone(id), name}, nil
}

func aged(life time.Duration) bool { return life > 0 && life < activeLife-day }

// renew has a player last a year, and the decks on their list if they have one. The list itself comes last, as its life
// says whether the decks' have been renewed.
func (l *Ledger) renew(ctx context.Context, id string, hasList bool) error {
	if hasList {
		lists, err := l.readList(ctx, id)
		if err == nil {
			err = l.KeepDecks(ctx, IDs(lists.Decks))
		}
		if err != nil {
			return err
		}
	}
	return l.store.Write(ctx, store.ShardOf(id), func(p redis.Pipeliner) {
		for _, key := range playerKeys(id) {
			p.PExpire(ctx, key, activeLife)
		}
	})
}
