package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
)

// A document is its format's byte followed by JSON. Decks and classes are documents.

func (l *Ledger) setDocument(ctx context.Context, key string, format byte, value any, life time.Duration) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return l.redis.Set(ctx, key, append([]byte{format}, body...), life).Err()
}

func (l *Ledger) getDocument(ctx context.Context, key string, newest byte, value any) error {
	data, err := l.redis.Get(ctx, key).Bytes()
	switch {
	case errors.Is(err, redis.Nil):
		return store.ErrNotFound
	case store.IsWrongType(err):
		return record.ErrDamaged
	case err != nil:
		return err
	}
	return readDocument(data, newest, value)
}

// readDocument decodes one into each of some values.
func readDocument(data []byte, newest byte, values ...any) error {
	if len(data) > 0 && data[0] > newest {
		return record.ErrNewer
	}
	for _, value := range values {
		if len(data) == 0 || json.Unmarshal(data[1:], value) != nil {
			return record.ErrDamaged
		}
	}
	return nil
}
