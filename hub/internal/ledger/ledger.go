// Package ledger keeps players, decks, pictures, classes and leaderboards in Redis. It stores what it is told, and decides
// nothing: package results says what a game is worth.
package ledger

import (
	"embed"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/store"
	"flipside/internal/memo"
)

// The formats that this release writes, one for each kind of record. Each is a hash or JSON, so a
// reader passes over a field that it doesn't know, and a new field needs no new format.
const playerFormat, deckFormat, pictureFormat, classFormat = 1, 1, 1, 1

// How long things are kept.
const (
	day           = 24 * time.Hour
	newPlayerLife = 7 * day // until their token is first used
	// activeLife is a player's and their decks' after a visit or a game. It is renewed at most once a day, so it has a
	// day over the year.
	activeLife      = 366 * day
	leaderboardLife = 15 * day // this week and the next, from the last entry
	meetingLife     = 2 * day
	signOutLife     = day // of the mark, which nodes read every second
)

//go:embed *.lua
var scripts embed.FS

// How many of each a node remembers.
const classesKept, decksKept = 128, 20_000

// A Ledger is safe for concurrent use.
type Ledger struct {
	store *store.Store
	redis redis.UniversalClient
	// classes spares decoding a long roster for each pupil who calls. It is never trusted without asking Redis.
	classes memo.Map[Class]
	// pictured says whether a saved deck has pictures, which never changes.
	pictured memo.Map[bool]
}

// New returns the ledger in a store.
func New(s *store.Store) *Ledger {
	return &Ledger{store: s, redis: s.Client(), classes: memo.Map[Class]{Max: classesKept}, pictured: memo.Map[bool]{Max: decksKept}}
}
