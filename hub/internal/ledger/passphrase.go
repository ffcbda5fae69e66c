package ledger

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/store"
)

const passphraseField = "passphrase"

var passphraseScript = store.LoadScript(scripts, "passphrase")

// NotePassphrase notes which a player has given, so that a new one must be given anew.
func (l *Ledger) NotePassphrase(ctx context.Context, player, passphrase string) error {
	return l.store.RunEvenIfFull(ctx, passphraseScript, []string{store.PlayerKey(player)}, hash(player+passphrase)).Err()
}

// GavePassphrase reports whether that is the one that was noted.
func (l *Ledger) GavePassphrase(ctx context.Context, player, passphrase string) (bool, error) {
	noted, err := l.redis.HGet(ctx, store.PlayerKey(player), passphraseField).Result()
	if errors.Is(err, redis.Nil) {
		return false, nil
	}
	return noted == string(hash(player+passphrase)), err
}
