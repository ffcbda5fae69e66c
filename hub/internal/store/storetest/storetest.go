// Package storetest plays rooms straight into a store, with no node in between. Only tests import it.
package storetest

import (
	"cmp"
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/rig"
	"flipside/room"
)

// A Store is a registered store that ends with its test.
type Store struct {
	*store.Store
	// Damage has a line for each damaged key that was reported.
	Damage *rig.Output
	t      testing.TB
}

// Open opens the Redis at a URL, or the embedded store.
func Open(t testing.TB, url string) *Store { return OpenIn(t.Context(), t, url) }

// OpenIn is Open with a context, which may have a dialer.
func OpenIn(ctx context.Context, t testing.TB, url string) *Store {
	damage := new(rig.Output)
	s, err := store.Open(ctx, redis.Config{URL: url, File: filepath.Join(t.TempDir(), "flipside.db"), Damaged: func(what string) { rig.Must(damage.Write([]byte(what + "\n"))) }})
	rig.Check(t, err)
	t.Cleanup(func() {
		rig.Check(t, s.Close())
		if url == "" {
			Reopens(t, s.Embedded())
		}
	})
	rig.Check(t, s.Register(ctx))
	return &Store{s, damage, t}
}

// Must runs a command that must succeed.
func (s *Store) Must(command ...any) *redis.Reply {
	s.t.Helper()
	reply := s.Do(s.t.Context(), command...)
	rig.Check(s.t, reply.Err)
	return reply
}

// Life returns how long a key has left, to the hour.
func (s *Store) Life(key string) time.Duration {
	return (time.Duration(s.Must("PTTL", key).Int()) * time.Millisecond).Round(time.Hour)
}

// Each runs a test on the embedded store, and on a real Redis.
func Each(t *testing.T, test func(*testing.T, *Store)) {
	rig.EachStore(t, func(t *testing.T, url string) { test(t, Open(t, url)) })
}

// World deals a room animals.
func World(code string, now int64) room.World {
	return room.World{Now: now, Rand: rand.New(rand.NewPCG(rand.Uint64(), 0)), NextGame: func() (string, []deck.Pair) {
		return schema.NewGameID(code), deck.Find(deck.Default).Pairs
	}}
}

// Soon is a deadline that no test reaches.
func Soon() time.Time { return time.Now().Add(rig.Patience) }

// A Match is a 4×5 room, and its latest record.
type Match struct {
	*record.Record
	s *Store
}

// NewMatch creates a room, of two seats unless the settings say otherwise, and has players join it.
func (s *Store) NewMatch(settings room.Settings, players ...string) *Match {
	settings.SeatCount, settings.Rows, settings.Cols, settings.Deck = cmp.Or(settings.SeatCount, 2), 4, 5, cmp.Or(settings.Deck, deck.Default)
	m, code := &Match{s: s}, schema.NewCode(settings.Queue)
	m.Send(store.Prepare(nil, room.New(code, "creator", settings, nil, World(code, 0)), room.Event{}, s.Now()))
	for _, player := range players {
		m.Do(room.Join{Actor: room.Actor{Player: player, Conn: 1}, Name: "Name of " + player, Node: "node"})
	}
	return m
}

// Resume takes up a room that is stored.
func (s *Store) Resume(code string) *Match {
	found := rig.Must(s.Load(s.t.Context(), code))[0]
	rig.Check(s.t, found.Err)
	return &Match{found.Record, s}
}

// Prepare makes the commit of a command that must be allowed.
func (m *Match) Prepare(command room.Command) *store.Commit {
	next, event, err := room.Apply(m.Room, command, World(m.Room.Code, m.s.Now()))
	rig.Check(m.s.t, err)
	return store.Prepare(m.Record, next, event, m.s.Now())
}

// Send makes a commit that must succeed.
func (m *Match) Send(c *store.Commit) {
	m.Record = rig.Must(m.s.Send(c, Soon()))
	if m.Record != c.Record {
		m.s.t.Fatal("the commit lost to another")
	}
}

// Do commits a command.
func (m *Match) Do(command room.Command) { m.Send(m.Prepare(command)) }

// Mover is whose turn it is.
func (m *Match) Mover() room.Actor {
	return room.Actor{Player: m.Room.Seats[m.Room.Game.Turn].Player, Conn: 1}
}

// Flip is the mover's flip of a card.
func (m *Match) Flip(card int) room.Flip {
	return room.Flip{Actor: m.Mover(), Card: card, Step: m.Room.Step}
}

// Miss plays so many turns that find nothing.
func (m *Match) Miss(turns int) {
	for solution := m.Room.Game.Solution; turns > 0; turns-- {
		m.Do(m.Flip(0))
		m.Do(m.Flip(slices.IndexFunc(solution, func(c game.Card) bool { return c.Pair != solution[0].Pair })))
	}
}

// Take has the mover find so many pairs, and returns the game's id.
func (m *Match) Take(pairs int) string {
	for card, c := range m.Room.Game.Solution {
		if pairs > 0 && m.Room.Game.Owners[card] == game.None {
			m.Do(m.Flip(card))
			m.Do(m.Flip(card + 1 + slices.Index(m.Room.Game.Solution[card+1:], c)))
			pairs--
		}
	}
	return m.Room.GameID
}

// Sweep has the mover take every pair, and returns the game's id.
func (m *Match) Sweep() string { return m.Take(len(m.Room.Game.Solution) / 2) }

// LoadFixture stores the keys of a fixture, which has each one's type and then its contents, as Go string literals.
func (s *Store) LoadFixture(keys map[string][]string) {
	for key, quoted := range keys {
		command := []any{map[string]string{"string": "SET", "hash": "HSET", "zset": "ZADD", "set": "SADD"}[quoted[0]], rig.Must(strconv.Unquote(key))}
		for _, value := range quoted[1:] {
			command = append(command, rig.Must(strconv.Unquote(value)))
		}
		s.Must(command...)
	}
}
