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
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.etcd.io/bbolt"

	"flipside/internal/rig"
)

type running struct {
	*Server
	client *redis.Client
	stop   func()
}

func start(t testing.TB, file string) running {
	t.Helper()
	s, err := Start(Config{File: file, Fleeting: func(key string) bool { return key == "fleeting" }})
	rig.Check(t, err)
	client := redis.NewClient(&redis.Options{
		Protocol: 2, DisableIdentity: true, ReadTimeout: rig.Patience,
		Dialer: func(context.Context, string, string) (net.Conn, error) { return s.Dial() },
	})
	stop := sync.OnceFunc(func() { rig.Check(t, errors.Join(client.Close(), s.Close())) })
	t.Cleanup(stop)
	return running{s, client, stop}
}

func (r running) do(command ...any) any {
	return rig.Must(r.client.Do(context.Background(), command...).Result())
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
	s.do("MSET", "gone", "1")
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
	if life := s.client.PTTL(t.Context(), "text").Val(); life.Round(time.Minute) != time.Hour || life >= time.Hour {
		t.Errorf("the text has %v to live", life)
	}
}

func TestLivesRunOnTheRealClockHoweverOldTheServerIs(t *testing.T) {
	s := start(t, "")
	s.mu.Lock()
	s.origin -= (100 * time.Hour).Milliseconds()
	s.mu.Unlock()
	s.do("SET", "px", "1", "px", 3_600_000)
	s.do("SET", "ex", "1", "ex", 3600)
	for key, command := range map[string][]any{"pexpire": {"PEXPIRE", "pexpire", 3_600_000}, "gt": {"EXPIRE", "gt", 3600, "GT"}, "renewed": {"PEXPIRE", "renewed", 3_600_000}} {
		s.do("SET", key, "1", "EX", 60)
		s.do(command...)
	}
	s.do("EXPIRE", "gt", 60, "GT")
	s.do("EVAL", `return redis.call('SET', 'scripted', '1', 'PX', redis.call('PTTL', 'px'))`, 0)
	s.do("SET", "lasting", "1")
	for _, key := range []string{"px", "ex", "pexpire", "gt", "scripted"} {
		if life := s.client.PTTL(t.Context(), key).Val(); life.Round(time.Minute) != time.Hour {
			t.Errorf("%s has %v to live", key, life)
		}
	}
	rig.Check(t, s.Save())
	s.do("EXPIRE", "renewed", 7200)
	for _, c := range []struct {
		after time.Duration
		left  string
	}{{59 * time.Minute, "[ex gt lasting pexpire px renewed scripted]"}, {61 * time.Minute, "[lasting renewed]"}} {
		s.expire(time.Now().Add(c.after))
		if got := fmt.Sprint(s.do("KEYS", "*")); got != c.left {
			t.Errorf("after %v there are %s", c.after, got)
		}
	}
}

func TestTheFileNeverHoldsHalfAScript(t *testing.T) {
	s := start(t, newFile(t))
	ctx, stop := context.WithCancel(t.Context())
	var writing sync.WaitGroup
	defer writing.Wait()
	defer stop()
	write := func() { s.do("EVAL", `for i = 1, 50 do redis.call('INCR', 'n' .. i) end return 1`, 0) }
	write()
	writing.Go(func() {
		for ctx.Err() == nil {
			write()
		}
	})
	for range 20 {
		before := rig.Must(s.client.Get(ctx, "n1").Int())
		rig.Check(t, s.Save())
		after := start(t, s.crashCopy(t))
		if first, last := rig.Must(after.client.Get(ctx, "n1").Int()), rig.Must(after.client.Get(ctx, "n50").Int()); first != last || first < before {
			t.Fatalf("the counts are %d and %d, and were %d before the save", first, last, before)
		}
		after.stop()
	}
}

func TestALongPipelineIsAnswered(t *testing.T) {
	s := start(t, "")
	s.do("SET", "large", strings.Repeat("x", 1000))
	answers := rig.Must(s.client.Pipelined(t.Context(), func(p redis.Pipeliner) error {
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
	ctx := context.Background()
	for from := 0; from < keys; from += 300 {
		rig.Must(s.client.Pipelined(ctx, func(p redis.Pipeliner) error {
			for i := from; i < min(from+300, keys); i++ {
				key := fmt.Sprintf("fs:{%d}:player:%014d", i%64, i)
				switch i % 3 {
				case 0:
					p.HSet(ctx, key, "format", 1, "name", "Sunny Maple", "token", strings.Repeat("t", 32), "games", 12, "pairs", 60, "turns", 99)
				case 1:
					for game := range 5 {
						p.ZAdd(ctx, key, redis.Z{Score: 1797811200123, Member: fmt.Sprintf("%014d 4x5 win 6 12", game)})
					}
				default:
					p.Set(ctx, key, strings.Repeat("r", 500), 0)
				}
				p.Expire(ctx, key, time.Hour)
			}
			return nil
		}))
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
	s.expire(time.Now().Add(2 * time.Hour))
	rig.Check(t, s.Save())
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Fullness() != 0 || len(s.versions) != 0 {
		t.Errorf("with every key gone it is %v full, and miniredis remembers %d", s.Fullness(), len(s.versions))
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
	for _, c := range []struct {
		cause  string
		change func(*bbolt.Tx) error
	}{
		{"should have 301 keys, and has 300", func(tx *bbolt.Tx) error { return tx.Bucket(keysBucket).Delete([]byte("name")) }},
		{"format 2, from a newer release", func(tx *bbolt.Tx) error { return putNumber(tx.Bucket(aboutBucket), formatField, 2) }},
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
		s, err := Start(Config{File: file})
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
		go func() { s.expire(time.Now()); done() }()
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
