// Package web is the browser client, embedded in the binary. Its modules are bundled there too, so Go is the only build.
package web

import (
	"compress/gzip"
	"net/http"
	"net/url"

	"github.com/klauspost/compress/gzhttp"
)

// Handler serves the pages and all that they load. PublicURL, if not nil, is where link previews find their picture.
func Handler(publicURL *url.URL) http.Handler { return Site{PublicURL: publicURL}.Handler() }

// A Site is what the pages say of the server that they are on.
type Site struct {
	// PublicURL, if not nil, is where link previews find their picture.
	PublicURL *url.URL
	// Framers are the origins that may show the pages in a frame, or "*".
	Framers []string
	// Imprint and Privacy are addresses to link to from the foot of the pages, or empty.
	Imprint, Privacy string
}

// Handler serves the site's pages and all that they load.
func (s Site) Handler() http.Handler {
	mux := http.NewServeMux()
	s.routePages(mux)
	mux.HandleFunc("GET /assets/{edition}/{file...}", serveAsset)
	mux.HandleFunc("GET /assets/{edition}", http.NotFound) // the mux would redirect it, out of any sub-path
	// A chat app or a home screen holds on to these addresses, so they don't change with the release.
	for _, name := range []string{"preview.png", "icon-192.png", "icon-512.png"} {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, req *http.Request) {
			serveFile(w, req, name, assets()[name], "max-age=86400")
		})
	}
	mux.HandleFunc("GET /"+manifest, serveManifest)
	mux.HandleFunc("POST /language", s.rememberLanguage)
	mux.HandleFunc("GET /qr.svg", serveQR)
	mux.HandleFunc("POST /qr", serveSecretQR)
	compress, _ := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.MinSize(300), gzhttp.CompressionLevel(gzip.BestCompression)) // the options are valid
	return compress(mux)
}
