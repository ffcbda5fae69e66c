package results

import (
	"context"
	"slices"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/public"
	"flipside/hub/internal/store"
)

// siftBatch is how many standings are read at a time.
const siftBatch = 256

// Sift empties some weeks' [ledger.UnsiftedBoard]. Each player on it gets the place that their best public game of that
// week has earned, if they have one. It is safe to repeat.
func (c Counter) Sift(ctx context.Context, weeks ...string) error {
	for _, week := range weeks {
		for more := true; more; {
			standings, err := c.Ledger.Leaders(ctx, ledger.UnsiftedBoard, week, siftBatch)
			if err != nil {
				return err
			}
			for _, s := range standings {
				if err := c.sift(ctx, week, s.Player); err != nil {
					return err
				}
			}
			more = len(standings) == siftBatch
		}
	}
	return nil
}

func (c Counter) sift(ctx context.Context, week, player string) error {
	totals, err := c.Ledger.Totals(ctx, player)
	if store.Unanswered(err) {
		return err
	}
	games := slices.DeleteFunc(totals.Recent, func(p ledger.Played) bool { return !wholeSolo(p) || ledger.Week(p.Ended) != week })
	games, err = public.Judge{Ledger: c.Ledger, Archive: c.Archive}.Among(ctx, games)
	if err != nil {
		return err
	}
	summaries, err := c.Archive.Summaries(ctx, ledger.GameIDs(games))
	if err != nil {
		return err
	}
	turns := 0
	for i, g := range games {
		if summaries[i].TestsMemory && (turns == 0 || g.Turns < turns) {
			turns = g.Turns
		}
	}
	return c.Ledger.Sift(ctx, week, player, turns)
}
