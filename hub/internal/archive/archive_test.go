package archive

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"flipside/hub/internal/files"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
	"flipside/room"
)

type fixture struct {
	*Archive
	t      *testing.T
	s      *storetest.Store
	folder string
	// trouble has a line for each failure of the files.
	trouble *rig.Output
}

func each(t *testing.T, test func(*testing.T, fixture)) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		f := fixture{t: t, s: s, folder: filepath.Join(t.TempDir(), "files"), trouble: new(rig.Output)}
		f.Archive = New(s.Store, files.Folder(f.folder), func(err error) { t.Error(err) }, func(err error) { rig.Must(fmt.Fprintln(f.trouble, err)) })
		test(t, f)
	})
}

// counted does what the counter does last.
func (f fixture) counted(id string) {
	rig.Check(f.t, errors.Join(f.Take(f.t.Context(), []string{id}), f.s.Counted(f.t.Context(), []string{id})))
}

func (f fixture) key(id, name string) string {
	return fmt.Sprintf("fs:{%d}:%s", schema.ShardOf(id), name)
}

// moveNow moves a game without waiting for its turn.
func (f fixture) moveNow(id string) { rig.Check(f.t, f.move(f.t.Context(), []string{id})) }

// left returns the keys that a game has in the store.
func (f fixture) left(id string) int64 {
	return f.s.Must("EXISTS", f.key(id, "game:"+id), f.key(id, "moves:"+id), f.key(id, "unfiled")).Int()
}

func (f fixture) path(id string) string { return filepath.Join(f.folder, fileName(id)) }

func TestAGameMovesWholeOnceItIsCountedAndNamesNobody(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		m := f.s.NewMatch(room.Settings{}, "ada", "bo")
		m.Miss(40) // so that some of its moves lie apart
		id := m.Sweep()
		before := rig.JSON(rig.Must(f.Game(t.Context(), id)))
		rig.Check(t, f.Take(t.Context(), []string{id}))
		if f.moveNow(id); f.left(id) != 3 {
			t.Fatal("a game has left the store before it was counted")
		}
		f.counted(id)
		f.moveNow(id)
		if after := rig.JSON(rig.Must(f.Game(t.Context(), id))); after != before || f.left(id) != 0 {
			t.Errorf("%d keys are left, and the game was\n%s\nand is\n%s", f.left(id), before, after)
		}
		if file := string(rig.Must(os.ReadFile(f.path(id)))); strings.Contains(file, "Name of") || !strings.Contains(file, "ada") {
			t.Errorf("the file is %q", file)
		}
	})
}

func TestAGameIsNeverInNeitherPlace(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		for range 10 {
			id := f.s.NewMatch(room.Settings{SeatCount: 1}, "ada").Sweep()
			f.counted(id)
			var nodes sync.WaitGroup
			nodes.Go(func() { f.moveNow(id) })
			nodes.Go(func() { f.moveNow(id) })
			for moved := false; !moved; {
				moved = f.left(id) == 0
				rig.Must(f.Game(t.Context(), id))
			}
			nodes.Wait()
		}
	})
}

func TestAGameWaitsWhileTheFilesCantBeWritten(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		rig.Check(t, os.WriteFile(f.folder, nil, 0o600))
		id := f.s.NewMatch(room.Settings{SeatCount: 1}, "ada").Sweep()
		f.counted(id)
		f.moveNow(id)
		rig.Must(f.Game(t.Context(), id))
		life := f.s.Life(f.key(id, "game:"+id))
		if life != schema.FiledGameLife || !strings.Contains(f.trouble.String(), f.folder) {
			t.Errorf("it waits for %v, and the operator is told %q", life, f.trouble)
		}
		rig.Check(t, os.Remove(f.folder))
		if f.moveNow(id); f.left(id) != 0 {
			t.Error("it never moves")
		}
	})
}

func TestTheFileOfAGameThatIsBackInPlayShowsNobodyItsCards(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		m := f.s.NewMatch(room.Settings{}, "ada", "bo")
		earlier, id := m.Record, m.Room.GameID
		m.Miss(1)
		m.Do(room.Resign{Actor: m.Mover(), GameID: id})
		f.counted(id)
		f.moveNow(id)
		f.s.Must("SET", f.key(id, "room:"+m.Room.Code), earlier.Append(nil))
		if _, err := f.Game(t.Context(), id); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("got %v", err)
		}
		f.s.Resume(m.Room.Code).Sweep()
		f.counted(id)
		f.moveNow(id)
		if g := rig.Must(f.Game(t.Context(), id)); g.Ending != room.EndedByPairs {
			t.Errorf("the game ended by %s", g.Ending)
		}
	})
}

func TestAGameIsKeptForAYear(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		for days, kept := range map[time.Duration]bool{364: true, 366: false} {
			then := time.Now().Add(-days * 24 * time.Hour)
			id := f.s.NewMatch(room.Settings{}, "ada", "bo").Sweep()
			f.counted(id)
			f.moveNow(id)
			rig.Check(t, errors.Join(os.Chtimes(f.path(id), then, then), f.sweep(t.Context())))
			if _, err := f.Game(t.Context(), id); (err == nil) != kept {
				t.Errorf("after %d days, reading gives %v", days, err)
			}
		}
	})
}
