// Package ledger keeps players, their lists, decks, pictures and leaderboards in Redis. It stores what it is told, and decides
// nothing: package results says what a game is worth.
package ledger

import (
	"context"
	"embed"
	"time"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/internal/memo"
)

// The formats that this release writes, one for each kind of record. Each is a hash or JSON, so a
// reader passes over a field that it doesn't know, and a new field needs no new format.
const playerFormat, deckFormat, pictureFormat = 1, 1, 1

// How long things are kept.
const (
	day           = 24 * time.Hour
	newPlayerLife = 7 * day // until their token is first used
	// activeLife is how long a player and their decks last after a visit or a game. It is renewed at most once a day,
	// so it is a day more than the year that is promised.
	activeLife      = 366 * day
	leaderboardLife = 15 * day // this week and the next, from the last entry
	meetingLife     = 2 * day
	signOutLife     = day // of the mark, which nodes read every second
)

//go:embed *.lua
var scripts embed.FS

// decksKept is how many a node remembers.
const decksKept = 20_000

// A Ledger is safe for concurrent use.
type Ledger struct {
	store *store.Store
	// pictured says whether a saved deck has pictures, which never changes.
	pictured memo.Map[bool]
}

// New returns the ledger in a store.
func New(s *store.Store) *Ledger {
	return &Ledger{store: s, pictured: memo.Map[bool]{Max: decksKept}}
}

// keep commits a transaction that no crash may undo.
func (l *Ledger) keep(ctx context.Context, tx *redis.Tx) error {
	return l.store.Keep(ctx, func(ctx context.Context) error {
		_, err := l.store.Commit(ctx, tx)
		return err
	})
}
