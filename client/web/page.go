package web

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/hex"
	"html/template"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A page is what a chat app shows of a link. Serving one reads no room and takes no seat.
type page struct{ Title, Description string }

const tagline = "Turn two cards, keep the pair. No account, and nothing to install."

var pages = map[string]page{
	"/{$}":            {"flipside", tagline},
	"/r/{code}":       {"Come and play flipside with me", tagline},
	"/w/{code}":       {"Watch a game of flipside", "The matching game, live."},
	"/tv":             {"flipside TV", "The matching game, live: one game after another."},
	"/g/{id}":         {"A game of flipside, flip by flip", "Which pairs were recalled, and which were luck?"},
	"/p/{id}":         {"A flipside player", tagline},
	"/d/{id}":         {"Play this deck on flipside", tagline},
	"/d/{id}/edit":    {"Edit a deck on flipside", tagline},
	"/d/{id}/copy":    {"Copy a deck on flipside", tagline},
	"/d/{id}/class":   {"Start a class on flipside", tagline},
	"/new-class":      {"Start a class on flipside", tagline},
	"/c/{id}/screen":  {"A class on flipside", tagline},
	"/c/{id}":         {"Join the class on flipside", tagline},
	"/c/{id}/teacher": {"A class on flipside", tagline},
	"/me":             {"My page on flipside", tagline},
	"/key":            {"A key to flipside", "Whoever opens this link plays as its owner. Keep it to yourself."},
	"/new-deck":       {"Make a deck on flipside", "Add your photos or a list of words, and play them as a matching game."},
	"/leaderboards":   {"The flipside leaderboards", tagline},
}

var (
	//go:embed page.html
	pageSource   string
	pageTemplate = template.Must(template.New("page").Parse(pageSource))
)

// guard is the page's only inline script, in a syntax that any browser reads. If an asset fails to load, as it can while
// the nodes behind one address run two releases, it loads the page afresh. And it gives a browser that is too old a
// sentence: aspect-ratio came with each of oldestBrowsers.
const guard = `addEventListener("error",function(e){var t=e.target;` +
	`if(t.tagName=="SCRIPT"||t.rel=="stylesheet")setTimeout(function(){location.reload()},1500)},true);` +
	`if(!(window.CSS&&CSS.supports&&CSS.supports("aspect-ratio","1")))document.documentElement.className="old"`

var guardHash = func() string {
	sum := sha256.Sum256([]byte(guard))
	return base64.StdEncoding.EncodeToString(sum[:])
}()

// plainHost is what a policy can name. That leaves out an IPv6 address.
var plainHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:\d+)?$`)

// policy names the socket's host as well as 'self', which doesn't cover a socket before Safari 16.
func (s *site) policy(req *http.Request) string {
	connect, hosts := "'self'", []string{req.Host}
	if s.publicURL != nil {
		hosts = append(hosts, s.publicURL.Host)
	}
	for _, host := range slices.Compact(hosts) {
		if plainHost.MatchString(host) {
			connect += " ws://" + host + " wss://" + host
		}
	}
	return "default-src 'none'; script-src 'self' 'sha256-" + guardHash + "'; style-src 'self'; img-src 'self' blob:; manifest-src 'self'; " +
		"connect-src " + connect + "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
		"require-trusted-types-for 'script'; trusted-types 'none'"
}

func (s *site) servePage(w http.ResponseWriter, req *http.Request, p page, status int) {
	// Relative addresses work under any sub-path, whether or not the node has been told of it.
	root := "./" + strings.Repeat("../", strings.Count(req.URL.EscapedPath(), "/")-1)
	var html bytes.Buffer
	err := pageTemplate.Execute(&html, map[string]any{
		"Page": p, "Root": root, "Assets": root + "assets/" + release(), "Site": s.address(req), "Room": req.PathValue("code"),
		"Guard": template.JS(guard), //nolint:gosec // a constant
	})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	sum := sha256.Sum256(html.Bytes())
	etag := `"` + hex.EncodeToString(sum[:8]) + `"`
	for name, value := range map[string]string{
		"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache", "ETag": etag,
		"Content-Security-Policy": s.policy(req), "Referrer-Policy": "no-referrer", "X-Frame-Options": "DENY",
		"Permissions-Policy": "camera=(), microphone=(), geolocation=()", "Cross-Origin-Resource-Policy": "same-origin",
	} {
		w.Header().Set(name, value)
	}
	if strings.HasPrefix(s.address(req), "https:") {
		w.Header().Set("Strict-Transport-Security", "max-age=15552000")
	}
	if status == http.StatusOK {
		http.ServeContent(w, req, "", time.Time{}, bytes.NewReader(html.Bytes()))
		return
	}
	w.WriteHeader(status)
	_, _ = w.Write(html.Bytes()) // the browser has gone
}

// address is where the site is. The headers that it may rest on affect only their own sender's page.
func (s *site) address(req *http.Request) string {
	switch {
	case s.publicURL != nil:
		return s.publicURL.String()
	case req.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + req.Host
	}
	return "http://" + req.Host
}
