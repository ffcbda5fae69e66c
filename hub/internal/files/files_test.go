package files

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"flipside/internal/rig"
)

// behaves holds any Files to their contract.
func behaves(t *testing.T, f Files, writers int) {
	ctx := t.Context()
	rig.Check(t, f.Check(ctx))
	if got := walk(t, f, Games); got != "" {
		t.Errorf("a new place has %s", got)
	}
	if _, err := f.Get(ctx, "games/a/abc"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	content := strings.Repeat("\x00\xff bytes", 10_000)
	put := func(names ...string) error {
		var all []File
		for _, name := range names {
			all = append(all, File{Name: name, Content: []byte(content)})
		}
		return errors.Join(f.Put(ctx, all...)...)
	}
	rig.Check(t, put("games/a/abc", "games/c/cde", "games-too/x", "pictures/a/abc"))
	rig.Check(t, errors.Join(put("pictures/x"), f.Delete(ctx, "pictures/x"), f.Delete(ctx, "pictures/x")))
	if _, err := f.Get(ctx, "pictures/x"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a deleted file gives %v", err)
	}
	var nodes sync.WaitGroup
	for range writers {
		nodes.Go(func() {
			err := put("games/a/abc")
			if got, failed := f.Get(ctx, "games/a/abc"); err != nil || failed != nil || string(got) != content {
				t.Errorf("with others writing the same: %v, %v, and %d bytes", err, failed, len(got))
			}
		})
	}
	nodes.Wait()
	if got := walk(t, f, Games); got != "games/a/abc games/c/cde" {
		t.Errorf("the games are %s", got)
	}
}

// walk lists the files of a kind, which must all be new.
func walk(t *testing.T, f Files, kind Kind) string {
	var names []string
	rig.Check(t, f.Walk(t.Context(), kind, func(file File) error {
		if time.Since(file.Written).Abs() > time.Hour {
			t.Errorf("%s was written at %v", file.Name, file.Written)
		}
		names = append(names, file.Name)
		return nil
	}))
	return strings.Join(names, " ")
}

func TestOneFileThatCantBePutHoldsUpNoOtherAndLeavesNoDraft(t *testing.T) {
	f := Folder(t.TempDir())
	rig.Check(t, errors.Join(os.Mkdir(f.path("games"), 0o700), os.WriteFile(f.path("games/0"), nil, 0o600)))
	var batch []File
	for i := range 10 { // so many that they share a sync
		batch = append(batch, File{Name: Games.Name(strconv.Itoa(i)), Content: []byte{byte(i)}})
	}
	for i, err := range f.Put(t.Context(), batch...) {
		got, _ := f.Get(t.Context(), batch[i].Name)
		if (err == nil) != (i > 0) || i > 0 && !slices.Equal(got, batch[i].Content) {
			t.Errorf("file %d gives %v, and holds %q", i, err, got)
		}
	}
	if all := rig.Must(filepath.Glob(f.path("games/*/*"))); len(all) != 9 {
		t.Errorf("there are %s", all)
	}
}

func TestAWalkFollowsALinkToOurFoldersOnlyAndSaysIfItIsBroken(t *testing.T) {
	f, stick := Folder(t.TempDir()), filepath.Join(t.TempDir(), "stick")
	rig.Check(t, errors.Join(os.MkdirAll(stick+"/holiday", 0o700), os.WriteFile(stick+"/holiday/beach", nil, 0o600), os.Symlink(stick, f.path("pictures"))))
	rig.Check(t, f.Put(t.Context(), File{Name: "pictures/a/abc"})[0])
	if got := walk(t, f, Pictures); got != "pictures/a/abc" {
		t.Errorf("the pictures are %s", got)
	}
	rig.Check(t, os.RemoveAll(stick))
	for _, place := range []Folder{f, Folder(f.path("pictures"))} {
		if err := place.Walk(t.Context(), Pictures, nil); !errors.Is(err, ErrBrokenLink) {
			t.Errorf("in %s, got %v", place, err)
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
	if got := strings.Join(slices.Sorted(slices.Values(server.Names())), ","); got != "our site/games-too/x,our site/games/a/abc,our site/games/c/cde,our site/pictures/a/abc" {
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
	if _, err := f.Get(t.Context(), "pictures/a/abc"); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a server that is down gives %v", err)
	}
}

// Google's S3 answers so. The server of the test above doesn't.
func TestAFileThatIsGoneIsDeletedThoughTheBucketSays404(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		if code := path.Base(req.URL.Path); code != "bare" {
			rig.Must(fmt.Fprintf(w, "<Error><Code>%s</Code></Error>", code))
		}
	}))
	defer server.Close()
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_ACCESS_KEY_ID", "id")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")
	t.Setenv("AWS_REGION", "auto")
	f := rig.Must(Open("s3://cards"))
	for answer, gone := range map[string]bool{"NoSuchKey": true, "bare": true, "NoSuchBucket": false} {
		if err := f.Delete(t.Context(), "pictures/"+answer); (err == nil) != gone {
			t.Errorf("a 404 with %s gives %v", answer, err)
		}
	}
}
