package ledger

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/class"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

const (
	// callsLife is after the last of them.
	callsLife = time.Hour
	// logRead is how much of the end of a pupil's log is read: some 750 games of ten pairs.
	logRead = 64 << 10
)

// NoteCalls notes that pupils are there now, and whom each would play. A full Redis loses the note, and is no error.
func (l *Ledger) NoteCalls(ctx context.Context, id string, wishes map[string]protocol.Opponent) error {
	var fields []any
	for player, wish := range wishes {
		fields = append(fields, player, fmt.Sprint(l.store.Now(), " ", wish))
	}
	err := l.store.Write(ctx, store.ShardOf(store.ClassQueue(id)), func(p redis.Pipeliner) {
		p.HSet(ctx, store.ClassKey(id, ":calls"), fields...)
		p.PExpire(ctx, store.ClassKey(id, ":calls"), callsLife)
	})
	if store.IsFull(err) {
		return nil
	}
	return err
}

// ClassRooms returns the codes of a class's rooms that are in use, the oldest first, and each pupil's latest call.
func (l *Ledger) ClassRooms(ctx context.Context, id string) ([]string, map[string]class.Call, error) {
	var rooms *redis.StringSliceCmd
	var fields *redis.MapStringStringCmd
	err := l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		rooms = p.ZRange(ctx, store.ClassKey(id, ":rooms"), 0, -1)
		fields = p.HGetAll(ctx, store.ClassKey(id, ":calls"))
	})
	calls := map[string]class.Call{}
	for player, value := range fields.Val() {
		when, wish, _ := strings.Cut(value, " ")
		at, _ := strconv.ParseInt(when, 10, 64)
		calls[player] = class.Call{At: at, Opponent: protocol.Opponent(wish)}
	}
	return rooms.Val(), calls, err
}

// UnlistClassRooms takes rooms that are gone from among a class's.
func (l *Ledger) UnlistClassRooms(ctx context.Context, id string, codes []string) error {
	if len(codes) == 0 {
		return nil
	}
	return l.redis.ZRem(ctx, store.ClassKey(id, ":rooms"), codes).Err()
}

// Histories reads what some pupils have met in a class.
func (l *Ledger) Histories(ctx context.Context, id string, players []string) (map[string]class.History, error) {
	logs := map[string]*redis.StringCmd{}
	err := l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for _, player := range players {
			logs[player] = p.GetRange(ctx, store.ClassLogKey(id, player), -logRead, -1)
		}
	})
	histories := map[string]class.History{}
	for player, log := range logs {
		histories[player] = class.ReadLog(log.Val())
	}
	return histories, err
}
