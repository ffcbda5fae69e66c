package upkeep

import (
	"context"
	"maps"
	"slices"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// The player themselves: their name, their secrets and their scores.

func (w *walk) listPlayer(ctx context.Context) error {
	secrets, err := w.Ledger.Secrets(ctx, w.held.ID)
	w.me.ID, w.me.Name, w.me.HasKey = w.held.ID, w.held.Name, slices.ContainsFunc(secrets, ledger.Secret.Lasting)
	return err
}

func (w *walk) showPlayer(ctx context.Context) (any, error) {
	secrets, err := w.Ledger.Secrets(ctx, w.held.ID)
	return map[string]any{"id": w.held.ID, "name": w.held.Name, "secrets": secrets}, err
}

func (w *walk) renewPlayer(ctx context.Context) error { return w.Ledger.RenewPlayer(ctx, w.held.ID) }

func (w *walk) renamePlayer(ctx context.Context) error {
	return w.Ledger.Rename(ctx, w.held.ID, w.held.Name)
}

func (w *walk) removePlayer(ctx context.Context) error { return w.Ledger.RemovePlayer(ctx, w.held.ID) }

func (w *walk) showScores(ctx context.Context) (any, error) {
	totals, err := w.Ledger.Totals(ctx, w.held.ID)
	if err != nil {
		return nil, err
	}
	boards := []protocol.Leaderboard{}
	for _, week := range w.Ledger.Weeks() {
		for _, board := range slices.Sorted(maps.Keys(ledger.Boards)) {
			s, err := w.Ledger.Standing(ctx, ledger.Boards[board], week, w.held.ID)
			if err == nil {
				boards = append(boards, protocol.Leaderboard{Board: board, Week: week, Entries: []protocol.Standing{}, You: new(s.Line(w.held.Name))})
			} else if store.Unanswered(err) && !redis.IsWrongType(err) {
				return nil, err
			}
		}
	}
	return struct {
		protocol.Profile
		Leaderboards []protocol.Leaderboard `json:"leaderboards"`
	}{totals.Profile(), boards}, nil
}

func (w *walk) removeStandings(ctx context.Context) error {
	return w.Ledger.RemoveStandings(ctx, w.held.ID)
}
