package match

import (
	"strings"
	"testing"
	"time"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

func TestANodeWithTooManyCallersSaysThatItIsOverloadedAndDoesNotBlameRedis(t *testing.T) {
	m := &Matcher{callers: maxCallers}
	_, tooMany := m.Match(protocol.Search{}, ledger.Player{ID: "ada"}, nil)
	late := &caller{since: time.Now().Add(-patience - time.Second), answer: make(chan outcome, 1)}
	m.round(protocol.Search{}, []*caller{late})
	for _, err := range []error{tooMany, (<-late.answer).err} {
		if told, redisFailed := refusal.Of(err); told.Code != protocol.Unavailable || !strings.Contains(told.Message, "overloaded") || redisFailed {
			t.Errorf("got %+v, and Redis is blamed: %v", told, redisFailed)
		}
	}
}
