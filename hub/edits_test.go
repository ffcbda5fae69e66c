package hub

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"flipside/game/deck"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

const (
	withTypo = `{"name":"Pets","pairs":[["dgo","dgo"],["cat","cat"],["owl","owl"]]}`
	mended   = `{"name":"Pets II","pairs":[["dog","dog"],["cat","cat"]],"replaces":%q}`
)

func faces(v room.View) string { return fmt.Sprint(slices.Sorted(slices.Values(v.Grid))) }

func TestAnEditIsFollowedByLinksRematchesAndClassesButNotByAGameInPlay(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		first := a.Deck(ada, withTypo)
		class := startClass(a, ada, first)
		table := a.Duel(b.Site, `{"deck":"`+first+`"}`)
		table.Play(1)
		second := b.Deck(ada, mended, first)
		latest := a.Deck(ada, mended, first) // from a tab that hadn't heard of the second
		for _, id := range []string{first, second} {
			holds(t, rig.Get[any](b.Site, "decks/"+id), fmt.Sprintf(`{"id":%q,"latest":%q}`, id, latest))
		}
		holds(t, []string{rig.Get[deck.Deck](a.Site, "decks/"+latest).Latest, rig.Get[deck.Deck](a.Site, "decks/"+first).Pairs[0][1]}, `["","dgo"]`)
		holds(t, a.me(ada), fmt.Sprintf(`{"decks":[{"id":%q,"name":"Pets II","pairs":2}]}`, latest))

		end := table.Finish()
		holds(t, []string{end.Deck, faces(end)}, fmt.Sprintf(`[%q,"[cat cat dgo dgo owl owl]"]`, first))
		table.Rematch()
		end = table.Finish()
		holds(t, []string{end.Deck, faces(end)}, fmt.Sprintf(`[%q,"[cat cat dog dog]"]`, latest))
		for _, code := range []string{a.Room(ada, `{"deck":"`+first+`"}`), a.Match(ada, `{"deck":"`+second+`"}`), a.Match(ada, `{"class":"`+class+`"}`)} {
			holds(t, rig.Get[any](b.Site, "rooms/"+code), fmt.Sprintf(`{"deck":%q,"rows":2,"cols":2}`, latest))
		}
	})
}

func TestOfEditsThatAskToFollowTheLatestOnlyOneIsMade(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		first := a.Deck(ada, withTypo)
		edit := func(n *node, of string) rig.Answer {
			return n.Call("POST /api/v1/decks", ada.Token, fmt.Sprintf(`{"pairs":[["dog","dog"],["cat","cat"]],"replaces":%q,"ifLatest":true}`, of))
		}
		var edits sync.WaitGroup
		codes := make([]protocol.Code, 6)
		for i := range codes {
			edits.Go(func() { codes[i] = edit([]*node{a, b}[i%2], first).Code })
		}
		edits.Wait()
		slices.Sort(codes)
		holds(t, codes, `["","deck_changed","deck_changed","deck_changed","deck_changed","deck_changed"]`)
		latest := rig.Get[deck.Deck](a.Site, "decks/"+first).Latest
		holds(t, a.me(ada), fmt.Sprintf(`{"decks":[{"id":%q}]}`, latest))
		fails(t, edit(b, first), 409, "deck_changed")
		fails(t, edit(b, ""), 400, "needs replaces")
		holds(t, edit(b, latest).Status, "201")

		for query, face := range map[string]string{"": "dgo", "?latest=true": "dog"} {
			if file := a.Call("GET /api/v1/decks/"+first+"/pairs.csv"+query, "", "").Body; !strings.Contains(file, face) {
				t.Errorf("with %q the file lacks %s: %s", query, face, file)
			}
		}
	})
}

