package live

import (
	"context"
	crand "crypto/rand"
	"math/rand/v2"
	"sync"

	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/room"
)

// shufflers are cryptographic generators, each seeded by the system.
var shufflers = sync.Pool{New: func() any {
	var seed [32]byte
	crand.Read(seed[:])
	return rand.New(rand.NewChaCha8(seed))
}}

// A Deal is what a room's next game is made from. It is fetched beforehand, so that the rules never wait for Redis.
type Deal struct {
	GameID, Deck string
	// Pairs may be nil, and the room then plays its last pairs again.
	Pairs []deck.Pair
	// Edit and Class are as in a room.World.
	Edit  string
	Class *room.Settings
}

// NewDeal returns a deal for a room.
func NewDeal(code, deck string, pairs []deck.Pair) *Deal {
	return &Deal{GameID: schema.NewGameID(code), Deck: deck, Pairs: pairs}
}

// world returns the time, dice and pairs that the rules are given with a command. d is nil if that never deals a game.
func (d *Deal) world(now int64, rng *rand.Rand) room.World {
	w := room.World{Now: now, Rand: rng}
	if d != nil {
		w.Deck, w.Edit, w.Class = d.Deck, d.Edit, d.Class
		w.NextGame = func() (string, []deck.Pair) { return d.GameID, d.Pairs }
	}
	return w
}

// An Opening is all that it takes to open a room.
type Opening struct {
	Creator  string
	Settings room.Settings
	Bots     []bot.Level
	Pairs    []deck.Pair
	// Holds are the seats that an Assignment keeps for its players.
	Holds      []room.Hold
	Assignment *store.Assignment
}

// Open creates a room, and returns its code.
func (rs *Rooms) Open(ctx context.Context, o Opening) (string, error) {
	for {
		commit := o.prepare(rs.store.Now())
		switch stored, err := rs.store.Send(commit, redis.Deadline(ctx)); {
		case stored == commit.Record:
			return stored.Room.Code, nil
		case store.Unanswered(err):
			return "", err
		} // otherwise the code is taken
	}
}

func (o Opening) prepare(now int64) *store.Commit {
	rng := shufflers.Get().(*rand.Rand)
	defer shufflers.Put(rng)
	code := schema.NewCode(o.Settings.Queue)
	world := NewDeal(code, o.Settings.Deck, o.Pairs).world(now, rng)
	r := room.New(code, o.Creator, o.Settings, o.Bots, world)
	for _, hold := range o.Holds {
		r, _, _ = room.Apply(r, hold, world) // a new room has a seat for each
	}
	commit := store.Prepare(nil, r, syncEvent, now)
	if o.Assignment != nil {
		commit.Assign(*o.Assignment)
	}
	return commit
}
