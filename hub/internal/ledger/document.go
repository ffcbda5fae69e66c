package ledger

import (
	"context"
	"encoding/json"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
)

// A document is its format's byte followed by JSON. Decks and classes are documents.

func encodeDocument(format byte, value any) ([]byte, error) {
	body, err := json.Marshal(value)
	return append([]byte{format}, body...), err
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
