package hub

import (
	"regexp"
	"strings"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func TestAnOperatorFindsShowsAndRemovesWhatIsStoredAboutAChild(t *testing.T) {
	eachPlace(t, func(t *testing.T, config Config, _ string, _ func()) {
		n := startWith(t, config)
		player, rooms := everywhere(t, n, "Zoë")
		me := n.me(player)
		deck, class, game := me.Decks[0].ID, me.Joined[0].ID, rooms["class"].Room.Game
		picture := rig.Get[protocol.NewDeck](n.Site, "decks/"+deck).Images["Zoë"]
		show := func(kind, id string) string {
			var out strings.Builder
			rig.Check(t, Show(t.Context(), config, kind, id, &out))
			return out.String()
		}

		var found strings.Builder
		rig.Check(t, Find(t.Context(), config, "ZOE", &found))
		maker := player.ID + " Zoë"
		want := []string{
			"KIND|ID|NAME|MAKER|IN", "class|" + me.Classes[0].ID + "|Zoë's party|" + maker + "|-", "deck|" + deck + "|Zoë's|" + maker + "|-",
			"deck|" + deck + "|Zoë's own|" + maker + "|-", "picture|" + picture + "|Zoë|" + maker + "|deck " + deck,
			"player|" + player.ID + "|Zoë|-|-", "player|" + player.ID + "|Zoë K|-|class " + class, "",
		}
		if got := regexp.MustCompile(`  +`).ReplaceAllString(found.String(), "|"); got != strings.Join(want, "\n") {
			t.Errorf("found\n%swant\n%s", got, strings.Join(want, "\n"))
		}
		for text, want := range map[string]string{"nobody": "no player, deck or class", "*": "a letter or a digit"} {
			if err := Find(t.Context(), config, text, &found); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gives %v", text, err)
			}
		}

		var shown string
		rig.Eventually(t, "the operator is shown what the player downloads", func() bool { // a held seat may lapse between the two
			shown = show("player", player.ID)
			return rig.JSON(rig.Decode[any](shown)) == rig.JSON(rig.Ask[any](n.Site, "GET /api/v1/me/data", player.Token, ""))
		})
		holds(t, shown, `{
			"player":{"name":"Zoë","secrets":[{"kind":"key"},{"kind":"token"}]},"scores":{"games":6,"recent":[{},{},{},{},{},{}],"leaderboards":[{"board":"match"},{"board":"solo"}]},
			"decks":[{"name":"Zoë's own","images":{"Zoë":"`+picture+`"},"versions":["<string>","`+deck+`"]}],"classes":[{"name":"Zoë's party"}],
			"joined":[{"id":"`+class+`","pupil":{"name":"Zoë K","totals":{"games":1},"opponents":{"`+rooms["class"].Player.ID+`":1}}}],"rooms":[{},{},{},{},{},{},{},{}]}`)
		playing := rooms["playing"].Room
		holds(t, show("room", playing.Code), `{"maker":"`+player.ID+`","grid":`+rig.JSON(playing.Grid)+`}`)
		holds(t, show("class", class), `{"maker":"<string>","pupils":[{"name":"Zoë K"},{"name":"Bo"}]}`)
		holds(t, show("deck", deck), `{"maker":"`+player.ID+`"}`)
		holds(t, show("picture", picture), `{"decks":["`+deck+`"]}`)
		holds(t, show("game", game), `{"class":"`+class+`","players":[{"id":"`+player.ID+`"},{}]}`)
		if !strings.Contains(show("class", class), `"pair": [`) || Show(t.Context(), config, "game", playing.Game, &found) == nil {
			t.Error("the class shows no slip, or a game in play shows its cards")
		}

		for _, thing := range [][2]string{{"picture", picture}, {"deck", deck}, {"game", game}, {"class", class}, {"room", playing.Code}, {"player", player.ID}} {
			rig.Check(t, Remove(t.Context(), config, thing[0], thing[1]))
			if err := Show(t.Context(), config, thing[0], thing[1], &found); err == nil || !strings.Contains(err.Error(), "there is no "+thing[0]) {
				t.Errorf("showing the %s that was removed gives %v", thing[0], err)
			}
		}
	})
}
