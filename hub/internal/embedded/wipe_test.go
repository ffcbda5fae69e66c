package embedded

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"flipside/internal/rig"
)

// deleteSome stores 300 names, of which some take several pages, and deletes every other one.
func deleteSome(t *testing.T, s running) {
	for i := range 300 {
		s.do("SET", i, strings.Repeat([]string{"Kept ", "Deleted "}[i%2], 1+i%7*i))
	}
	rig.Check(t, s.Save())
	for i := 1; i < 300; i += 2 {
		s.do("DEL", i)
	}
	rig.Check(t, s.Save())
	if !bytes.Contains(rig.Must(os.ReadFile(s.file.db.Path())), []byte("Deleted")) {
		t.Fatal("the free pages hold nothing to wipe")
	}
}

// wipedAndWhole checks a data file's content.
func wipedAndWhole(t *testing.T, content []byte) {
	t.Helper()
	file := newFile(t)
	rig.Check(t, os.WriteFile(file, content, 0o600))
	got := fmt.Sprint(bytes.Count(content, []byte("Deleted")), " ", start(t, file).do("DBSIZE"))
	if got != "0 150" {
		t.Errorf("the traces of what was deleted, and the keys: %s", got)
	}
}

func TestAWipeLeavesNothingOfWhatWasDeleted(t *testing.T) {
	s := start(t, newFile(t))
	deleteSome(t, s)
	rig.Check(t, s.Wipe())
	wipedAndWhole(t, rig.Must(os.ReadFile(s.crashCopy(t))))
}

func TestASnapshotHasNothingThatWasDeletedAndNoWipeSpoilsIt(t *testing.T) {
	s := start(t, newFile(t))
	deleteSome(t, s)
	var copied bytes.Buffer
	rig.Check(t, s.Snapshot(func(_ int64, content io.WriterTo) error {
		for i := range 300 {
			s.do("DEL", i)
		}
		rig.Check(t, s.Wipe())
		_, err := content.WriteTo(&copied)
		return err
	}))
	wipedAndWhole(t, copied.Bytes())
}
