package web_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"flipside/hub"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

func TestAWholeMatchInWebKit(t *testing.T) {
	rig.InCI(t)
	t.Parallel()
	match := browser.StartWebKit(t).Duel(serve(t, hub.Config{}).URL, rig.Scale("2x3", "4x5"))
	ada := match.Pages[0]
	match.Play(1)
	ada.Click(".logo")
	ada.Says("Bo can end the game and win")
	is(t, "the dialog fits its contents", browser.Eval[bool](ada, "$('dialog').offsetHeight < innerHeight * 0.6"), true)
	ada.Press("Close")
	match.Finish()
	is(t, "the results", ada.Scores(), match.Pages[1].Scores())
}

func TestAWholeMatchThroughALinkWhoseRoundTripTakesSeconds(t *testing.T) {
	node, chromium := start(t)
	slow, ada := rig.StartProxy(t, node.Addr), node.Player("Ada")
	slow.Slow(rig.Scale(time.Second, 3*time.Second))
	path := "/r/" + node.Room(ada, `{"rows":2,"cols":2}`)
	const countSockets = `window.sockets = 0; window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++ } }`
	far := chromium.Person().Before(countSockets).Accept("http://"+slow.Addr+path, "Far")
	near := chromium.Person().Accept(node.URL+path, "Near")
	browser.NewMatch(far, near).Finish()
	is(t, "the results", far.Scores(), near.Scores())
	is(t, "the sockets that it took", browser.Eval[int](far, "sockets"), 1)
}

func TestARefusedOriginIsNamedAsThat(t *testing.T) {
	node, chromium := start(t)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		req.Host = "127.0.0.1" // as nginx's $host does, on a port other than 80
		proxyTo(node).ServeHTTP(w, req)
	}))
	t.Cleanup(front.Close)
	p := chromium.Person().Tolerate("WebSocket").Host(front.URL, "Ada")
	p.Start("alone")
	p.Says("doesn't take live connections from pages at this address")
}

// No Safari 15 runs here, so this takes from Chromium what that lacks.
func TestAMatchNeedsNothingThatSafari15Lacks(t *testing.T) {
	node, chromium := start(t)
	chromium.Lively = true
	if policy := node.Call("GET /", "", "").Header.Get("Content-Security-Policy"); !strings.Contains(policy, "ws://"+node.Addr+" wss://"+node.Addr+";") {
		t.Errorf("the policy names no socket: %s", policy)
	}
	p := chromium.Person().Phone(320, 568).Before(`for (const [owner, names] of [
		[HTMLDialogElement.prototype, 'showModal close'], [window, 'BroadcastChannel structuredClone'], [AbortSignal, 'timeout any'],
		[Array.prototype, 'at findLast findLastIndex toSorted'], [String.prototype, 'at'], [Object, 'hasOwn groupBy'], [Crypto.prototype, 'randomUUID'],
	]) for (const name of names.split(' ')) delete owner[name]`).Host(node.URL, "Ada")
	p.Choose("grid", "2x3")
	p.Start("device")
	p.Press("Play")
	match := browser.NewMatch(p)
	p.Press("Menu")
	shoot(t, p, "menu-safari-15")
	p.Press("Close")
	match.Finish()
	p.Press("Look back")
	p.Press("Next")
}

func TestABrowserThatIsTooOldGetsASentence(t *testing.T) {
	node, chromium := start(t)
	const likeChrome89 = `{ const add = addEventListener; window.addEventListener = (type, listener, options) => add(type, listener, options?.capture) }`
	for _, older := range []string{`CSS.supports = () => false`, likeChrome89} {
		p := chromium.Person().Before(older)
		p.Rod.MustNavigate(node.URL)
		p.Until("document.readyState === 'complete' && document.body.innerText.startsWith('This browser is too old for flipside')")
	}
}
