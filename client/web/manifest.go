package web

import (
	"bytes"
	"net/http"
	"regexp"
)

const manifest = "manifest.webmanifest"

// lasting finds the pages that people come back to: a class's, and a room's. Only the page knows if its room is kept,
// so it asks for another start if not.
var lasting = regexp.MustCompile(`^([rw]/\w+|c/\w+(/teacher|/screen)?)$`)

// startOf returns what a home screen's icon opens if it is added from a page. Both are paths within the site.
func startOf(page string) string { return lasting.FindString(page) }

// serveManifest gives each lasting page a manifest of its own, as an icon opens start_url and not the page that it was added from.
func serveManifest(w http.ResponseWriter, req *http.Request) {
	const start = `"start_url": "./`
	own := bytes.Replace(assets()[manifest], []byte(start), []byte(start+startOf(req.URL.Query().Get("from"))), 1)
	serveFile(w, req, manifest, own, "max-age=86400")
}
