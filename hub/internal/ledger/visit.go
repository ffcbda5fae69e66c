package ledger

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/internal/reason"
)

// ErrBadToken is for a token that is nobody's. With no reason, the server knows nothing of its player, and may only have
// been started without its data.
var ErrBadToken = errors.New("this server doesn't know that token")

var (
	errSignedOut = reason.Give(fmt.Errorf("that token has been signed out%.0w", ErrBadToken), "signed_out")
	errGone      = reason.Give(fmt.Errorf("that token's player has been deleted%.0w", ErrBadToken), "player_gone")
)

// A Visit is a use of a token.
type Visit struct {
	Player
	// Aged is set if it is a day or more since all that is the player's was renewed.
	Aged bool
}

// Authenticate returns whose token this is.
func (l *Ledger) Authenticate(ctx context.Context, token string) (Visit, error) {
	id, field := Owner(token), tokenKind.field(token)
	if id == "" {
		return Visit{}, ErrBadToken
	}
	var read *redis.SliceCmd
	var life, listLife *redis.DurationCmd
	err := l.store.Read(ctx, store.ShardOf(id), func(p redis.Pipeliner) {
		read = p.HMGet(ctx, store.PlayerKey(id), "format", "name", "token", field)
		life, listLife = p.PTTL(ctx, store.PlayerKey(id)), p.PTTL(ctx, store.MadeKey(id))
	})
	if err != nil {
		return Visit{}, err
	}
	values, err := read.Result()
	if err != nil {
		return Visit{}, record.ErrDamaged
	}
	version, _ := values[0].(string)
	name, _ := values[1].(string)
	first, _ := values[2].(string)
	lastUsed, later := values[3].(string)
	if version == "" {
		return Visit{}, l.whyMissing(ctx, id)
	}
	if err := checkFormat(version); err != nil {
		return Visit{}, err
	}
	if !later && subtle.ConstantTimeCompare([]byte(first), hash(token)) != 1 {
		return Visit{}, errSignedOut
	}

	// This is not worth turning a player away for, and the next visit tries again.
	if used, _ := strconv.ParseInt(lastUsed, 10, 64); later && l.store.Now()-used > day.Milliseconds() {
		_ = l.store.RunEvenIfFull(ctx, updateScript, []string{store.PlayerKey(id)}, field, l.store.Now()).Err()
	}
	// A game renews the player alone, so it is their list's life that says whether their decks have been.
	return Visit{Player{strings.Clone(id), name}, aged(life.Val()) || aged(listLife.Val())}, nil
}

func aged(life time.Duration) bool { return life > 0 && life < activeLife-day }

func (l *Ledger) whyMissing(ctx context.Context, player string) error {
	var gone *redis.IntCmd
	if err := l.store.Read(ctx, store.ShardOf(player), func(p redis.Pipeliner) { gone = p.Exists(ctx, store.GoneKey(player)) }); err != nil {
		return err
	}
	if gone.Val() == 1 {
		return errGone
	}
	return ErrBadToken
}
