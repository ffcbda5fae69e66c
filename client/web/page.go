package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/hex"
	"html/template"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	//go:embed page.html
	pageSource   string
	pageTemplate = template.Must(template.New("page").Parse(pageSource))
)

// guard is the page's only inline script, in a syntax that any browser reads. If an asset fails to load, as it can while
// the nodes behind one address run two releases, it loads the page afresh. And it gives a browser that is too old a
// sentence: each of oldestBrowsers was the first to have both aspect-ratio and a listener's signal.
const guard = `var signals;addEventListener("error",function(e){var t=e.target;` +
	`if(t.tagName=="SCRIPT"||t.rel=="stylesheet")setTimeout(function(){location.reload()},1500)},{capture:true,get signal(){signals=1}});` +
	`if(!(signals&&CSS.supports("aspect-ratio","1")))document.documentElement.className="old"`

var guardHash = func() string {
	sum := sha256.Sum256([]byte(guard))
	return base64.StdEncoding.EncodeToString(sum[:])
}()

// plainHost is what a policy can name. That leaves out an IPv6 address.
var plainHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:\d+)?$`)

// policy names the socket's host as well as 'self', which doesn't cover a socket before Safari 16.
func (s Site) policy(req *http.Request, framers string) string {
	connect, hosts := "'self'", []string{req.Host}
	if s.PublicURL != nil {
		hosts = append(hosts, s.PublicURL.Host)
	}
	for _, host := range slices.Compact(hosts) {
		if plainHost.MatchString(host) {
			connect += " ws://" + host + " wss://" + host
		}
	}
	return "default-src 'none'; script-src 'self' 'sha256-" + guardHash + "'; style-src 'self'; img-src 'self' blob:; manifest-src 'self'; " +
		"connect-src " + connect + "; base-uri 'none'; form-action 'none'; frame-ancestors " + framers + "; " +
		"require-trusted-types-for 'script'; trusted-types 'none'"
}

func (s Site) servePage(w http.ResponseWriter, req *http.Request, p page, status int) {
	// Relative addresses work under any sub-path, whether or not the node has been told of it.
	root := "./" + strings.Repeat("../", strings.Count(req.URL.EscapedPath(), "/")-1)
	lang := languageOf(req)
	var html bytes.Buffer
	err := pageTemplate.Execute(&html, map[string]any{
		"Language": lang, "Languages": tags, "Title": cmp.Or(lang.Text(p.Title), "flipside"), "Description": lang.Text(p.Description),
		"Settings": s, "Scripts": scripts()[p.Bundle], "Styles": styles[p.Bundle], "Root": root, "Assets": root + "assets/" + edition(lang), "Site": s.address(req), "Room": req.PathValue("code"),
		"Start": startOf(strings.TrimPrefix(req.URL.Path, "/")),
		"Guard": template.JS(guard), //nolint:gosec // a constant
	})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	framers := strings.Join(s.Framers, " ")
	if p.OwnersOnly {
		framers = ""
	}
	sum := sha256.Sum256(append([]byte(framers), html.Bytes()...))
	etag := `"` + hex.EncodeToString(sum[:8]) + `"`
	for name, value := range map[string]string{
		"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache", "ETag": etag, "Content-Language": lang.Tag,
		"Content-Security-Policy": s.policy(req, cmp.Or(framers, "'none'")), "Referrer-Policy": "no-referrer",
		"Permissions-Policy": "camera=(), microphone=(), geolocation=()",
	} {
		w.Header().Set(name, value)
	}
	if framers == "" {
		w.Header().Set("X-Frame-Options", "DENY")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	}
	w.Header().Add("Vary", "Accept-Language, Cookie")
	// This binds the whole host, so it is left to a program that serves TLS itself and has told us nothing.
	if strings.HasPrefix(s.address(req), "https:") && (req.TLS == nil || s.PublicURL != nil) {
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
func (s Site) address(req *http.Request) string {
	if s.PublicURL != nil {
		return s.PublicURL.String()
	}
	site := url.URL{Scheme: "http", Host: req.Host}
	if req.TLS != nil || req.Header.Get("X-Forwarded-Proto") == "https" {
		site.Scheme = "https"
	}
	if asked, err := url.ParseRequestURI(req.RequestURI); err == nil { // it still has what http.StripPrefix has taken off
		site.Path = strings.TrimSuffix(asked.Path, req.URL.Path)
	}
	return site.String()
}
