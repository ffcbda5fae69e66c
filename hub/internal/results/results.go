// Package results turns a finished game into totals, standings and a class's tally. The rules for that are pure
// functions, in rules.go and package class. The Counter reads games, applies the rules and hands the outcome to the ledger.
package results

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"flipside/hub/internal/archive"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/public"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/room"
)

// atATime is how many games are counted before they are taken off the deadlines. Each may take two round trips, and a
// sweep's time is limited: a backlog that was taken off only as a whole could be begun again for ever.
const atATime = 8

// A Counter counts finished games. It keeps nothing itself, so any node's can count any game.
type Counter struct {
	Store   *store.Store
	Ledger  *ledger.Ledger
	Lessons *lesson.Lessons
	// Archive, if not nil, is handed each game that has been counted.
	Archive *archive.Archive
}

// Count counts games, and then takes them off the deadlines. Every step is safe to repeat, so a game counts once
// however often this is cut short or run. A game that can't be counted yet stays due, and holds up no other.
func (c Counter) Count(ctx context.Context, ids []string) error {
	found, err := c.Store.LastingGames(ctx, ids...)
	if err != nil {
		return err
	}
	// The earliest goes first, as only two people's first game of a day ranks.
	slices.SortFunc(found, func(a, b store.FoundGame) int { return cmp.Compare(a.Ended, b.Ended) })
	for some := range slices.Chunk(found, atATime) {
		if err := c.count(ctx, some); err != nil {
			return err
		}
	}
	return nil
}

func (c Counter) count(ctx context.Context, found []store.FoundGame) error {
	var parts []ledger.Part
	var done, decks []string
	for _, f := range found {
		switch {
		case errors.Is(f.Err, record.ErrNewer): // a newer node will count it
			continue
		case f.Err != nil:
			done = append(done, f.ID)
			continue
		}
		ranks, err := c.ranks(ctx, f.Game)
		if err != nil {
			return err
		}
		counted := true
		if f.Class != "" {
			counted, err = c.Lessons.AddGame(ctx, f.Game, tallyOf(f.Game))
		}
		if err != nil {
			return err
		}
		if counted {
			done = append(done, f.ID)
		}
		parts = append(parts, partsOf(f.Game, ranks)...)
		decks = append(decks, f.Deck)
	}
	again, err := c.Ledger.Add(ctx, parts)
	if err != nil {
		return err
	}
	if err := c.Ledger.KeepDecks(ctx, decks); err != nil {
		return err
	}
	done = slices.DeleteFunc(done, func(id string) bool { return slices.Contains(again, id) })
	if c.Archive != nil {
		if err := c.Archive.Take(ctx, done); err != nil {
			return err
		}
	}
	return c.Store.Counted(ctx, done)
}

// ranks reports whether a game may count on a leaderboard.
func (c Counter) ranks(ctx context.Context, g record.Game) (bool, error) {
	if !g.TestsMemory() {
		return false, nil
	}
	isPublic, err := public.Judge{Ledger: c.Ledger}.Games(ctx, []room.Settings{g.Settings})
	if !isPublic[0] || len(g.Seats) == 1 {
		return isPublic[0], err
	}
	if !fairMatch(g) {
		return false, nil
	}
	first, err := c.Ledger.Meet(ctx, g.Seats[0].Player, g.Seats[1].Player, g.GameID, g.Ended)
	return first == g.GameID, err
}
