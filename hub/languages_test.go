package hub

import (
	"strings"
	"testing"

	"flipside/internal/rig"
)

func TestErrorsAndNotesHaveAReasonBesideTheirEnglish(t *testing.T) {
	t.Parallel()
	n := start(t, "")
	ada := n.Player("Ada")
	n.Header.Set("Accept-Language", "de")
	for _, c := range []struct{ request, body, want string }{
		{"players", `{"name":"` + strings.Repeat("n", 25) + `"}`,
			`{"code":"bad_request","message":"name must have 1 to 24 characters, not 25","reason":{"code":"name_too_long","params":{"most":24}}}`},
		{"rooms", `{"deck":"shapes","rows":10,"cols":10}`, `{"code":"bad_request","reason":{"code":"deck_too_small"}}`},
		{"decks", `{"items":"%PDF-1.7"}`, `{"code":"bad_list","reason":{"code":"not_a_list","params":{"kind":"PDF"}}}`},
		{"decks", `{"items":"a,b\na,b"}`, `{"reason":{"code":"too_few_pairs","params":{"notes":[{"code":"repeat","lines":[2]}]}}}`},
		{"decks", `{"pairs":[["a","b"],["","c"]]}`, `{"message":"pair 2 can't be used, as its first side is empty","reason":{"code":"bad_pair","params":{"n":2}}}`},
		{"decks/preview", `{"items":"c,d\na,b` + strings.Repeat(`\na,b`, 12) + `"}`, `{
			"notes":["Lines 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and 2 more: left out, as a repeat of an earlier pair."],
			"reasons":[{"code":"repeat","place":"line","lines":[3,4,5,6,7,8,9,10,11,12],"more":2}]}`},
		{"decks/preview", `{"items":"a,b\nc,d\ne,` + strings.Repeat("f", 121) + `"}`, `{"leftOut":[{"line":3,"reason":{"code":"too_long","params":{"most":120}}}]}`},
	} {
		holds(t, n.Call("POST /api/v1/"+c.request, ada.Token, c.body).Body, c.want)
	}
}

func TestOnlyLangChangesABuiltInDecksNamesOrACSVsHeadings(t *testing.T) {
	t.Parallel()
	c := start(t, "").Classroom(`{}`)
	c.Header.Set("Accept-Language", "de")
	named := rig.Get[map[string]any](c.Site, "decks/animals?lang=de-AT")
	holds(t, named, `{"id":"animals","name":"Tiere","names":{"dog":"Hund"},"pictures":{"dog":"🐶"},"languages":["de","de"]}`)
	if plain := rig.Get[map[string]any](c.Site, "decks/animals"); plain["name"] != "Animals" || plain["names"] != nil || rig.JSON(plain["pairs"]) != rig.JSON(named["pairs"]) {
		t.Errorf("without lang the deck is %v", plain)
	}
	for query, want := range map[string]string{"": "rank,name,games,wins,draws,pairs,turns,recalled,slips", "?lang=de": "Paare"} {
		if got := c.Ask("GET", "/results.csv"+query, "").Body; !strings.Contains(got, want) {
			t.Errorf("with %q the headings are %s", query, got)
		}
	}
}
