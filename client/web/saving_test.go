package web_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

func playerOf(p *browser.Page) protocol.Identity {
	return browser.Eval[protocol.Identity](p, "JSON.parse(localStorage['flipside.player'])")
}

// decksOf spells each of a player's decks.
func decksOf(node *server, player protocol.Identity) (all []string) {
	for _, listed := range rig.Ask[protocol.Me](node.Site, "GET /api/v1/me", player.Token, "").Decks {
		all = append(all, fmt.Sprint(listed.Name, rig.Get[deck.Deck](node.Site, "decks/"+listed.ID).Pairs))
	}
	slices.Sort(all)
	return all
}

func TestAnOldDraftIsMergedOrKeptBesideTheDeckThatWasSavedElsewhere(t *testing.T) {
	node, chromium := start(t)
	phone := chromium.Person().Phone(390, 664).Tolerate("409").Go(node.URL + "/new-deck")
	phone.Fill("textarea", "dog;perro\ncta;gato")
	phone.Says("2 pairs")
	first, maker := saveDeck(phone, node).ID, playerOf(phone)
	left := phone.Tab().Go(node.URL + "/d/" + first)
	left.Says("2 pairs")
	elsewhere := func(of, pairs string) string { return node.Deck(maker, `{"replaces":%q,"pairs":%s}`, of, pairs) }

	phone.Go(node.URL+"/d/"+first+"/edit").Fill(cell(3, "first"), "owl")
	second := elsewhere(first, `[["dog","perro"],["cat","gato"],["bee","abeja"]]`)
	phone.Press("Save the deck")
	phone.Says("has been changed somewhere else")
	phone.Go(node.URL + "/d/" + second).Press("Edit")
	hasRows(phone, "dog|perro, cta|gato, owl|")
	phone.Press("Merge my changes into it")
	hasRows(phone, "dog|perro, cat|gato, bee|abeja, owl|")
	third := saveDeck(phone, node).ID

	phone.Press("Edit")
	phone.Press("Remove pair 1")
	elsewhere(third, `[["ox","buey"],["ant","hormiga"]]`)
	phone.Press("Save the deck")
	phone.Press("Keep both decks")
	phone.Says("Link to this deck")
	is(t, "her decks", decksOf(node, maker), "[My deck (copy)[[cat gato] [bee abeja] [owl owl]] My deck[[ox buey] [ant hormiga]]]")

	left.Until("fetch($('[download]').href).then((file) => file.text()).then((csv) => csv.includes('hormiga'))")
	left.Rod.MustActivate()
	left.Press("Make a copy")
	hasRows(left, "ox|buey, ant|hormiga")
}

func TestALostAnswerToSaveMakesNoSecondDeck(t *testing.T) {
	node, chromium := start(t)
	var losing atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if losing.Load() && req.URL.Path == "/api/v1/decks" {
			proxyTo(node).ServeHTTP(httptest.NewRecorder(), req)
			w.WriteHeader(http.StatusGatewayTimeout)
			return
		}
		proxyTo(node).ServeHTTP(w, req)
	}))
	t.Cleanup(front.Close)
	p := chromium.Person().Tolerate("504").Go(front.URL + "/new-deck")
	p.Fill("textarea", "dog;perro\ncat;gato")
	p.Says("2 pairs")
	loseAnswer := func() {
		losing.Store(true)
		p.Press("Save the deck")
		p.Says("can't be reached")
		losing.Store(false)
	}
	loseAnswer()
	p.Fill(cell(3, "first"), "owl")
	loseAnswer()
	p.Reload()
	p.Says("Link to this deck")
	const first = "My deck[[dog perro] [cat gato] [owl owl]]"
	is(t, "her decks", decksOf(node, playerOf(p)), "["+first+"]")

	// A draft that she went on with is an edit from then on, and says so.
	p.Go(front.URL+"/new-deck").Fill("textarea", "ox;buey\nant;hormiga")
	p.Says("2 pairs")
	loseAnswer()
	p.Fill("[name=name]", "Second")
	p.Reload()
	p.Says("Edit your deck")
	saveDeck(p, node)
	is(t, "her decks", decksOf(node, playerOf(p)), "["+first+" Second[[ox buey] [ant hormiga]]]")
	hasRows(p.Go(front.URL+"/new-deck"), "")
}

func TestNothingCanBeTypedWhileADeckIsBeingSaved(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Before(fmt.Sprintf(holdBack, "decks$")).Go(node.URL + "/new-deck")
	p.Fill("textarea", "dog;perro\ncat;gato")
	p.Says("2 pairs")
	p.Press("Save the deck")
	p.Until("window.held && $$('.editor :is(input, textarea, select, button)').every((control) => control.matches(':disabled'))")
	p.Do("release()")
	p.Says("Link to this deck")
}

func TestADeckIsPrintedAsCardsToCutOut(t *testing.T) {
	node, chromium := start(t)
	id := node.Deck(node.Player("Ada"), "%s", rig.JSON(protocol.PastedList{Items: "taxi\ttaxi\n" + longList(109)}))
	p := chromium.Person().Go(node.URL + "/d/" + id)
	p.Says("110 pairs")
	for sheets, size := range map[int][2]float64{10: {8.27, 11.69}, 11: {8.5, 11}} { // A4, and Letter
		pdf := rig.Must(io.ReadAll(rig.Must(p.Rod.PDF(&proto.PagePrintToPDF{PaperWidth: &size[0], PaperHeight: &size[1]}))))
		is(t, "the sheets", len(regexp.MustCompile(`/Type /Page\b`).FindAll(pdf, -1)), sheets)
	}
	rig.Check(t, proto.EmulationSetEmulatedMedia{Media: "print"}.Call(p.Rod))
	printed := browser.Eval[string](p, "document.body.innerText")
	is(t, "twins, and buttons", []int{strings.Count(printed, "taxi"), browser.Eval[int](p, "$$('a, button').filter((e) => e.offsetWidth).length")}, "[2 0]")
}

func TestTheLanguagesToLearnAreInSightOnceTheyAreAskedFor(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 664).Go(node.URL + "/")
	p.Press("Choose the languages")
	p.Until("document.activeElement.name === 'pictured' && ((box) => box.top > 0 && box.bottom < innerHeight)($('[name=partner]').getBoundingClientRect())")
}
