// Package web is the browser client, embedded in the binary. Its modules are bundled there too, so Go is the only build.
package web

import (
	"net/http"
	"net/url"
)

// Handler serves the pages and all that they load. PublicURL, if not nil, is where link previews find their picture.
func Handler(publicURL *url.URL) http.Handler {
	s := &site{publicURL: publicURL}
	mux := http.NewServeMux()
	for pattern, p := range pages {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, req *http.Request) { s.servePage(w, req, p, http.StatusOK) })
	}
	mux.HandleFunc("GET /", func(w http.ResponseWriter, req *http.Request) {
		s.servePage(w, req, pages["/{$}"], http.StatusNotFound)
	})
	mux.HandleFunc("GET /assets/{release}/{file...}", serveAsset)
	mux.HandleFunc("GET /preview.png", func(w http.ResponseWriter, req *http.Request) { assets["preview.png"]().serve(w, req, "max-age=86400") })
	mux.HandleFunc("GET /qr.svg", serveQR)
	mux.HandleFunc("POST /qr", serveSecretQR)
	return mux
}

type site struct{ publicURL *url.URL }
