package storetest

import (
	"maps"
	"slices"
	"testing"

	"flipside/hub/internal/embedded"
	"flipside/internal/rig"
)

// Reopens checks that the file of a server which has been closed opens with all the same keys, values and lives.
func Reopens(t testing.TB, closed *embedded.Server) {
	t.Helper()
	reopened, err := closed.Reopen()
	rig.Check(t, err)
	rig.Check(t, reopened.Close())
	after := maps.Collect(reopened.All())
	for key, was := range closed.All() {
		is := after[key]
		delete(after, key)
		if is.Command != was.Command || is.Life != was.Life || !slices.Equal(is.Args, was.Args) {
			t.Errorf("%s was %.200v, and after reopening is %.200v", key, was, is)
		}
	}
	for key := range after {
		t.Errorf("%s has come back", key)
	}
}
