package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/redis/go-redis/v9"

	"flipside/game"
	"flipside/room"
)

// A Game is a finished game: its room as it stood at the end, with the whole history in Game.Moves.
type Game struct {
	*room.Room
	Ended int64
}

// encodeGame stores a game as a room's record that names nobody, so that a player who is removed leaves only an id.
// Its version is the time at which the game ended.
func encodeGame(last *Record, ended int64) string {
	r := *last.Room
	r.Creator, r.Seats = "", slices.Clone(r.Seats)
	for i, s := range r.Seats {
		r.Seats[i] = room.Seat{Player: s.Player, Bot: s.Bot}
		if s.Bot != "" {
			r.Seats[i].Name = s.Name
		}
	}
	rec := Record{Room: &r, Version: uint64(ended), spilled: last.spilled}
	return string(rec.encode(make([]byte, 0, 512)))
}

// Game reads a game. There is none until it is over.
func (s *Store) Game(ctx context.Context, id string) (Game, error) {
	if !validID(id) {
		return Game{}, ErrNotFound
	}
	stored, err := s.readGames(ctx, id)
	if err != nil {
		return Game{}, err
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

func (stored storedGame) decode() (Game, error) {
	rec, err := decode(stored.record, "")
	if err != nil {
		return Game{}, err
	}
	earlier, c := make([]game.Move, len(stored.moves)/2), codec{reading: true, in: stored.moves}
	for i := range earlier {
		c.move(&earlier[i])
	}
	g := &rec.Room.Game
	if len(earlier) != rec.spilled || !legalMoves(earlier, g) {
		return Game{}, ErrDamaged
	}
	g.Moves = append(earlier, g.Moves...)
	return Game{rec.Room, int64(rec.Version)}, nil
}

// played returns a seat's part in the game.
func (g Game) played(seat int) Played {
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
