package lesson

import (
	"context"
	"embed"
	"errors"
	"slices"
	"strings"

	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
)

// A class has a tally for each lesson, and one for them all. A game is added to both, so that reading never adds up a history.

// lessonGames is the most games that one lesson counts.
const lessonGames = 20_000

// A tally's keys: each player's counts; each missed pair's; and those pairs in order, from memory and face up.
const (
	pupilsPart = iota
	pairsPart
	slipsPart
	missesPart
)

func tallyKeys(id string, lesson int) (keys []string) {
	for _, part := range []string{":pupils", ":pairs", ":slips", ":misses"} {
		keys = append(keys, schema.LessonKey(id, lesson, part))
	}
	return keys
}

func orderPart(faceUp bool) int {
	if faceUp {
		return missesPart
	}
	return slipsPart
}

// gamesKey names the games that have been counted, of those that name a lesson. Format 1 has one such key, for games that name none.
func gamesKey(id string, named int) string {
	if named == 0 {
		return schema.ClassKey(id, ":games")
	}
	return schema.LessonKey(id, named, ":games")
}

// tallyKeys returns those of all its lessons.
func (c Class) tallyKeys() []string {
	keys := append(tallyKeys(c.ID, class.All), gamesKey(c.ID, 0))
	for _, lesson := range c.Lessons {
		keys = append(append(keys, tallyKeys(c.ID, lesson.Lesson)...), gamesKey(c.ID, lesson.Lesson))
	}
	return keys
}

// fieldOf names a missed pair in a tally. No face holds a tab.
func fieldOf(miss class.Miss) string {
	how := "down"
	if miss.FaceUp {
		how = "up"
	}
	return how + "\t" + miss.Pair[0] + "\t" + miss.Pair[1]
}

func missIn(field string) class.Miss {
	how, faces, _ := strings.Cut(field, "\t")
	a, b, _ := strings.Cut(faces, "\t")
	return class.Miss{FaceUp: how == "up", Pair: deck.Pair{a, b}}
}

//go:embed *.lua
var scripts embed.FS

var tallyScript = redis.LoadScript(scripts, "tally")

// AddGame adds a game's tally to its lesson's, once. It reports false if the game should be read and counted again: a
// failover has undone it, or a later release must count it.
func (l *Lessons) AddGame(ctx context.Context, g record.Game, t class.Tally) (bool, error) {
	c, err := l.Class(ctx, g.Class)
	if err == nil {
		err = l.place(ctx, t, g.Deck)
	}
	switch {
	case store.Unanswered(err):
		return false, err
	case err != nil: // a class that is gone or damaged has no tally to add to
		return !errors.Is(err, record.ErrNewer), nil
	}
	gameKey, version := l.store.ProofOfGame(g.GameID, g.Ended, schema.ClassKey(c.ID, ""))
	keys := slices.Concat([]string{gameKey, gamesKey(c.ID, g.Lesson)}, tallyKeys(c.ID, c.LessonOf(g.Lesson)), tallyKeys(c.ID, class.All), keys(c.ID, c.Code))
	args := []any{g.GameID, version, lessonGames, schema.ClassLife.Milliseconds(), schema.TallyLife.Milliseconds()}
	add := func(part int, field string, counts class.Counts) {
		args = append(args, part, field, len(counts))
		for name, n := range counts {
			args = append(args, name, n)
		}
	}
	for player, counts := range t.Pupils {
		add(pupilsPart, player, counts)
	}
	for miss, counts := range t.Pairs {
		add(pairsPart, fieldOf(miss), counts)
		add(orderPart(miss.FaceUp), fieldOf(miss), class.Counts{"": counts.Misses()})
	}
	reply := l.store.RunEvenIfFull(ctx, tallyScript, keys, args...)
	outcome := reply.Text()
	if reply.Err == nil && outcome != "counted" && outcome != "again" {
		l.store.ReportDamage(outcome)
	}
	return outcome != "again", reply.Err
}

// place notes how a tally's pairs lie in a deck, if that can still be read.
func (l *Lessons) place(ctx context.Context, t class.Tally, id string) error {
	if len(t.Pairs) == 0 {
		return nil
	}
	switch d, err := l.ledger.Deck(ctx, id); {
	case err == nil:
		t.Place(d)
	case store.Unanswered(err):
		return err
	}
	return nil
}

// KeepTallies renews those of a class's tallies that have fallen behind it. A game or a change renews only what it touches,
// as that would otherwise cost more with every lesson.
func (l *Lessons) KeepTallies(ctx context.Context, c Class) error {
	keys := append(c.tallyKeys(), schema.ClassKey(c.ID, ""))
	lives := make([]*redis.Reply, len(keys))
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, key := range keys {
			lives[i] = b.Do("PTTL", key)
		}
	})
	if err != nil {
		return err
	}
	own, margin := lives[len(keys)-1].Int(), (schema.TallyLife - schema.ClassLife).Milliseconds()
	return l.store.Pipeline(ctx, func(b *redis.Batch) {
		for i, key := range keys[:len(keys)-1] {
			const slack = 60_000 // or two readings of one life would differ, and each day would write
			if life := lives[i].Int(); own > 0 && life > 0 && life < own+margin-slack {
				b.Do("PEXPIRE", key, own+margin)
			}
		}
	})
}
