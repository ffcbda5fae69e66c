package hub

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

const day = 24 * time.Hour

func saveDeck(n *node, maker protocol.Identity, name string) string {
	return rig.Ask[protocol.ReadList](n.Site, "POST /api/v1/decks", maker.Token, `{"name":"`+name+`","items":"dog\ncat\nowl"}`).ID
}

func startClass(n *node, teacher protocol.Identity, deck string) string {
	return rig.Ask[protocol.Class](n.Site, "POST /api/v1/classes", teacher.Token, `{"deck":"`+deck+`"}`).ID
}

func (n *node) me(player protocol.Identity) protocol.Me {
	return rig.Ask[protocol.Me](n.Site, "GET /api/v1/me", player.Token, "")
}

// succeeds makes a request that must get 204.
func (n *node) succeeds(t *testing.T, request, token, body string) http.Header {
	t.Helper()
	answer := n.Call(request, token, body)
	if answer.Status != http.StatusNoContent {
		t.Fatalf("%s: got %d %s", request, answer.Status, answer.Body)
	}
	return answer.Header
}

func roomKey(kind, code string) string {
	return fmt.Sprintf("fs:{%d}:%s:%s", schema.ShardOf(code), kind, code)
}

// age leaves keys so long to live.
func (n *node) age(t *testing.T, life time.Duration, keys ...string) {
	for _, key := range keys {
		if n.redis("PEXPIRE", key, life).Int() == 0 {
			t.Fatalf("there is no %s", key)
		}
	}
}

func (n *node) lives(t *testing.T, days time.Duration, keys ...string) {
	t.Helper()
	for _, key := range keys {
		if life := time.Duration(n.redis("PTTL", key).Int()) * time.Millisecond; life.Round(time.Hour) != days*day {
			t.Errorf("%s lives for %v, want %d days", key, life, days)
		}
	}
}

func TestMeListsAllThatAPlayerHasMadeOrJoined(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada, bo := a.Player("Ada"), a.Player("Bo")
		holds(t, b.me(ada), `{"id":"`+ada.ID+`","name":"Ada","decks":[],"classes":[],"rooms":[],"hasKey":false}`)
		var decks []string
		for i := range 30 {
			decks = append(decks, saveDeck(a, ada, fmt.Sprintf("Deck %02d", 99-i)))
		}
		class, code := startClass(a, ada, decks[0]), a.Room(ada, `{}`)
		rig.Check(t, a.hub.storage.store.Remove(t.Context(), schema.DeckKey(decks[29])))
		me := b.me(ada)
		holds(t, me, `{"classes":[{"id":"`+class+`","deckName":"Deck 99"}],"rooms":[{"code":"`+code+`"}]}`)
		if holds(t, me.Decks[0], `{"id":"`+decks[28]+`","name":"Deck 71","pairs":3}`); len(me.Decks) != 29 {
			t.Errorf("%d decks are listed", len(me.Decks))
		}

		table := rig.Seated(a.Join(code, ada), b.Join(code, bo))
		b.Watch(a.Room(ada, `{"seats":1}`))
		holds(t, a.me(bo), `{"decks":[],"classes":[],"rooms":[{"code":"`+code+`","phase":"playing"}]}`)
		table[1].Send(`{"type":"leave"}`)
		table[0].Phase(room.Over)
		holds(t, a.me(bo), `{"rooms":[]}`)
	})
}

func TestAPlayerWhoComesBackIsKeptAndSoAreTheirDecks(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		player, list := schema.PlayerKey(ada.ID), schema.MadeKey(ada.ID)
		a.lives(t, 7, player)
		deck, code := schema.DeckKey(saveDeck(a, ada, "Pets")), a.Room(ada, `{}`)
		all := []string{player, list, deck, schema.RoomsKey(ada.ID)}
		a.lives(t, 366, all...)

		a.age(t, time.Minute, all...)
		b.Join(code, ada)
		a.lives(t, 366, all...)
		a.age(t, 364*day, list, deck) // as after games, which renew only the player
		saveDeck(b, ada, "More")
		a.lives(t, 366, all...)
	})
}

