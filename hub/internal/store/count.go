package store

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"flipside/game/deck"
	"flipside/hub/internal/record"
)

var countScript = script("count")

// Count adds finished games to their players' totals, to the leaderboards and to their classes, and then takes them
// off the deadlines. Every step is safe to repeat, so a game counts once however often this is cut short or run.
func (s *Store) Count(ctx context.Context, ids []string) error {
	stored, err := s.readGames(ctx, ids...)
	if err != nil {
		return err
	}
	var parts []part
	var done, decks []string
	for i, id := range ids {
		g, err := stored[i].decode()
		if errors.Is(err, record.ErrNewer) {
			continue // a newer node will count it
		}
		if done = append(done, id); err != nil {
			continue
		}
		for seat := range g.Seats {
			if g.Seats[seat].Bot == "" {
				parts = append(parts, part{g, seat})
			}
		}
		if deck.Find(g.Deck) == nil {
			decks = append(decks, g.Deck)
		}
		if err := s.countInClass(ctx, g); err != nil {
			return err
		}
	}
	err = byLane(s, parts, func(p part) shard { return shardOf(p.player()) }, func(_ *Lane, parts []part) error {
		return s.countParts(ctx, parts)
	})
	if err != nil {
		return err
	}
	return s.pipeline(ctx, func(p redis.Pipeliner) {
		for _, id := range decks {
			p.PExpire(ctx, deckKey(id), activeLife)
		}
		for _, id := range done {
			p.ZRem(ctx, shardOf(id).dueKey(), dueGame+id)
		}
	})
}

// A part is one person's seat in a finished game.
type part struct {
	game record.Game
	seat int
}

func (p part) player() string { return p.game.Seats[p.seat].Player }

func (s *Store) countParts(ctx context.Context, parts []part) error {
	var keys []string
	// A player's games are remembered for a day longer than the games themselves, so none can be counted again.
	args := []any{format, millis(activeLife), millis(leaderboardLife), s.Now() - (gameLife + day).Milliseconds(), recentGames}
	for _, p := range parts {
		g, id, played := p.game, p.player(), partOf(p.game, p.seat)
		best, board := "", ""
		if played.Result == "solo" && 2*played.Pairs == len(g.Game.Solution) {
			if best = "best:" + played.Grid; played.Grid == "4x5" {
				board = SoloBoard
			}
		} else if g.Queue != "" && g.Class == "" && g.Bots() == 0 {
			board = MatchBoard
		}
		sh, week := shardOf(id), ""
		if board != "" {
			week = Week(g.Ended)
		}
		keys = append(keys, playerKey(id), playedKey(id), sh.boardKey(board, week), sh.tallyKey(week))
		args = append(args, id, played.entry(), g.Ended, played.Result, played.Pairs, played.Turns, best, board)
	}
	return countScript.Run(ctx, s.client, keys, args...).Err()
}
