package ledger

import (
	"context"
	"encoding/json"
	"time"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
)

// A document is its format's byte followed by JSON. Decks and classes are documents.

func (l *Ledger) setDocument(ctx context.Context, key string, format byte, value any, life time.Duration) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return l.store.Do(ctx, "SET", key, append([]byte{format}, body...), "PX", life).Err
}

func (l *Ledger) getDocument(ctx context.Context, key string, newest byte, value any) error {
	read := l.store.Do(ctx, "GET", key)
	switch {
	case read.Missing():
		return store.ErrNotFound
	case redis.IsWrongType(read.Err):
		return record.ErrDamaged
	case read.Err != nil:
		return read.Err
	}
	return ReadDocument(read.Text(), newest, value)
}

// ReadDocument decodes one into each of some values.
func ReadDocument(data string, newest byte, values ...any) error {
	if len(data) > 0 && data[0] > newest {
		return record.ErrNewer
	}
	for _, value := range values {
		if len(data) == 0 || json.Unmarshal([]byte(data[1:]), value) != nil {
			return record.ErrDamaged
		}
	}
	return nil
}
