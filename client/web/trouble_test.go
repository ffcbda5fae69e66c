package web_test

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"flipside/hub"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

func TestAnUnknownRoomAndABadNameGetASentenceAndAWayForward(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Tolerate("404", "400").Go(node.URL + "/r/222222")
	p.Says("There is no room with that code")
	p.Press("Start a new game")
	p.Fill("[name=name]", strings.Repeat("x", 25))
	p.Start("alone")
	p.Says("A name can have 24 characters.")
}

func TestAServerThatHasForgottenThePlayerSaysSoAndOneTapStillPlays(t *testing.T) {
	node, chromium := spawn(t, "--in-memory")
	p := chromium.Person().Tolerate("401", "403", "404", "WebSocket", "ERR_CONNECTION").Host(node.URL, "Ada")
	p.Invite()
	forget := func() {
		node.process.Kill()
		node.process.Start()
	}
	forget()
	p.Says("There is no room with that code")
	p.Press("Start a new game")
	p.Says("The server no longer knows your player")
	p.Until("$('[name=name]').value !== 'Ada'")
	p.Start("alone")
	browser.NewMatch(p).Play(1)

	forget()
	bo := node.Player("Bo")
	p.Go(node.URL + "/r/" + node.Join(node.Room(bo, `{}`), bo).Room.Code).Says("The server no longer knows your player")
	p.Press("Play")
	browser.NewMatch(p)
}

func TestADeadSocketIsNoticedAndItsFlipResent(t *testing.T) {
	node, chromium := start(t)
	link := rig.StartProxy(t, node.Addr)
	p := chromium.Person().Tolerate("WebSocket").Host("http://"+link.Addr, "Ada")
	p.Start("alone")
	match := browser.NewMatch(p)
	match.Mover()
	link.Deaden()
	p.Click("[data-card='0']")
	for range 2 { // the wait before a ping, and the wait for its answer
		p.FireTimeouts(5 * time.Second)
	}
	p.Until("$('[data-card=\"0\"]').dataset.look === 'up'")
	match.Flip(p, 1)

	link.Stall()
	link.Cut()
	p.Click("[data-card='19']")
	p.Says("Reconnecting")
	link.Resume()
	p.Until("$('[data-card=\"19\"]').dataset.look === 'up' && !$('.banner').innerText")
}

func TestAPageThatComesBackIntoSightReconnectsAtOnce(t *testing.T) {
	node, chromium := start(t)
	link := rig.StartProxy(t, node.Addr)
	// A locked phone runs no timers, so only being shown again can bring this page back.
	p := chromium.Person().Tolerate("WebSocket").Host("http://"+link.Addr, "Ada")
	invite := p.Invite()
	p.Says("you")
	p.Do("(window.realTimeout = setTimeout, window.setTimeout = () => 0)")
	link.Cut()
	bo := chromium.Person().Accept(strings.Replace(invite, link.Addr, node.Addr, 1), "Bo")
	bo.Says("away")
	is(t, "the phase while the host is away", browser.Eval[string](bo, "$('.room').dataset.phase"), "waiting")
	p.Do("(window.setTimeout = realTimeout, document.dispatchEvent(new Event('visibilitychange')))")
	browser.NewMatch(p, bo)
}

func TestAFlipIsResentWhileRedisIsAway(t *testing.T) {
	redis := rig.StartProxy(t, rig.StartRedis(t).Addr)
	node, chromium := startWith(t, hub.Config{Redis: "redis://" + redis.Addr})
	p := chromium.Person().Tolerate("503").Host(node.URL, "Ada") // it looks for a node that is well
	p.Start("alone")
	browser.NewMatch(p).Mover()
	redis.Stall()
	p.Click("[data-card='0']")
	p.Click("[data-card='1']")
	p.Says("Reconnecting")
	redis.Resume()
	p.Says("1 turn")
	p.Until("!$('.banner').innerText")
}

func TestAFullServerSaysSoAndLetsTheGameFinish(t *testing.T) {
	redis := rig.StartRedis(t)
	node, chromium := startWith(t, hub.Config{Redis: redis.URL})
	p := chromium.Person().Tolerate("503").Host(node.URL, "Ada")
	p.Choose("grid", "2x2")
	match := browser.NewMatch(p.Start("alone"))
	match.Mover()
	redis.Do("CONFIG", "SET", "maxmemory", 1)
	match.Finish()
	p.Press("Play again")
	p.Says("The server is full, so it can't start another game")
	p.Press("Home")
	p.Start("alone")
	p.Says("The server is full")
}

