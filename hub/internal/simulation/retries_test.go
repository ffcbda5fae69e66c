package simulation

import (
	"fmt"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func TestARequestThatIsSentAgainMakesOneThingWheneverItsNodeDied(t *testing.T) {
	const hop = 10 * time.Millisecond
	inBubble(t, func(t *testing.T, s *servers) {
		other := s.start()
		for _, what := range []string{"deck", "edit", "class"} {
			for hops, answered := 1, false; !answered; hops += 2 {
				ada, dying := other.Player("Ada"), s.start()
				route, body, want := "decks", `{"pairs":[["a","b"],["c","d"]]}`, `{"decks":[{"id":%q}],"classes":[]}`
				switch what {
				case "edit":
					body = fmt.Sprintf(`{"pairs":[["e","f"],["c","d"]],"replaces":%q,"ifLatest":true}`, other.Deck(ada, "%s", body))
				case "class":
					route, body, want = "classes", "{}", `{"decks":[],"classes":[{"id":%q}]}`
				}
				again := other.over(t, &rig.Link{})
				dying.Header.Set("Idempotency-Key", "key")
				again.Header.Set("Idempotency-Key", "key")
				dying.back.Delay(hop)
				first := make(chan rig.Answer)
				go func() { first <- dying.Call("POST /api/v1/"+route, ada.Token, body) }()
				time.Sleep(time.Duration(hops)*hop + hop/2)
				dying.kill()
				answered = (<-first).Status == 201

				made := rig.Ask[struct{ ID string }](again, "POST /api/v1/"+route, ada.Token, body)
				rig.Holds(t, rig.Ask[any](other.Site, "GET /api/v1/me", ada.Token, ""), fmt.Sprintf(want, made.ID))
			}
		}
	})
}

func TestAnIdempotencyKeyLastsTenMinutes(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		n := s.start()
		n.Header.Set("Idempotency-Key", "key")
		var made []protocol.Identity
		for _, wait := range []time.Duration{10*time.Minute - time.Second, 3 * time.Second, 0} {
			made = append(made, n.Player("Ada"))
			time.Sleep(wait)
		}
		if made[0] != made[1] || made[1] == made[2] {
			t.Errorf("got %v", made)
		}
	})
}
