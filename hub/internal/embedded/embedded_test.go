package embedded

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.etcd.io/bbolt"

	"flipside/internal/rig"
)

type running struct {
	*Server
	stop func()
	// ahead is how far its clock is ahead of the machine's.
	ahead *atomic.Int64
}

func start(t testing.TB, file string) running { return startAhead(t, file, 0) }

func startAhead(t testing.TB, file string, by time.Duration) running {
	t.Helper()
	ahead := new(atomic.Int64)
	ahead.Store(int64(by))
	s, err := Start(Config{
		File: file, Clock: func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }, LongestLife: 400 * day,
		Fleeting: func(key string) bool { return key == "fleeting" }, Brief: func(key string) bool { return key == "lease" },
	})
	rig.Check(t, err)
	stop := sync.OnceFunc(func() { rig.Check(t, s.Close()) })
	t.Cleanup(stop)
	return running{s, stop, ahead}
}

func (r running) try(command ...any) (any, error) {
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = fmt.Sprint(word)
	}
	return r.Do(words...)
}

func (r running) do(command ...any) any { return rig.Must(r.try(command...)) }

func (r running) life(key string) time.Duration {
	return time.Duration(r.do("PTTL", key).(int64)) * time.Millisecond
}

// pass has time pass in steps that are believed, and then has keys expire.
func (r running) pass(d time.Duration) {
	for ; d > 0; d -= largestStep / 2 {
		r.ahead.Add(int64(min(d, largestStep/2)))
		r.today()
	}
	_ = r.Save() // for the index
	r.expire()
}

func newFile(t testing.TB) string { return filepath.Join(t.TempDir(), "data.db") }

// crashCopy returns a copy of the file as a kill would leave it now.
func (r running) crashCopy(t *testing.T) string {
	r.saving.Lock()
	defer r.saving.Unlock()
	file := newFile(t)
	rig.Check(t, os.WriteFile(file, rig.Must(os.ReadFile(r.file.db.Path())), 0o600))
	return file
}

func TestEveryKindOfValueAndItsExpiryOutlastARestart(t *testing.T) {
	file := newFile(t)
	s := start(t, file)
	s.do("SET", "text", "\x00\xff bytes", "PX", 3_600_000)
	s.do("SET", "empty", "")
	s.do("HSET", "hash", "a", "1", "b", "")
	s.do("SADD", "set", "x", "y")
	s.do("EVAL", `redis.call('ZADD', KEYS[1], 1797811200123, 'late', -0.5, 'early') return 1`, 1, "sorted")
	s.do("SET", "gone", "1")
	s.do("SET", "gone too", "1")
	s.do("SET", "fleeting", "1")
	rig.Check(t, s.Save())
	s.do("DEL", "gone", "gone too")
	s.do("SET", "brief", "1", "PX", 1)
	rig.Eventually(t, "its time is up", func() bool { return s.do("PTTL", "brief") == int64(0) })
	s.stop()

	s = start(t, file)
	got := fmt.Sprint(s.do("KEYS", "*"), s.do("MGET", "text", "empty"), s.do("HGETALL", "hash"), s.do("SMEMBERS", "set"), s.do("ZRANGE", "sorted", 0, -1, "WITHSCORES"), s.do("PTTL", "hash"))
	if want := "[empty hash set sorted text] [\x00\xff bytes ] [a 1 b ] [x y] [early -0.5 late 1797811200123] -1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if life := s.life("text"); life.Round(time.Minute) != time.Hour || life >= time.Hour {
		t.Errorf("the text has %v to live", life)
	}
}

func TestACommandThatCouldNotBeKeptIsRefusedInAScriptToo(t *testing.T) {
	s := start(t, "")
	s.do("SET", "a", "1")
	for _, command := range []string{
		"LPUSH b 1", "XADD b * f 1", "RENAME a b", "MSET b 1 c 2", "COPY a b", "SUNIONSTORE b c", "FLUSHALL", "MULTI", "SELECT 1", "UNLINK a",
		"EXPIREAT a 1", "SET a 2 EX 5", "SET a 2 KEEPTTL", "PEXPIRE a 5 GT", "PEXPIRE a -1", "TTL a",
	} {
		words := strings.Fields(command)
		_, err := s.Do(words...)
		_, scripted := s.Do(append([]string{"EVAL", "return redis.call(unpack(ARGV))", "0"}, words...)...)
		if got := fmt.Sprint(s.do("KEYS", "*"), s.do("GET", "a"), s.do("PTTL", "a")); err == nil || scripted == nil || got != "[a]1-1" {
			t.Errorf("%s gives %v, and in a script %v, and leaves %s", command, err, scripted, got)
		}
	}
}

