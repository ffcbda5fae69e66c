package hub

import (
	"image/color"
	"slices"
	"strings"
	"sync"
	"testing"

	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

// keyed returns a node as it is called with an Idempotency-Key.
func keyed(t *testing.T, n *node, key string) *rig.Site {
	site := rig.NewSite(t, n.URL)
	site.Header.Set("Idempotency-Key", key)
	return site
}

func TestWhatIsAskedForAgainWithItsKeyIsMadeOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		short := rig.Ask[protocol.Key](a.Site, "POST /api/v1/me/keys", ada.Token, `{"short":true}`)
		for route, body := range map[string]string{
			"players": `{"name":"Bo"}`, "tokens": rig.JSON(short), "me/keys": "{}", "rooms": "{}", "classes": "{}", "decks": withTypo,
			"pictures": string(rig.Photo(rig.Drawing(40, 30, color.White), 1)),
		} {
			var calls sync.WaitGroup
			answers := make([]string, 4)
			for i := range answers {
				site := keyed(t, []*node{a, b}[i%2], "one")
				calls.Go(func() {
					answer := site.Call("POST /api/v1/"+route, ada.Token, body)
					answers[i] = answer.Body
					holds(t, answer.Status, "201")
				})
			}
			calls.Wait()
			if len(slices.Compact(answers)) != 1 {
				t.Errorf("%s: got %q", route, answers)
			}
			if keyed(t, a, "two").Call("POST /api/v1/"+route, ada.Token, body).Body == answers[0] {
				t.Errorf("%s: another key got the same", route)
			}
		}
		holds(t, a.me(ada), `{"decks":[{},{}],"classes":[{},{}]}`)
	})
}

func TestAKeyIsItsSendersOwnAndStandsForOneRequest(t *testing.T) {
	eachStore(t, func(t *testing.T, a, _ *node) {
		site := keyed(t, a, "one")
		ada, bo := site.Player("Ada"), a.Player("Bo")
		fails(t, site.Call("POST /api/v1/players", "", `{"name":"Cy"}`), 400, "sent with another request")
		if site.Deck(ada, withTypo) == site.Deck(bo, withTypo) {
			t.Error("Bo got Ada's deck")
		}
		fails(t, site.Call("POST /api/v1/tokens", "", `{"key":"WRONG"}`), 403, "bad_key")
		key := rig.Ask[protocol.Key](a.Site, "POST /api/v1/me/keys", ada.Token, "")
		again := rig.Ask[protocol.Identity](site, "POST /api/v1/tokens", "", rig.JSON(key)) // what was refused holds no key
		fails(t, keyed(t, a, strings.Repeat("x", 256)).Call("POST /api/v1/rooms", ada.Token, ""), 400, "255 bytes")

		var stored []string
		for _, shard := range schema.Shards() {
			for _, key := range a.redis("KEYS", strings.Replace(shard.DueKey(), "due", "once:*", 1)).Texts() {
				stored = append(stored, a.redis("HGET", key, "answer").Text())
			}
		}
		if all := strings.Join(stored, " "); len(stored) < 4 || strings.Contains(all, ada.Token) || strings.Contains(all, again.Token) {
			t.Errorf("the answers are stored as %q", stored)
		}
	})
}
