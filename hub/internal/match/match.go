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

	"flipside/game/deck"
	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/rounds"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// A Matcher opens rooms and serves queues for one node. Set the exported fields before use; after that it is safe for concurrent use.
type Matcher struct {
	Store   *store.Store
	Ledger  *ledger.Ledger
	Rooms   *live.Rooms
	Lessons *lesson.Lessons
	Health  *health.Health
	// Private keeps every room off the public list.
	Private bool

	queues rounds.Queues[protocol.Search, *caller]
}

// A caller is a player who has asked for a match, and then the answer.
type caller struct {
	player ledger.Player
	wish   protocol.Opponent
	from   *limit.Address
	outcome
}

// An outcome is a room, or why there is none.
type outcome struct {
	protocol.Assignment
	err error
}

// Match returns a room in which a seat is held for the player: the one where they already wait, that of somebody else
// who does, or a new one. In a class it is their game in play, if they have one.
func (m *Matcher) Match(search protocol.Search, player ledger.Player, from *limit.Address) (protocol.Assignment, error) {
	c := &caller{player: player, wish: search.Opponent, from: from}
	search.Opponent = "" // what is left names the queue
	search.Deck = cmp.Or(search.Deck, deck.Default)
	if search.Class != "" {
		search.Deck = ""
	}
	err := m.queues.Join(search, c, m.round)
	return c.Assignment, cmp.Or(err, c.err)
}

// Waiting returns the built-in decks on which somebody is waiting. A saved deck's id is for those who were sent it.
func (m *Matcher) Waiting(ctx context.Context) ([]string, error) {
	decks := []string{}
	for _, d := range deck.BuiltIn() {
		search, err := m.Store.Search(ctx, schema.DeckQueue(d.ID), nil)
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
