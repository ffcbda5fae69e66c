package lesson

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"flipside/hub/internal/class"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// checkInsLife is how long a class's check-ins are kept after the latest.
const checkInsLife = time.Hour

// CheckIn notes that pupils are there now, and whom each would play. A full Redis loses the note, and is no error.
func (l *Lessons) CheckIn(ctx context.Context, id string, wishes map[string]protocol.Opponent) error {
	var fields []string
	for player, wish := range wishes {
		fields = append(fields, player, fmt.Sprint(l.store.Now(), " ", wish))
	}
	err := l.store.Write(ctx, shardOf(id), func(b *redis.Batch) {
		b.Do("HSET", schema.CheckInsKey(id), fields)
		b.Do("PEXPIRE", schema.CheckInsKey(id), checkInsLife)
	})
	if redis.IsFull(err) {
		return nil
	}
	return err
}

// Whereabouts reads where a class's pupils are. It takes the rooms that have gone off the class's list.
func (l *Lessons) Whereabouts(ctx context.Context, id string) (class.Whereabouts, error) {
	var listed, checkIns *redis.Reply
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		listed, checkIns = b.Do("ZRANGE", schema.ClassKey(id, ":rooms"), 0, -1), b.Do("HGETALL", schema.CheckInsKey(id))
	})
	if err != nil {
		return class.Whereabouts{}, err
	}
	codes := listed.Texts()
	found, err := l.rooms.Read(ctx, codes...)
	w := class.Whereabouts{Now: l.store.Now(), CheckIns: map[string]class.CheckIn{}}
	for player, value := range checkIns.Fields() {
		when, wish, _ := strings.Cut(value, " ")
		at, _ := strconv.ParseInt(when, 10, 64)
		w.CheckIns[player] = class.CheckIn{At: at, Opponent: protocol.Opponent(wish)}
	}
	var gone []string
	for i, f := range found {
		if f.Err == nil && f.Record.Room.InUse() {
			w.Rooms = append(w.Rooms, f.Record.Room)
		} else if errors.Is(f.Err, store.ErrNotFound) {
			gone = append(gone, codes[i])
		}
	}
	if len(gone) > 0 {
		err = l.store.Do(ctx, "ZREM", schema.ClassKey(id, ":rooms"), gone).Err
	}
	return w, err
}