func TestAScriptThatFailsSpoilsNoLaterOne(t *testing.T) {
	s := start(t, "")
	s.do("SET", "text", "1")
	for range 2 * maxStack {
		if _, err := s.try("EVAL", `local function deep() redis.call('HGET', KEYS[1], 'f') end deep()`, 1, "text"); !strings.Contains(fmt.Sprint(err), "WRONGTYPE") {
			t.Fatalf("got %v", err)
		}
	}
	const script = `return {#KEYS, ARGV[1], redis.call('TYPE', 'text').ok, redis.call('GET', 'none'), redis.pcall('HGET', 'text', 'f').err ~= nil, 2.5}`
	if got := fmt.Sprint(s.do("EVAL", script, 0, "word")); got != "[0 word string <nil> 1 2]" {
		t.Errorf("got %s", got)
	}
}

func TestTheFileNeverHoldsHalfAScript(t *testing.T) {
	s := start(t, newFile(t))
	ctx, stop := context.WithCancel(t.Context())
	var writing sync.WaitGroup
	defer writing.Wait()
	defer stop()
	write := func() { s.do("EVAL", `for i = 1, 50 do redis.call('HINCRBY', 'n' .. i, 'count', 1) end return 1`, 0) }
	count := func(s running, key string) int { return rig.Must(strconv.Atoi(s.do("HGET", key, "count").(string))) }
	write()
	writing.Go(func() {
		for ctx.Err() == nil {
			write()
		}
	})
	for range 20 {
		before := count(s, "n1")
		rig.Check(t, s.Save())
		after := start(t, s.crashCopy(t))
		if first, last := count(after, "n1"), count(after, "n50"); first != last || first < before {
			t.Fatalf("the counts are %d and %d, and were %d before the save", first, last, before)
		}
		after.stop()
	}
}

func TestALongPipelineIsAnswered(t *testing.T) {
	s := start(t, "")
	s.do("SET", "large", strings.Repeat("x", 1000))
	client := redis.NewClient(&redis.Options{
		Protocol: 2, DisableIdentity: true, ReadTimeout: rig.Patience,
		Dialer: func(context.Context, string, string) (net.Conn, error) { return s.Dial() },
	})
	defer client.Close()
	answers := rig.Must(client.Pipelined(t.Context(), func(p redis.Pipeliner) error {
		for range 20_000 {
			p.Get(t.Context(), "large")
		}
		return nil
	}))
	if last := answers[len(answers)-1].(*redis.StringCmd).Val(); len(last) != 1000 {
		t.Errorf("the last answer is %q", last)
	}
}

// fill stores so many keys of the sizes that players, their games and rooms have.
func fill(t testing.TB, s running, keys int) {
	for i := range keys {
		key := fmt.Sprintf("fs:{%d}:player:%014d", i%64, i)
		switch i % 3 {
		case 0:
			s.do("HSET", key, "format", 1, "name", "Sunny Maple", "token", strings.Repeat("t", 32), "games", 12, "pairs", 60, "turns", 99)
		case 1:
			for game := range 5 {
				s.do("ZADD", key, int64(1797811200123), fmt.Sprintf("%014d 4x5 win 6 12", game))
			}
		default:
			s.do("SET", key, strings.Repeat("r", 500))
		}
		s.do("PEXPIRE", key, 3_600_000)
	}
	rig.Check(t, s.Save())
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestFullnessFollowsTheHeapUpAndDown(t *testing.T) {
	s := start(t, "")
	empty := liveHeap()
	fill(t, s, 20_000)
	if ratio := s.Fullness() * maxFootprint / (liveHeap() - empty); ratio < 1 || ratio > 1.6 {
		t.Errorf("the footprint is %.2f times the heap's growth", ratio)
	}
	s.pass(2 * time.Hour)
	rig.Check(t, s.Save())
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Fullness() != 0 || len(s.tables.versions) != 0 {
		t.Errorf("with every key gone it is %v full, and miniredis remembers %d", s.Fullness(), len(s.tables.versions))
	}
}

// refuses checks that a file with this content is refused for a cause, and left as it is.
func refuses(t *testing.T, content []byte, cause string) {
	t.Helper()
	file := newFile(t)
	rig.Check(t, os.WriteFile(file, content, 0o600))
	_, err := Start(Config{File: file})
	if !errors.Is(err, ErrUnreadable) || !strings.Contains(err.Error(), file) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want the file's name and %q", err, cause)
	}
	if !bytes.Equal(rig.Must(os.ReadFile(file)), content) {
		t.Errorf("the file that was refused for %q has changed", cause)
	}
}

