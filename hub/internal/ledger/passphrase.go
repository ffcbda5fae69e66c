package ledger

import (
	"context"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

const passphraseField = "passphrase"

// NotePassphrase notes which a player has given, so that a new one must be given anew.
func (l *Ledger) NotePassphrase(ctx context.Context, player, passphrase string) error {
	tx, key := &redis.Tx{EvenIfFull: true}, schema.PlayerKey(player)
	return l.keep(ctx, tx.Expect("1", "EXISTS", key).Do("HSET", key, passphraseField, hash(player+passphrase)))
}

// GavePassphrase reports whether that is the one that was noted.
func (l *Ledger) GavePassphrase(ctx context.Context, player, passphrase string) (bool, error) {
	noted := l.store.Do(ctx, "HGET", schema.PlayerKey(player), passphraseField)
	return noted.Text() == string(hash(player+passphrase)), noted.Err
}
