package ledger

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"flipside/hub/internal/schema"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
)

func TestAWeekBeginsOnMonday(t *testing.T) {
	for at, want := range map[string]string{"2026-12-27T23:59:59Z": "2026-12-21", "2026-12-28T00:00:00Z": "2026-12-28", "2027-01-01T12:00:00Z": "2026-12-28"} {
		if got := Week(rig.Must(time.Parse(time.RFC3339, at)).UnixMilli()); got != want {
			t.Errorf("%s is in the week of %s, want %s", at, got, want)
		}
	}
}

func TestOnlyATokensHashIsStored(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		p, token, err := New(s.Store).CreatePlayer(t.Context(), "Ada")
		rig.Check(t, err)
		if stored := fmt.Sprint(s.Must("HGETALL", schema.PlayerKey(p.ID)).Fields()); strings.Contains(stored, token[len(p.ID)+1:]) {
			t.Errorf("the token is in %s", stored)
		}
		if _, err := New(s.Store).Authenticate(t.Context(), p.ID+".WRONG"); !errors.Is(err, ErrBadToken) || rig.Must(New(s.Store).Authenticate(t.Context(), token)).Player != p {
			t.Errorf("a wrong token gives %v", err)
		}
	})
}