func TestOnlyItsMakerEditsOrDeletesADeckAndThenEveryVersionGoes(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada, bo := a.Player("Ada"), a.Player("Bo")
		first := a.Deck(ada, withTypo)
		for id, status := range map[string]int{first: 403, "animals": 403, schema.NewID(): 404} {
			fails(t, b.Call("POST /api/v1/decks", bo.Token, fmt.Sprintf(mended, id)), status, "deck")
			fails(t, b.Call("DELETE /api/v1/decks/"+id, bo.Token, ""), status, "deck")
		}
		var edits sync.WaitGroup
		versions := make([]string, 6)
		for i := range versions {
			edits.Go(func() {
				versions[i] = rig.Decode[protocol.ReadList]([]*node{a, b}[i%2].Call("POST /api/v1/decks", ada.Token, fmt.Sprintf(mended, first)).Body).ID
			})
		}
		edits.Wait()
		holds(t, a.me(ada), fmt.Sprintf(`{"decks":[{"id":%q}]}`, rig.Get[deck.Deck](a.Site, "decks/"+first).Latest))

		table := a.Duel(b.Site, `{"deck":"`+first+`"}`)
		holds(t, b.Call("DELETE /api/v1/decks/"+versions[2], ada.Token, "").Status, "204")
		for _, id := range append(versions, first) {
			fails(t, a.Call("GET /api/v1/decks/"+id, "", ""), 404, "deck_not_found")
		}
		holds(t, a.me(ada), `{"decks":[]}`)
		table.Finish()
		table.Rematch()
		holds(t, rig.JSON(faces(table.Finish())), `"[cat cat dog dog]"`)
	})
}

func TestAnOldLinkLastsAsLongAsTheLatestEditAndEditsHaveALimit(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	ada := n.Player("Ada")
	first := n.Deck(ada, withTypo)
	second := n.Deck(ada, mended, first)
	latest := n.Deck(ada, mended, second)
	used, between := []string{schema.DeckKey(first), schema.EditsKey(first), schema.DeckKey(latest), schema.FirstKey(latest)}, []string{schema.DeckKey(second), schema.FirstKey(second)}
	rig.Eventually(t, "the first daily round is done", func() bool { return redis.Life(schema.ChoreKey("lists")) > time.Hour })
	for _, key := range slices.Concat(used, between) {
		redis.Do("EXPIRE", key, 3600)
	}
	hasAYear := func(key string) bool { return redis.Life(key) > 365*24*time.Hour }
	lacksAYear := func(key string) bool { return !hasAYear(key) }
	n.Duel(n.Site, `{"deck":"`+latest+`"}`).Finish()
	rig.Eventually(t, "the first and the latest have a year", func() bool { return !slices.ContainsFunc(used, lacksAYear) })
	if slices.ContainsFunc(between, hasAYear) {
		t.Error("a game has renewed a version that it didn't use")
	}
	redis.Do("DEL", schema.ChoreKey("lists"))
	start(t, redis.URL)
	rig.Eventually(t, "the daily round has given every version a year", func() bool { return !slices.ContainsFunc(between, lacksAYear) })
	for i := range 997 {
		redis.Do("ZADD", schema.EditsKey(first), 0, i)
	}
	fails(t, n.Call("POST /api/v1/decks", ada.Token, fmt.Sprintf(mended, n.Deck(ada, mended, first))), 409, "edited 1000 times")
}

func TestAnExportReadsBackTheSame(t *testing.T) {
	t.Parallel()
	n := start(t, "")
	ada := n.Player("Ada")
	const pairs = `[["Term","Definition"],["=1+1","-ing"],["# one","**two**"],["1. Mai","a;@b"]]`
	file := n.Call("GET /api/v1/decks/"+n.Deck(ada, `{"name":"Größen \"1\"","pairs":%s}`, pairs)+"/pairs.csv", "", "")
	holds(t, []string{file.Header.Get("Content-Disposition"), file.Body}, rig.JSON([]string{
		"attachment; filename*=utf-8''Gr%C3%B6%C3%9Fen%20%221%22.csv",
		"\ufeffflipside card,its partner\r\nTerm,Definition\r\n'=1+1,'-ing\r\n# one,**two**\r\n1. Mai,a;'@b\r\n",
	}))
	n.Header.Set("Content-Type", "text/csv")
	holds(t, n.Call("POST /api/v1/decks/preview", ada.Token, file.Body).Body, `{"notes":[],"pairs":`+pairs+`}`)
}