func TestBlockedStorageIsExplainedAndAReloadKeepsTheSeat(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Before(`for (const name of ['localStorage', 'sessionStorage'])
		Object.defineProperty(window, name, {get() { throw new DOMException('blocked', 'SecurityError') }})`).Host(node.URL, "Ada")
	p.Says("doesn't let flipside remember you")
	p.Start("alone")
	match := browser.NewMatch(p)
	match.Play(3)
	p.Reload()
	match.Play(2)
}

func proxyTo(node *server) *httputil.ReverseProxy {
	return httputil.NewSingleHostReverseProxy(rig.Must(url.Parse(node.URL)))
}

func TestAnAnswerThatIsNotWholeCountsAsNoneAndCostsNoRows(t *testing.T) {
	node, chromium := start(t)
	for _, spoil := range []func(http.ResponseWriter){
		func(w http.ResponseWriter) { // the connection breaks after the headers
			w.Header().Set("Content-Length", "1000")
			rig.Must(io.WriteString(w, `{"pairs":`))
		},
		func(w http.ResponseWriter) { rig.Must(io.WriteString(w, "<h1>Sign in to the Wi-Fi</h1>")) },
	} {
		var spoilt atomic.Bool
		front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
			if spoilt.Load() && strings.HasPrefix(req.URL.Path, "/api/") {
				spoil(w)
				return
			}
			proxyTo(node).ServeHTTP(w, req)
		}))
		t.Cleanup(front.Close)
		p := chromium.Person().Tolerate("ERR_CONTENT_LENGTH").Go(front.URL + "/new-deck")
		p.Fill("textarea", "dog;perro\ncat;gato")
		hasRows(p, "dog|perro, cat|gato")
		spoilt.Store(true)
		p.Fill("textarea", "dog;perro\ncat;gato\nsun;sol")
		p.Says("can't be reached")
		hasRows(p, "dog|perro, cat|gato")
		p.Press("My page")
		p.Says("Try again")
		spoilt.Store(false)
		p.Press("Try again")
		p.Says("My decks")
	}
}

func TestAProxyThatDropsUpgradeIsNamedOnThePageAndInTheLog(t *testing.T) {
	node, chromium := start(t)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		req.Header.Del("Upgrade")
		proxyTo(node).ServeHTTP(w, req)
	}))
	t.Cleanup(front.Close)
	p := chromium.Person().Tolerate("WebSocket").Host(front.URL, "Ada")
	p.Start("alone")
	p.Says("doesn't pass WebSockets")
	if !strings.Contains(node.Output.String(), "must pass WebSockets") {
		t.Errorf("the log is %s", node.Output)
	}
}

func TestAMatchWorksOverHTTPSUnderASubPath(t *testing.T) {
	front := httptest.NewUnstartedServer(nil)
	site := "https://" + front.Listener.Addr().String() + "/games/memory"
	node, chromium := spawn(t, "--public-url", site)
	front.Config.Handler = http.StripPrefix("/games/memory", proxyTo(node))
	front.Config.ErrorLog = log.New(io.Discard, "", 0) // Chromium hangs up once on each certificate that it doesn't know
	front.StartTLS()
	t.Cleanup(front.Close)
	ada, bo := chromium.Person(), chromium.Person()
	for _, p := range []*browser.Page{ada, bo} {
		rig.Check(t, proto.SecuritySetIgnoreCertificateErrors{Ignore: true}.Call(p.Rod))
	}
	link := ada.Host(site, "Ada").Invite()
	is(t, "the link", link, site+"/r/"+codeOf(ada))
	browser.NewMatch(ada, bo.Accept(link, "Bo")).Play(2)
}

func TestAReloadRevalidatesAndNeverMixesTwoReleases(t *testing.T) {
	node, chromium := start(t)
	page := node.Call("GET /", "", "")
	for header, want := range map[string]string{"Cache-Control": "no-cache", "Content-Security-Policy": "default-src 'none'", "X-Content-Type-Options": "nosniff"} {
		if got := page.Header.Get(header); !strings.Contains(got, want) || strings.Contains(got, "unsafe") {
			t.Errorf("%s is %q", header, got)
		}
	}
	node.Header.Set("If-None-Match", page.Header.Get("ETag"))
	is(t, "a reload's status", node.Call("GET /", "", "").Status, http.StatusNotModified)

	// The first page comes from a node of another release, whose modules this one must not stand in for.
	var served atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if served.Swap(true) {
			proxyTo(node).ServeHTTP(w, req)
			return
		}
		rig.Must(w.Write(regexp.MustCompile(`assets/[\w-]+`).ReplaceAll([]byte(page.Body), []byte("assets/other"))))
	}))
	t.Cleanup(front.Close)
	p := chromium.Person().Tolerate("assets/other").Go(front.URL + "/")
	is(t, "the other release on the page", browser.Eval[bool](p, "document.head.innerHTML.includes('assets/other')"), false)
}
