package lesson

import (
	"context"
	"fmt"
	"hash/fnv"
	"strconv"

	"flipside/hub/internal/class"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
)

// Each of these reads only what its answer needs. A tally whose key is damaged reads as empty: the counter reports it.

// Version returns a mark that changes with the class, its results and its pupils' whereabouts, and with whatever more is given.
// Take it before reading those results.
func (l *Lessons) Version(ctx context.Context, c Class, w class.Whereabouts, more ...any) (string, error) {
	var counted *redis.Reply
	err := l.store.Read(ctx, shardOf(c.ID), func(b *redis.Batch) { counted = b.Do("MGET", schema.ClassKey(c.ID, ":counted")) })
	if err != nil {
		return "", err
	}
	digest := fnv.New64a()
	fmt.Fprintln(digest, c.version, counted.Texts(), c.Digest(w), more)
	return strconv.FormatUint(digest.Sum64(), 36), nil
}

// counts reads some fields of one of a tally's hashes, or with none all of them.
func (l *Lessons) counts(ctx context.Context, key string, fields ...string) (map[string]class.Counts, error) {
	command := []any{"HMGET", key, fields}
	if len(fields) == 0 {
		command = []any{"HGETALL", key}
	}
	read := l.store.Do(ctx, command...)
	if redis.IsWrongType(read.Err) {
		return nil, nil
	}
	counts, texts := map[string]class.Counts{}, read.Texts()
	if len(fields) == 0 {
		for field, text := range read.Fields() {
			counts[field] = class.ReadCounts(text)
		}
	}
	for i := range min(len(fields), len(texts)) {
		counts[fields[i]] = class.ReadCounts(texts[i])
	}
	return counts, read.Err
}

func (l *Lessons) pairs(ctx context.Context, id string, lesson int, fields ...string) (map[class.Miss]class.Counts, error) {
	counts, err := l.counts(ctx, tallyKeys(id, lesson)[pairsPart], fields...)
	pairs := map[class.Miss]class.Counts{}
	for field, counts := range counts {
		pairs[missIn(field)] = counts
	}
	return pairs, err
}

// Totals returns one pupil's, in the latest lesson.
func (l *Lessons) Totals(ctx context.Context, c Class, player string) (protocol.Pupil, error) {
	counts, err := l.counts(ctx, tallyKeys(c.ID, c.Lesson)[pupilsPart], c.Players(player)...)
	return c.Totals(player, c.Latest(), counts), err
}

// Ranking returns those who have played in a lesson, or for the zero Lesson in any.
func (l *Lessons) Ranking(ctx context.Context, c Class, lesson protocol.Lesson) ([]protocol.Pupil, error) {
	counts, err := l.counts(ctx, tallyKeys(c.ID, lesson.Lesson)[pupilsPart])
	if err != nil {
		return nil, err
	}
	pupils := c.Rank(lesson, counts)
	return pupils, l.nameStrangers(ctx, c, pupils)
}

// nameStrangers names those who began a game while the class had no roster, and never came to it again.
func (l *Lessons) nameStrangers(ctx context.Context, c Class, pupils []protocol.Pupil) error {
	var strangers []string
	for _, p := range pupils {
		if p.Name == "" && len(c.Players(p.ID)) == 0 {
			strangers = append(strangers, p.ID)
		}
	}
	if len(strangers) == 0 {
		return nil
	}
	names, err := l.ledger.Names(ctx, strangers...)
	for i, p := range pupils {
		if name, isStranger := names[p.ID]; isStranger {
			pupils[i].Name = name
		}
	}
	return err
}

// Results returns a lesson's ranking, and up to so many of the pairs that were missed most in it.
func (l *Lessons) Results(ctx context.Context, c Class, lesson protocol.Lesson, most int) (r class.Results, err error) {
	r.Lesson = lesson
	r.Pupils, err = l.Ranking(ctx, c, lesson)
	order := tallyKeys(c.ID, lesson.Lesson)[orderPart(class.PlayedFaceUp(r.Pupils))]
	for wanted, sure := most, false; err == nil && !sure; wanted *= 2 {
		first := l.store.Do(ctx, "ZRANGE", order, 0, wanted-1)
		fields := first.Texts()
		if redis.IsWrongType(first.Err) {
			break
		} else if len(fields) == 0 {
			return r, first.Err
		}
		var candidates map[class.Miss]class.Counts
		candidates, err = l.pairs(ctx, c.ID, lesson.Lesson, fields...)
		r.Columns, sure = c.MostMissed(candidates, most)
		sure = sure || len(fields) < wanted
	}
	return r, err
}

// Records returns all that a class holds about some of its pupils.
func (l *Lessons) Records(ctx context.Context, c Class, players ...string) (records []class.Record, err error) {
	lessons := map[int]map[string]class.Counts{}
	for _, lesson := range append([]protocol.Lesson{{}}, c.Lessons...) {
		lessons[lesson.Lesson], err = l.counts(ctx, tallyKeys(c.ID, lesson.Lesson)[pupilsPart], players...)
		if err != nil {
			return nil, err
		}
	}
	all := class.Tally{Pupils: lessons[class.All]}
	all.Pairs, err = l.pairs(ctx, c.ID, class.All)
	if err != nil {
		return nil, err
	}
	logs, err := l.logs(ctx, c.ID, players)
	records = make([]class.Record, len(players))
	for i, player := range players {
		records[i] = c.RecordOf(player, all, lessons, class.ReadLog(logs[player].Text()))
	}
	return records, err
}
