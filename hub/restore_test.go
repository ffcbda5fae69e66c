package hub

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"flipside/hub/internal/embedded"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/internal/rig"
)

func fixture(name string) io.Reader {
	return bytes.NewReader(rig.Must(os.ReadFile("testdata/" + name + ".tar.gz")))
}

// hasEveryKey compares a Redis with a fixture, key by key.
func hasEveryKey(t *testing.T, url, name string) {
	data := t.TempDir()
	rig.Must(RestoreWith(t.Context(), Config{Data: data}, fixture(name)))
	from, to := rig.Must(redis.Open(t.Context(), redis.Config{File: data + "/flipside.db"})), rig.Must(redis.Open(t.Context(), redis.Config{URL: url}))
	defer from.Close()
	defer to.Close()
	compared := 0
	for key, entry := range from.Embedded().All() {
		read := func(c *redis.Conn) string {
			members := map[string]bool{}
			for _, member := range c.Do(t.Context(), "SMEMBERS", key).Texts() {
				members[member] = true
			}
			return rig.JSON([]any{
				[]byte(c.Do(t.Context(), "GET", key).Text()), c.Do(t.Context(), "HGETALL", key).Fields(), members,
				c.Do(t.Context(), "ZRANGE", key, 0, -1, "WITHSCORES").Scores(),
			})
		}
		life := time.Duration(to.Do(t.Context(), "PTTL", key).Int()) * time.Millisecond
		if !schema.Brief(key) && (read(from) != read(to) || (life-entry.Life).Abs() > time.Hour) {
			t.Errorf("%s was %.200s for %v, and is %.200s for %v", key, read(from), entry.Life, read(to), life)
		}
		compared++
	}
	if compared < 20 {
		t.Errorf("the fixture has only %d keys", compared)
	}
}

func TestAFolderMovesWholeToARedisAndToACluster(t *testing.T) {
	t.Parallel()
	for kind, server := range map[string]func(*testing.T) *rig.Redis{
		"one server": func(t *testing.T) *rig.Redis { return rig.StartRedis(t) },
		"cluster":    func(t *testing.T) *rig.Redis { masters, _ := rig.StartCluster(t); return masters[0] },
	} {
		t.Run(kind, func(t *testing.T) {
			config := Config{Redis: server(t).URL, Files: filepath.Join(t.TempDir(), "files")}
			startWith(t, config).stop() // which leaves it empty enough
			rig.Must(RestoreWith(t.Context(), config, fixture("household1")))
			hasEveryKey(t, config.Redis, "household1")
			answersAsThen(t, startWith(t, config), "household1")
			if _, err := RestoreWith(t.Context(), config, fixture("household2")); !errors.Is(err, redis.ErrNotEmpty) {
				t.Errorf("a second restore gives %v", err)
			}
		})
	}
}

func TestABackupFromLongAgoGivesEverybodyWeeksOnRedisToo(t *testing.T) {
	t.Parallel()
	server := rig.StartRedis(t)
	later := redis.WithClock(t.Context(), func() time.Time { return time.Now().AddDate(3, 0, 0) })
	rig.Must(RestoreWith(later, Config{Redis: server.URL, Files: t.TempDir()}, fixture("household2")))
	players := server.Keys("*:player:*")
	for _, key := range players {
		holds(t, server.Life(key).Round(time.Hour) == embedded.Grace, "true")
	}
	holds(t, len(players), "2")
}

func TestARestoreThatFailsLeavesRedisAndTheFilesAsTheyWere(t *testing.T) {
	t.Parallel()
	server, above := rig.StartRedis(t), t.TempDir()
	config := Config{Redis: server.URL, Files: filepath.Join(above, "files")}
	refused := func(ctx context.Context, config Config, backup io.Reader, cause string) {
		t.Helper()
		_, err := RestoreWith(ctx, config, backup)
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "Nothing was changed") {
			t.Errorf("got %v, want %q", err, cause)
		}
		if keys, left := server.Keys("*"), rig.Must(os.ReadDir(above)); len(keys)+len(left) > 0 {
			t.Errorf("after %q there are %s and %s", cause, keys, left)
		}
	}
	refused(t.Context(), Config{Redis: server.URL}, fixture("household2"), "say with --files")
	refused(t.Context(), config, io.LimitReader(fixture("household2"), 2000), "not a whole backup")
	refused(t.Context(), Config{Data: config.Files}, strings.NewReader("a letter"), "not a whole backup")
	server.Do("ACL", "SETUSER", "default", "-sadd") // so it fails half-way
	refused(t.Context(), config, fixture("household2"), "NOPERM")
	server.Do("CONFIG", "SET", "maxmemory", 1)
	refused(t.Context(), config, fixture("household2"), "raise its maxmemory")
}