func TestWhatABrowserRemembersIsCarriedOverUnlessItIsAnothers(t *testing.T) {
	eachStore(t, func(t *testing.T, a, _ *node) {
		table := a.Duel(a.Site, `{}`)
		ada, cy, redis := table[0].Player, a.Player("Cy"), a.redis
		old, class := schema.NewID(), startClass(a, ada, "food")
		rig.Check(t, redis("SET", schema.DeckKey(old), "\x01"+`{"name":"Old","pairs":[["a","a"],["b","b"]]}`, "PX", day).Err)
		rig.Check(t, redis("DEL", schema.MadeKey(ada.ID), schema.RoomsKey(ada.ID)).Err)
		lists := rig.JSON(protocol.Lists{
			Decks: []string{old, saveDeck(a, table[1].Player, "Bo's"), schema.NewID(), "*"}, Classes: []string{class, "*"}, Rooms: []string{table[0].Room.Code, "222222", "*"},
		})
		for _, player := range []protocol.Identity{ada, ada, cy} {
			a.succeeds(t, "POST /api/v1/me/lists", player.Token, lists)
		}
		holds(t, a.me(ada), `{"decks":[{"id":"`+old+`","name":"Old","adopted":true}],"classes":[{"id":"`+class+`"}],"rooms":[{"code":"`+table[0].Room.Code+`"}]}`)
		holds(t, a.me(cy), `{"classes":[],"rooms":[]}`)
		a.succeeds(t, "DELETE /api/v1/players/"+cy.ID+"?things=true", cy.Token, "")
		a.lives(t, 366, schema.DeckKey(old))
		fails(t, a.Call("POST /api/v1/me/lists", ada.Token, rig.JSON(protocol.Lists{Rooms: make([]string, 101)})), 400, "100")
	})
}

func TestAPlayerWhoHasMadeTooMuchIsToldSo(t *testing.T) {
	t.Parallel()
	n := start(t, rig.StartRedis(t).URL)
	ada := n.Player("Ada")
	first := saveDeck(n, ada, "First")
	for range 4999 {
		startClass(n, ada, "food")
	}
	fails(t, n.Call("POST /api/v1/decks", ada.Token, `{"items":"a\nb"}`), 409, "5000 decks and classes")
	rig.Check(t, n.hub.storage.store.Remove(t.Context(), schema.DeckKey(first)))
	saveDeck(n, ada, "Another")
}

func TestDeletingAPlayerTakesTheirNameOutOfEverythingStored(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada, bo, cy := a.Player("Adalberta"), a.Player("Bo"), a.Player("Cy")
		sit := func(code string) rig.Table { return rig.Seated(a.Join(code, ada), b.Join(code, bo)) }
		playing, left := sit(a.Room(bo, `{"public":true}`)), sit(a.Room(bo, `{}`))
		playing.Play(3)
		game := left.Finish().Game
		left[0].Send(`{"type":"leave"}`)
		left[1].Until(func(v room.View) bool { return len(v.Left) == 1 })
		a.Join(left[1].Room.Code, cy)
		a.Join(a.Match(ada, `{}`), ada)
		deck, class := saveDeck(a, ada, "Pets"), startClass(a, ada, "food")

		b.succeeds(t, "DELETE /api/v1/players/"+ada.ID+"?things=true", ada.Token, "")
		playing[1].Phase(room.Over)
		holds(t, playing[1].Room, `{"winners":[1],"left":[{"name":""}]}`)
		left[1].Until(func(v room.View) bool { return v.Left[0].Name == "" })
		holds(t, rig.Get[protocol.Review](a.Site, "games/"+game), `{"players":[{"id":"`+ada.ID+`","name":""},{"name":"Bo"}]}`)
		fails(t, a.Call("GET /api/v1/decks/"+deck, "", ""), 404, "deck")
		fails(t, a.Call("GET /api/v1/classes/"+class, "", ""), 404, "class")
		redis := a.redis
		for _, key := range redis("KEYS", "*").Texts() {
			if held := fmt.Sprint(redis("GET", key).Text(), redis("HGETALL", key).Fields()); strings.Contains(held, "Adalberta") {
				t.Errorf("%s has her name", key)
			}
		}

		deck = saveDeck(a, bo, "Stays")
		a.succeeds(t, "DELETE /api/v1/players/"+bo.ID, bo.Token, "")
		rig.Get[protocol.ReadList](a.Site, "decks/"+deck)
	})
}
