package web

import (
	"encoding/json"
	"net/http"
	"path"
	"regexp"
	"strings"
)

// A page is what an address opens. Serving one reads no room and takes no seat.
type page struct {
	// Path is within the site, and has one {wildcard} at most.
	Path string
	// Bundle exports the function Opener, which shows the page.
	Bundle, Opener string
	// Title and Description are the keys of what a chat app shows of its link.
	Title, Description string
	// OwnersOnly is set if it can delete something, or give a key away. No frame may show it.
	OwnersOnly bool
}

const tagline = "page.tagline"

// pages lists the routes, for the server and for the browser. The home page is first.
var pages = []page{
	{"", home, "homePage", "", tagline, false},
	{"r/{code}", game, "invitePage", "page.invite", tagline, false},
	{"w/{code}", game, "watchPage", "page.watch", "page.live", false},
	{"tv", later, "tvPage", "tv.title", "page.live", false},
	{"g/{id}", later, "reviewPage", "page.review", "page.reviewHow", false},
	{"p/{id}", later, "profilePage", "page.player", tagline, false},
	{"d/{id}", later, "deckPage", "page.deck", tagline, false},
	{"d/{id}/play", later, "playDeckPage", "page.deck", tagline, false},
	{"d/{id}/edit", later, "editDeckPage", "page.editDeck", tagline, true},
	{"d/{id}/copy", later, "copyDeckPage", "page.copyDeck", tagline, false},
	{"d/{id}/class", later, "newClassPage", "page.class", tagline, true},
	{"c/{id}", later, "pupilPage", "page.joinClass", tagline, false},
	{"c/{id}/teacher", later, "teacherPage", "page.class", tagline, true},
	{"c/{id}/next", later, "nextLessonPage", "page.class", tagline, true},
	{"c/{id}/screen", later, "screenPage", "page.class", tagline, true},
	{"me", later, "myPage", "page.me", tagline, true},
	{"key", later, "keyPage", "page.key", "page.keyHow", true},
	{"new-deck", later, "newDeckPage", "page.makeDeck", "page.makeDeckHow", false},
	{"new-class", later, "newClassPage", "page.class", tagline, true},
	{"leaderboards", later, "leaderboardsPage", "page.leaderboards", tagline, false},
}

func (s Site) routePages(mux *http.ServeMux) {
	for _, p := range pages {
		serve := func(w http.ResponseWriter, req *http.Request) { s.servePage(w, req, p, http.StatusOK) }
		if p.Path == "" {
			mux.HandleFunc("GET /{$}", serve)
			continue
		}
		mux.HandleFunc("GET /"+p.Path, serve)
		mux.HandleFunc("GET /"+p.Path+"/{$}", dropSlash)
	}
	mux.HandleFunc("GET /", func(w http.ResponseWriter, req *http.Request) { s.servePage(w, req, pages[0], http.StatusNotFound) })
}

// dropSlash is for a link that has gained one at its end. Its answer is relative, so that it holds under any sub-path.
func dropSlash(w http.ResponseWriter, req *http.Request) {
	to := "../" + path.Base(req.URL.EscapedPath())
	if req.URL.RawQuery != "" {
		to += "?" + req.URL.RawQuery
	}
	w.Header().Set("Location", to)
	w.WriteHeader(http.StatusFound)
}

var wildcard = regexp.MustCompile(`{\w+}`)

// browserRoutes returns the value of ROUTES in the browser's modules.
func browserRoutes() string {
	var routes [][]any
	for _, p := range pages {
		routes = append(routes, []any{wildcard.ReplaceAllString(p.Path, "([^/]+)"), strings.TrimSuffix(p.Bundle, ".js"), p.Opener, p.OwnersOnly})
	}
	encoded, _ := json.Marshal(routes) // it is only text
	return string(encoded)
}
