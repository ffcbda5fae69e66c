package ledger

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/store"
)

// A player's rooms are a sorted set of codes, each scored with the time until which it is worth looking at. It is how
// their page finds their games, and how their name is found when they delete themselves.
const (
	// roomNoteLife outlasts a room, which others may go on using.
	roomNoteLife = 30 * day
	maxRooms     = 1000
)

// NoteRoom puts a room among a player's. A full Redis loses the note, and is no error: the game matters more.
func (l *Ledger) NoteRoom(ctx context.Context, player, code string, kept bool) error {
	life, key, now := roomNoteLife, store.RoomsKey(player), l.store.Now()
	if kept {
		life = activeLife
	}
	err := l.store.Write(ctx, store.ShardOf(player), func(p redis.Pipeliner) {
		p.ZAddGT(ctx, key, redis.Z{Score: float64(now + life.Milliseconds()), Member: code})
		p.ZRemRangeByScore(ctx, key, "-inf", strconv.FormatInt(now, 10))
		p.ZRemRangeByRank(ctx, key, 0, -maxRooms-1)
		p.PExpire(ctx, key, activeLife)
	})
	if store.IsFull(err) {
		return nil
	}
	return err
}

// ForgetRooms takes rooms that are gone from among a player's.
func (l *Ledger) ForgetRooms(ctx context.Context, player string, codes []string) error {
	if len(codes) == 0 {
		return nil
	}
	return l.redis.ZRem(ctx, store.RoomsKey(player), codes).Err()
}
