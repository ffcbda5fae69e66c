package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"flipside/internal/rig"
)

func TestValuesThatGrowShrinkAndChangeTheirTypeAreAlwaysKeptWhole(t *testing.T) {
	s, rng := start(t, newFile(t)), rand.New(rand.NewPCG(1, 1))
	text := func(most int) string { return strings.Repeat(string(rune('a'+rng.IntN(3))), rng.IntN(most)) }
	for round := range 100 {
		for range 40 {
			key, member := rng.IntN(12), text(60)
			command := [][]any{
				{"SET", key, text(5000)}, {"APPEND", key, text(700)}, {"DEL", key}, {"PEXPIRE", key, 1_000_000_000 + rng.IntN(1000)},
				{"HSET", key, member, text(300), text(60), ""}, {"HDEL", key, member}, {"HSET", key, strings.Repeat("k", bbolt.MaxKeySize), 1},
				{"SADD", key, member, text(200), text(300)}, {"SREM", key, member},
				{"ZADD", key, rng.Float64(), member, 1, text(400)}, {"ZREMRANGEBYRANK", key, 0, 1},
			}[max(rng.IntN(14)-3, rng.IntN(11))]
			_, _ = s.try(command...) // the key may be of another type
		}
		rig.Check(t, s.Save())
		if after := start(t, s.crashCopy(t)); after.redis.Dump() != s.redis.Dump() || whole(after) != whole(s) {
			t.Fatalf("round %d: the file holds\n%s\nand memory\n%s", round, after.redis.Dump(), s.redis.Dump())
		}
	}
}

// whole returns every value in full, and its expiry.
func whole(s running) string {
	all := map[string]value{}
	for key := range maps.Collect(s.All()) {
		all[key] = *s.read(key)
	}
	return fmt.Sprint(all)
}

// pagesFor returns how many pages the saving of a command writes.
func (r running) pagesFor(command ...any) int64 {
	written := func() int64 {
		_ = r.Save() // the command's reply shows that it works
		stats := r.file.db.Stats()
		return stats.TxStats.GetPageCount()
	}
	before := written()
	r.do(command...)
	return written() - before
}

func TestASaveWritesWhatHasChangedAndNotWhatItLiesInOrBeside(t *testing.T) {
	s := start(t, newFile(t))
	s.do("SET", "deck", strings.Repeat("word", 100_000))
	s.do("SET", "due", "1")
	for i := range 20_000 {
		s.do("SADD", "games", i*7919)
		s.do("HSET", "tally", i, 1)
	}
	for _, command := range [][]any{{"PEXPIRE", "deck", 1 << 30}, {"APPEND", "deck", "s"}, {"SET", "due", "2"}, {"SADD", "games", 1}, {"HINCRBY", "tally", 5, 1}} {
		if pages := s.pagesFor(command...); pages == 0 || pages > 8 {
			t.Errorf("%v writes %d pages", command, pages)
		}
	}
	for _, command := range [][]any{{"SET", "due", "2"}, {"SADD", "games", 1}, {"ZREM", "none", 1}, {"SET", "fleeting", 1}} {
		if pages := s.pagesFor(command...); pages != 0 {
			t.Errorf("%v changes nothing that is kept, and writes %d pages", command, pages)
		}
	}
}

// formatOne writes a file as that format had it, with every value among the keys and a sorted set in any order.
func formatOne(t *testing.T) string {
	path := newFile(t)
	rig.Check(t, createFile(path))
	db := rig.Must(bbolt.Open(path, 0o600, nil))
	values := map[string]value{
		"deck":     {kind: kindString, items: []string{strings.Repeat("word", 100_000)}},
		"due":      {kind: kindSortedSet, items: []string{strings.Repeat("z", 600), "1", strings.Repeat("a", 600), "2"}},
		"fleeting": {kind: kindString, items: []string{"was here"}},
	}
	rig.Check(t, db.Update(func(tx *bbolt.Tx) error {
		for key, v := range values {
			rig.Check(t, tx.Bucket(keysBucket).Put([]byte(key), v.encode([]byte(key))))
		}
		return errors.Join(putNumber(tx.Bucket(aboutBucket), formatField, 1), putNumber(tx.Bucket(aboutBucket), countField, len(values)))
	}))
	rig.Check(t, db.Close())
	return path
}

func TestAFileOfFormat1IsUpgradedUnlessItIsOnlyRead(t *testing.T) {
	path := formatOne(t)
	before := rig.Must(os.ReadFile(path))
	reader := rig.Must(Start(Config{File: path, ReadOnly: true}))
	rig.Must(reader.Do("DEL", "deck"))
	rig.Check(t, errors.Join(reader.Wipe(), reader.Close()))
	if !bytes.Equal(rig.Must(os.ReadFile(path)), before) {
		t.Error("reading has changed the file")
	}
	s := start(t, path)
	s.has(t, "at first", "[deck due]")
	if pages, after := s.pagesFor("SET", "ear", "1"), start(t, s.crashCopy(t)); pages > 8 || whole(after) != whole(s) {
		t.Errorf("a small key beside the deck takes %d pages, or something is lost", pages)
	}
}

func TestADeletionWaitsToShareAWrite(t *testing.T) {
	s := start(t, newFile(t))
	s.do("SET", "filed", "1")
	rig.Check(t, s.Save())
	s.do("DEL", "filed")
	s.saveOrRecover()
	start(t, s.crashCopy(t)).has(t, "after the deletion alone", "[filed]")
	s.do("SET", "flip", "1")
	s.saveOrRecover()
	start(t, s.crashCopy(t)).has(t, "after another change", "[flip]")
}
