package web_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"flipside/client/web"
	"flipside/hub"
	"flipside/internal/language"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// tapAtOnce presses Play as soon as it has been drawn, and notes when that was and when the cards could be played.
const tapAtOnce = `(function look() {
	const button = document.querySelector('form .primary');
	if (button && !window.button) setTimeout(() => (window.button = performance.now(), button.click()));
	if (document.querySelector('.room[data-phase=playing]')) setTimeout(() => window.board = performance.now());
	else requestAnimationFrame(look);
})()`

// BenchmarkInvite times a newcomer's way from an invite link to the board, with an empty cache, on a phone's network.
// That is a proxy, so a new connection costs a round trip and the socket is as slow as the rest.
func BenchmarkInvite(b *testing.B) {
	node, chromium := rig.StartNode(b), browser.Start(b)
	chromium.Lively = true
	network, ada := rig.StartProxy(b, node.Addr), node.Player("Ada")
	network.Slow(150 * time.Millisecond)
	network.Rate.Store(1_600_000 / 8)
	var buttons, boards, requests []float64
	for b.Loop() {
		code := node.Join(node.Room(ada, `{}`), ada).Room.Code
		p := chromium.Person().Phone(390, 844).Before(tapAtOnce)
		p.Rod.MustNavigate("http://" + network.Addr + "/r/" + code)
		p.Until("new Promise((done) => setInterval(() => window.board && done(true), 200))")
		got := browser.Eval[[3]float64](p, "[button, board, 1 + performance.getEntriesByType('resource').length]")
		buttons, boards, requests = append(buttons, got[0]), append(boards, got[1]), append(requests, got[2])
		p.Rod.MustClose()
	}
	for unit, values := range map[string][]float64{"ms-to-button": buttons, "ms-to-board": boards, "requests": requests} {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
	b.ReportMetric(0, "ns/op")
}

func TestTheFirstLoadIsSmallAndFromOneHostInEveryLanguage(t *testing.T) {
	node, chromium := startWith(t, hub.Config{Pages: web.Handler(nil)})
	languages := language.All()
	if !rig.Long {
		languages = slices.Compact([]*language.Language{heaviest(node, "/"), heaviest(node, "/r/222222")})
	}
	for _, l := range languages {
		firstLoadIsSmall(t, node, chromium, l)
	}
}

// heaviest returns the language in which a page and its scripts take the most bytes on the wire.
func heaviest(node *server, path string) *language.Language {
	script, weights := regexp.MustCompile(`src="[./]*(assets/[^"]+)"`), map[*language.Language]int{}
	for _, l := range language.All() {
		paths := []string{path + "?lang=" + l.Tag}
		for _, found := range script.FindAllStringSubmatch(node.Call("GET "+paths[0], "", "").Body, -1) {
			paths = append(paths, "/"+found[1])
		}
		node.Header.Set("Accept-Encoding", "gzip") // so the body stays packed
		for _, path := range paths {
			weights[l] += len(node.Call("GET "+path, "", "").Body)
		}
		node.Header.Del("Accept-Encoding")
	}
	return slices.MaxFunc(language.All(), func(a, b *language.Language) int { return weights[a] - weights[b] })
}

func firstLoadIsSmall(t *testing.T, node *server, chromium *browser.Browser, l *language.Language) {
	bo := node.Player("Bo")
	home := chromium.Person().Speak(l.Tag, browser.WordsOf(l.Tag)).Go(node.URL + "/")
	defer home.Rod.MustClose()
	home.Until(askedForLeaders)
	invited := chromium.Person().Speak(l.Tag, browser.WordsOf(l.Tag)).Accept(node.URL+"/r/"+node.Join(node.Room(bo, `{}`), bo).Room.Code, "Ada")
	defer invited.Rod.MustClose()
	browser.NewMatch(invited)
	for name, p := range map[string]*browser.Page{"the home page": home, "an invite, up to the board": invited} {
		total, asked := 0, map[string]bool{}
		for _, entry := range browser.Eval[[]struct {
			Name            string
			EncodedBodySize int
		}](p, "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]") {
			if total += entry.EncodedBodySize; !strings.HasPrefix(entry.Name, node.URL) || p == invited && asked[entry.Name] && strings.Contains(entry.Name, "/api/") {
				t.Errorf("%s loads %s from elsewhere, or twice", name, entry.Name)
			}
			asked[entry.Name] = true
		}
		if t.Logf("in %s, %s is %d bytes", l.Tag, name, total); total >= 50_000 || total < 10_000 {
			t.Errorf("want under 50,000")
		}
	}
}

func TestAPageThatIsFetchedLaterOutlastsAnUpgrade(t *testing.T) {
	node, chromium := start(t)
	var upgraded atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if strings.HasSuffix(req.URL.Path, "/later.js") && !upgraded.Swap(true) {
			http.NotFound(w, req)
			return
		}
		proxyTo(node).ServeHTTP(w, req)
	}))
	t.Cleanup(front.Close)
	p := chromium.Person().Tolerate("later.js").Go(front.URL + "/")
	p.Press("My page")
	p.Says("Nobody has played on this device")
	is(t, "it was asked for", upgraded.Load(), true)
}
