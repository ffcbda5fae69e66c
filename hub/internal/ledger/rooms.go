package ledger

import (
	"context"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// A player's rooms are a sorted set of codes, each scored with the time until which it is worth looking at. It is how
// their page finds their games, and how their name is found when they delete themselves.
const (
	// roomNoteLife outlasts a room, which others may go on using.
	roomNoteLife = 30 * day
	maxRooms     = 1000
)

// NoteRoom puts a room among a player's.
func (l *Ledger) NoteRoom(ctx context.Context, player, code string, kept bool) error {
	key, now, horizon := schema.RoomsKey(player), l.store.Now(), l.store.Horizon()
	until := now + roomNoteLife.Milliseconds()
	if kept {
		until = now + activeLife.Milliseconds()
	}
	note := func(b *redis.Batch) {
		b.Do("ZADD", key, "GT", until, code)
		b.Do("ZREMRANGEBYSCORE", key, "-inf", horizon)
		b.Do("ZREMRANGEBYRANK", key, 0, -maxRooms-1)
		b.Do("PEXPIRE", key, activeLife)
	}
	err := l.store.Write(ctx, schema.ShardOf(player), note)
	if redis.IsFull(err) { // a seat can still be taken, and its name must be found
		err = l.store.Force(ctx, note)
	}
	return err
}

// NoteRoomOnce is NoteRoom for a caller who asks again and again while they wait, and writes only the first time.
func (l *Ledger) NoteRoomOnce(ctx context.Context, player, code string) error {
	var noted *redis.Reply
	err := l.store.Read(ctx, schema.ShardOf(player), func(b *redis.Batch) { noted = b.Do("ZSCORE", schema.RoomsKey(player), code) })
	if err != nil || !noted.Missing() {
		return err
	}
	return l.NoteRoom(ctx, player, code, false)
}

// ForgetRooms takes rooms that are gone from among a player's.
func (l *Ledger) ForgetRooms(ctx context.Context, player string, codes []string) error {
	if len(codes) == 0 {
		return nil
	}
	return l.store.Do(ctx, "ZREM", schema.RoomsKey(player), codes).Err
}