func goodFile(t *testing.T) (path string, content []byte) {
	path = newFile(t)
	s := start(t, path)
	fill(t, s, 300)
	s.do("SET", "name", "Grandma")
	s.do("SET", "long", strings.Repeat("a long story, ", 500)+"The End")
	for i := range 200 {
		s.do("HSET", "wide", i, "field")
	}
	rig.Check(t, s.Save())
	var size int64
	rig.Check(t, s.file.db.View(func(tx *bbolt.Tx) error { size = tx.Size(); return nil }))
	s.stop()
	return path, rig.Must(os.ReadFile(path))[:size]
}

func TestAFileThatIsDamagedOrNewerIsRefusedAndLeftAlone(t *testing.T) {
	path, good := goodFile(t)
	refuses(t, nil, "empty")
	refuses(t, []byte("my shopping list"), "not flipside's")
	refuses(t, make([]byte, len(good)), "not flipside's")
	refuses(t, good[:len(good)/2], "cut short")
	refuses(t, bytes.ReplaceAll(good, []byte("Grandma"), []byte("Grandpa")), `"name" fails its checksum`)
	refuses(t, bytes.ReplaceAll(good, []byte("The End"), []byte("The And")), `"long" fails its checksum`)
	for _, c := range []struct {
		cause  string
		change func(*bbolt.Tx) error
	}{
		{"should have 303 keys, and has 302", func(tx *bbolt.Tx) error { return tx.Bucket(keysBucket).Delete([]byte("name")) }},
		{"format 3, from a newer release", func(tx *bbolt.Tx) error { return putNumber(tx.Bucket(aboutBucket), formatField, 3) }},
		{"names no format", func(tx *bbolt.Tx) error { return tx.DeleteBucket(aboutBucket) }},
	} {
		db := rig.Must(bbolt.Open(path, 0o600, nil))
		rig.Check(t, errors.Join(db.Update(c.change), db.Close()))
		refuses(t, rig.Must(os.ReadFile(path)), c.cause)
	}
}

func TestDamageAnywhereIsRefusedOrLosesNothing(t *testing.T) {
	path, good := goodFile(t)
	whole, page := start(t, path).redis.Dump(), os.Getpagesize()
	rng, refused := rand.New(rand.NewPCG(1, 1)), 0
	for range 300 {
		content, file := bytes.Clone(good), newFile(t)
		at := (2+rng.IntN(len(good)/page-2))*page + rng.IntN([]int{16, 128, page}[rng.IntN(3)]) // mostly where a page is described
		content[at] ^= 1 << rng.IntN(8)
		rig.Check(t, os.WriteFile(file, content, 0o600))
		s, err := Start(Config{File: file, ReadOnly: true})
		if err != nil {
			refused++
			if !errors.Is(err, ErrUnreadable) || !bytes.Equal(rig.Must(os.ReadFile(file)), content) {
				t.Fatalf("byte %d: got %v, or the file has changed", at, err)
			}
			continue
		}
		if s.redis.Dump() != whole {
			t.Fatalf("byte %d: the file opens with other contents", at)
		}
		rig.Check(t, s.Close())
	}
	if refused < 100 {
		t.Errorf("only %d were refused", refused)
	}
}

// BenchmarkLarge times a start with 200,000 keys, and the slowest command while they are searched for those that are due.
func BenchmarkLarge(b *testing.B) {
	file := newFile(b)
	s := start(b, file)
	fill(b, s, 200_000)
	var slowest time.Duration
	for range 20 {
		searching, done := context.WithCancel(b.Context())
		go func() { s.expire(); done() }()
		for i := 0; searching.Err() == nil; i++ {
			began := time.Now()
			s.do("SET", "flip", strconv.Itoa(i))
			slowest = max(slowest, time.Since(began))
		}
	}
	fullness := s.Fullness()
	s.stop()
	for b.Loop() {
		rig.Check(b, rig.Must(Start(Config{File: file})).Close())
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	b.ReportMetric(fullness, "full")
}
