package archive

import (
	"context"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/game/bot"
	"flipside/hub/internal/store"
	"flipside/room"
)

const (
	// summariesKept is how many a node remembers.
	summariesKept = 20_000
	// readsAtOnce bounds the games that are read at the same time for their summaries, and summariesTimeout the time for them all.
	readsAtOnce      = 16
	summariesTimeout = 3 * time.Second
)

// A Summary is what a list needs to know of a finished game: its room's settings as they were then, and who played.
type Summary struct {
	room.Settings
	Players []Player
	// TestsMemory is as for a room.
	TestsMemory bool
}

// A Player is a person or a bot that had a part in a game.
type Player struct {
	ID  string
	Bot bot.Level
}

// Summaries has the zero Summary for a game that is gone or can't be read. With an error, it still has the others.
func (a *Archive) Summaries(ctx context.Context, ids []string) ([]Summary, error) {
	ctx, cancel := context.WithTimeout(ctx, summariesTimeout)
	defer cancel()
	summaries := make([]Summary, len(ids))
	var reads errgroup.Group
	reads.SetLimit(readsAtOnce)
	for i, id := range ids {
		reads.Go(func() (err error) {
			summaries[i], err = a.summary(ctx, id)
			if store.Unanswered(err) {
				return err
			}
			return nil
		})
	}
	return summaries, reads.Wait()
}

// summary clones its strings, which would otherwise keep the game's faces in memory.
func (a *Archive) summary(ctx context.Context, id string) (Summary, error) {
	if s, known := a.summaries.Get(id); known {
		return s, nil
	}
	g, err := a.Game(ctx, id)
	if err != nil {
		return Summary{}, err
	}
	s := Summary{Settings: g.Settings, TestsMemory: g.TestsMemory()}
	s.Deck, s.Queue, s.Class = strings.Clone(s.Deck), strings.Clone(s.Queue), strings.Clone(s.Class)
	for _, seat := range g.Seats {
		if seat.Player != "" {
			s.Players = append(s.Players, Player{strings.Clone(seat.Player), bot.Level(strings.Clone(string(seat.Bot)))})
		}
	}
	a.summaries.Put(id, s)
	return s, nil
}
