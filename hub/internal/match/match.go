// Package match assigns players to rooms: it opens the room that somebody asks for, and runs the queues in which
// strangers and classmates meet.
//
// A node serves each queue in rounds. A round reads the queue once for everybody who called while the last was under
// way, so a crowd takes as few round trips as one caller. Nodes don't take turns: their assignments are commits, and
// one that another has outdated fails and goes into the next round.
package match

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"flipside/game/deck"
	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

const (
	// maxRound is the most callers in one round. It is even, so that a crowd leaves nobody over.
	maxRound = 512
	// Past maxCallers on a node, or after waiting for patience, a caller gets store.ErrOverloaded.
	maxCallers, patience = 10_000, 5 * time.Second
)

// A Matcher is a node's. Set the exported fields before use; after that it is safe for concurrent use.
type Matcher struct {
	Store   *store.Store
	Ledger  *ledger.Ledger
	Rooms   *live.Rooms
	Lessons *lesson.Lessons
	Health  *health.Health
	// Private keeps every room off the public list.
	Private bool

	mu sync.Mutex
	// queues holds who waits for the next round. A queue is here for as long as a goroutine serves it.
	queues  map[protocol.Search][]*caller
	callers int
}

// A caller is one call of Match.
type caller struct {
	player ledger.Player
	wish   protocol.Opponent
	from   *limit.Address
	since  time.Time
	answer chan outcome
}

// An outcome is a room, or why there is none.
type outcome struct {
	protocol.Assignment
	err error
}

// Match returns a room in which a seat is held for the player: the one where they already wait, that of somebody else
// who does, or a new one. In a class it is their game in play, if they have one.
func (m *Matcher) Match(search protocol.Search, player ledger.Player, from *limit.Address) (protocol.Assignment, error) {
	c := &caller{player, search.Opponent, from, time.Now(), make(chan outcome, 1)}
	search.Opponent = "" // what is left names the queue
	search.Deck = cmp.Or(search.Deck, deck.Default)
	if search.Class != "" {
		search.Deck = ""
	}
	if !m.enqueue(search, c) {
		return protocol.Assignment{}, store.ErrOverloaded
	}
	o := <-c.answer
	m.mu.Lock()
	defer m.mu.Unlock()
	m.callers--
	return o.Assignment, o.err
}

func (m *Matcher) enqueue(search protocol.Search, c *caller) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.callers >= maxCallers {
		return false
	}
	if m.queues == nil {
		m.queues = map[protocol.Search][]*caller{}
	}
	waiting, served := m.queues[search]
	m.queues[search] = append(waiting, c)
	m.callers++
	if !served {
		go m.serve(search)
	}
	return true
}

// serve runs rounds until nobody waits.
func (m *Matcher) serve(search protocol.Search) {
	for callers := m.next(search, nil); len(callers) > 0; callers = m.next(search, callers) {
		callers = m.round(search, callers)
	}
}

// next returns a round's callers, beginning with those left from the last. If there are none, the queue is forgotten.
func (m *Matcher) next(search protocol.Search, left []*caller) []*caller {
	m.mu.Lock()
	defer m.mu.Unlock()
	waiting := m.queues[search]
	n := min(len(waiting), maxRound-len(left))
	m.queues[search] = waiting[n:]
	if len(left)+n == 0 {
		delete(m.queues, search)
	}
	return append(left, waiting[:n]...)
}

// Waiting returns the built-in decks on which somebody is waiting. A saved deck's id is for those who were sent it.
func (m *Matcher) Waiting(ctx context.Context) ([]string, error) {
	decks := []string{}
	for _, d := range deck.BuiltIn() {
		search, err := m.Store.Search(ctx, store.DeckQueue(d.ID), nil)
		if err != nil {
			return nil, err
		}
		found, err := m.Rooms.Read(ctx, search.Rooms...)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(found, func(f store.Snapshot) bool { return f.Err == nil && f.Record.Room.Seeking() }) {
			decks = append(decks, d.ID)
		}
	}
	return decks, nil
}
