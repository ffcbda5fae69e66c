package ledger

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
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
	var read, life, listLife *redis.Reply
	err := l.store.Read(ctx, schema.ShardOf(id), func(b *redis.Batch) {
		read = b.Do("HMGET", schema.PlayerKey(id), "format", "name", "token", field)
		life, listLife = b.Do("PTTL", schema.PlayerKey(id)), b.Do("PTTL", schema.MadeKey(id))
	})
	if err != nil {
		return Visit{}, err
	}
	if read.Err != nil {
		return Visit{}, record.ErrDamaged
	}
	values := read.List()
	version, name, first, lastUsed := values[0].Text(), values[1].Text(), values[2].Text(), values[3]
	later := !lastUsed.Missing()
	if version == "" {
		return Visit{}, l.whyMissing(ctx, id)
	}
	if err := checkFormat(version); err != nil {
		return Visit{}, err
	}
	if !later && subtle.ConstantTimeCompare([]byte(first), hash(token)) != 1 {
		return Visit{}, errSignedOut
	}

	// A failure to note the day is not worth turning a player away for: the next visit tries again.
	if later && l.store.Now()-lastUsed.Int() > day.Milliseconds() {
		_, _ = l.update(ctx, &redis.Tx{EvenIfFull: true}, id, field, l.store.Now())
	}
	// A game renews the player alone, so it is their list's life that says whether their decks have been.
	return Visit{Player{strings.Clone(id), name}, aged(life.Int()) || aged(listLife.Int())}, nil
}

func aged(ms int64) bool { return ms > 0 && ms < (activeLife-day).Milliseconds() }

func (l *Ledger) whyMissing(ctx context.Context, player string) error {
	var gone *redis.Reply
	if err := l.store.Read(ctx, schema.ShardOf(player), func(b *redis.Batch) { gone = b.Do("EXISTS", schema.GoneKey(player)) }); err != nil {
		return err
	}
	if gone.Int() == 1 {
		return errGone
	}
	return ErrBadToken
}
