package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

func TestTheHostGivesThePassphraseOnceAndTheGuestNever(t *testing.T) {
	words := filepath.Join(t.TempDir(), "words.txt")
	rig.Check(t, os.WriteFile(words, []byte("\ufeff# ada\r\nrat\r\n"), 0o600))
	node, chromium := spawn(t, "--passphrase", "two cards", "--forbidden-words", words, "--imprint", "https://example.org/about#us", "--privacy", "https://example.org/privacy")
	ada := chromium.Person().Tolerate("403", "400").Phone(320, 568).Host(node.URL, "Rat")
	is(t, "the links at the foot", browser.Eval[[]string](ada, "$$('footer a').map((a) => a.innerText + ' ' + a.href)"), "[Imprint https://example.org/about#us Privacy https://example.org/privacy]")
	ada.Start("friend").Says("That name isn't allowed here")
	ada.Fill("[name=name]", "Ada")
	ada.Press("Play")
	ada.Press("Close")
	ada.Says("That needs this site's passphrase")
	ada.Press("Play")
	ada.Fill("[name=passphrase]", "one card")
	ada.Press("Go on")
	ada.Says("That isn't it")
	shoot(t, ada, "passphrase")
	ada.Fill("[name=passphrase]", "two cards")
	ada.Press("Go on")
	browser.NewMatch(ada, chromium.Person().Accept(ada.Text(".waiting .share input"), "Bo")).Play(2)
	browser.NewMatch(ada.Go(node.URL + "/").Start("alone"))
}

// blockStorage is what a browser that blocks other sites' cookies does to a frame.
const blockStorage = `if (window !== top) for (const name of ['localStorage', 'sessionStorage', 'BroadcastChannel'])
	Object.defineProperty(window, name, {get() { throw new DOMException('blocked', 'SecurityError') }})`

func TestADeckPlaysInAFrameOnAnotherOriginWhereNothingCanBeDeletedOrGivenAway(t *testing.T) {
	var snippet atomic.Value
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		rig.Must(fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><main>`, snippet.Load()))
	}))
	t.Cleanup(blog.Close)
	node, chromium := spawn(t, "--allow-frame", blog.URL)
	maker := chromium.Person().Go(node.URL + "/new-deck")
	maker.Fill("[name=name]", `"><i>Spanish`)
	maker.Fill("textarea", vocabulary)
	maker.Says("6 pairs")
	id := saveDeck(maker, node).ID
	snippet.Store(maker.Text("[name=snippet]"))
	shoot(t, maker, "snippet")

	reader := chromium.Person().Before(blockStorage).Go(blog.URL)
	is(t, "the frame's title", browser.Eval[string](reader, "$('iframe').title"), `"><i>Spanish`)
	game := reader.Frame("iframe")
	game.Press("Play")
	match := spanish(game)
	match.Play(5)
	shoot(t, reader, "framed")
	scores := game.Scores()
	game.Reload()
	game.Until("$('.mine')")
	is(t, "the scores after a reload", game.Scores(), scores)
	match.Finish()

	game.Press("Home")
	game.Until("$('.starter') && $('h1').innerText.endsWith('Spanish')")

	framed := maker.Go(blog.URL).Frame("iframe") // on this host a frame has the maker's own storage
	framed.Press("Play")
	spanish(framed).Play(2)
	room := browser.Eval[string](framed, "location.pathname")
	framed = maker.Go(blog.URL + "/?again").Frame("iframe")
	framed.Until("$('.mine') && location.pathname === %q", room)
	for path, says := range map[string]string{"/d/" + id: "Make a copy", "/me": "inside another site", "/key": "inside another site", "/d/" + id + "/edit": "inside another site"} {
		framed.Until("$('main') && localStorage['flipside.player']")
		framed.Do(fmt.Sprintf("($('main').remove(), history.pushState(null, '', %q), dispatchEvent(new PopStateEvent('popstate')))", path))
		framed.Says(says)
		is(t, "on "+path+" there is a way to delete or to a key", browser.Eval[bool](framed, "/Delete|key|My page/.test($('#app').innerText)"), false)
	}
	for path, framers := range map[string]string{"/d/" + id + "/play": blog.URL, "/r/222222": blog.URL, "/me": "'none'", "/key": "'none'", "/c/x/teacher": "'none'"} {
		header := node.Call("GET "+path, "", "").Header
		if !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors "+framers+";") || (header.Get("X-Frame-Options") == "") != (framers == blog.URL) {
			t.Errorf("%s has %v", path, header)
		}
	}
}
