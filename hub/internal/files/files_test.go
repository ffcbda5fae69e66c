package files

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"flipside/internal/rig"
)

// behaves holds any Files to their contract.
func behaves(t *testing.T, f Files, writers int) {
	ctx := t.Context()
	rig.Check(t, errors.Join(f.Check(ctx), f.Sweep(ctx, "games", time.Now())))
	if _, err := f.Get(ctx, "games/ab/abc"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	content := strings.Repeat("\x00\xff bytes", 10_000)
	for _, name := range []string{"games/ab/abc", "games/cd/cde", "games-too/x", "pictures/ab/abc"} {
		rig.Check(t, f.Put(ctx, name, []byte(content)))
	}
	rig.Check(t, errors.Join(f.Put(ctx, "pictures/x", []byte(content)), f.Delete(ctx, "pictures/x"), f.Delete(ctx, "pictures/x")))
	if _, err := f.Get(ctx, "pictures/x"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a deleted file gives %v", err)
	}
	var nodes sync.WaitGroup
	for range writers {
		nodes.Go(func() {
			err := f.Put(ctx, "games/ab/abc", []byte(content))
			if got, failed := f.Get(ctx, "games/ab/abc"); err != nil || failed != nil || string(got) != content {
				t.Errorf("with others writing the same: %v, %v, and %d bytes", err, failed, len(got))
			}
		})
	}
	nodes.Wait()
	for _, c := range []struct {
		before time.Duration
		swept  bool
	}{{-time.Hour, false}, {time.Hour, true}} {
		rig.Check(t, f.Sweep(ctx, "games", time.Now().Add(c.before)))
		for _, name := range []string{"games/ab/abc", "games/cd/cde", "games-too/x", "pictures/ab/abc"} {
			if _, err := f.Get(ctx, name); errors.Is(err, fs.ErrNotExist) != (c.swept && strings.HasPrefix(name, "games/")) {
				t.Errorf("after a sweep of what is older than %v, %s gives %v", c.before, name, err)
			}
		}
	}
}

func TestAFolder(t *testing.T) {
	behaves(t, rig.Must(Open(filepath.Join(t.TempDir(), "not", "yet"))), 8)
}

func TestABucket(t *testing.T) {
	rig.InCI(t)
	server := rig.StartS3(t)
	for _, variable := range server.Env(server.Addr) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	f := rig.Must(Open("s3://cards/our site/"))
	behaves(t, f, rig.Scale(2, 8)) // this server has each further writer of a name wait for seconds
	if got := strings.Join(server.Names(), ","); got != "our site/games-too/x,our site/pictures/ab/abc" {
		t.Errorf("the bucket holds %s", got)
	}
	if err := rig.Must(Open("s3://missing")).Check(t.Context()); err == nil || !strings.Contains(err.Error(), "does not exist") {
		t.Errorf("a missing bucket gives %v", err)
	}
	t.Setenv("AWS_SECRET_ACCESS_KEY", "wrong")
	if err := rig.Must(Open("s3://cards")).Check(t.Context()); err == nil || !strings.Contains(err.Error(), "signature") {
		t.Errorf("a wrong key gives %v", err)
	}
	server.Kill()
	if _, err := f.Get(t.Context(), "pictures/ab/abc"); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a server that is down gives %v", err)
	}
}
