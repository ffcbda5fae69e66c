package store

import (
	"context"
	"fmt"
	"slices"

	"flipside/hub/internal/record"

	"github.com/redis/go-redis/v9"
)

// Game reads a game. There is none until it is over.
func (s *Store) Game(ctx context.Context, id string) (record.Game, error) {
	if !validID(id) {
		return record.Game{}, ErrNotFound
	}
	stored, err := s.readGames(ctx, id)
	if err != nil {
		return record.Game{}, err
	}
	return stored[0].decode()
}

type storedGame struct{ record, moves string }

func (s *Store) readGames(ctx context.Context, ids ...string) ([]storedGame, error) {
	reads := make([]*redis.SliceCmd, len(ids))
	err := s.pipeline(ctx, func(p redis.Pipeliner) {
		for i, id := range ids {
			reads[i] = p.MGet(ctx, gameKey(id), movesKey(id))
		}
	})
	if err != nil {
		return nil, err
	}
	stored := make([]storedGame, len(ids))
	for i, read := range reads {
		stored[i].record, _ = read.Val()[0].(string)
		stored[i].moves, _ = read.Val()[1].(string)
	}
	return stored, nil
}

// partOf returns a seat's part in the game.
func partOf(g record.Game, seat int) Played {
	p := Played{
		Game: g.GameID, Ended: g.Ended, Grid: fmt.Sprintf("%dx%d", min(g.Rows, g.Cols), max(g.Rows, g.Cols)),
		Pairs: g.Game.Scores[seat].Pairs, Turns: g.Game.Scores[seat].Turns,
	}
	switch {
	case len(g.Seats) == 1:
		p.Result = "solo"
	case !slices.Contains(g.Winners, seat):
		p.Result = "loss"
	case len(g.Winners) == 1:
		p.Result = "win"
	default:
		p.Result = "draw"
	}
	return p
}

func (stored storedGame) decode() (record.Game, error) {
	if stored.record == "" {
		return record.Game{}, ErrNotFound
	}
	return record.DecodeGame(stored.record, stored.moves)
}
