package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"flipside/client/web"
	"flipside/hub"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// The node is mounted as in hub's example, so it is told nothing of its path.
func TestAMatchInSomebodyElsesServer(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	node := rig.Must(hub.New(t.Context(), hub.Config{Pages: uncompressed(web.Handler(nil))}))
	t.Cleanup(node.Close)
	mux := http.NewServeMux()
	mux.Handle("/memory/", http.StripPrefix("/memory", node.Handler()))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, req *http.Request) {
		rig.Must(fmt.Fprintf(w, "<!doctype html><link rel=icon href=data:,><h1>Our club has %d cookies</h1>", len(req.Cookies())))
	})
	mux.HandleFunc("/", func(_ http.ResponseWriter, req *http.Request) { t.Errorf("the game asked the club for %s", req.URL) })
	club := httptest.NewServer(mux)
	t.Cleanup(club.Close)

	ada := chromium.Person().Host(club.URL+"/memory", "Ada")
	ada.Choose("grid", "2x3")
	link := ada.Invite()
	is(t, "the link", link, club.URL+"/memory/r/"+codeOf(ada))
	bo := chromium.Person().Accept(link, "Bo")
	is(t, "the link's picture", browser.Eval[string](bo, `document.querySelector('[property="og:image"]').content`), club.URL+"/memory/preview.png")
	for _, folder := range []string{"/api", "/assets/old"} {
		is(t, folder, rig.NewSite(t, club.URL+"/memory").Call("GET "+folder, "", "").Status, http.StatusNotFound)
	}
	match := browser.NewMatch(ada, bo)
	match.Play(2)
	bo.Go(link)
	match.Finish()
	is(t, "the results", ada.Scores(), bo.Scores())
	ada.Press("Look back")
	ada.Press("Next")

	bo.Rod.MustNavigate(club.URL)
	bo.Until("document.body?.innerText === 'Our club has 0 cookies'")
}

func TestUnderSomebodyElsesTLSAPreviewIsSecureAndTheirHostIsNotBound(t *testing.T) {
	page := httptest.NewRecorder()
	http.StripPrefix("/memory", web.Handler(nil)).ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "https://club.example/memory/r/K7QX2M", nil))
	is(t, "the picture's address", strings.Contains(page.Body.String(), `content="https://club.example/memory/preview.png"`), true)
	is(t, "HSTS", page.Header().Get("Strict-Transport-Security"), "")
}
