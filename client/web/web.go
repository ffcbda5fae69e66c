// Package web is the browser client, embedded in the binary. Its modules are served as they are written.
package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
)

//go:embed src
var sources embed.FS

// Handler serves the pages and all that they load. PublicURL, if not nil, is where link previews find their picture.
func Handler(publicURL *url.URL) http.Handler {
	s := &site{publicURL: publicURL}
	s.assets, s.release = loadAssets()
	mux := http.NewServeMux()
	for pattern, p := range pages {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, req *http.Request) { s.servePage(w, req, p, http.StatusOK) })
	}
	mux.HandleFunc("GET /", func(w http.ResponseWriter, req *http.Request) {
		s.servePage(w, req, pages["/{$}"], http.StatusNotFound)
	})
	mux.HandleFunc("GET /assets/{release}/{file...}", s.serveAsset)
	mux.HandleFunc("GET /preview.png", func(w http.ResponseWriter, req *http.Request) { s.assets["preview.png"].serve(w, req, "max-age=86400") })
	mux.HandleFunc("GET /qr.svg", serveQR)
	return mux
}

type site struct {
	publicURL *url.URL
	assets    map[string]asset
	// release is a hash of every asset, and part of each one's address. So a page can only ever load the modules that
	// it was served with, and browsers can keep them for good.
	release string
}

type asset struct {
	contentType string
	plain       []byte
	gzipped     func() []byte
}

func loadAssets() (assets map[string]asset, release string) {
	assets = map[string]asset{}
	hash := sha256.New()
	_ = fs.WalkDir(sources, "src", func(name string, entry fs.DirEntry, _ error) error { // an embedded tree can't fail
		if content, err := sources.ReadFile(name); err == nil && !entry.IsDir() {
			// Windows can have .js registered as text/plain, which browsers refuse as a module.
			known := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
			contentType := cmp.Or(known[path.Ext(name)], mime.TypeByExtension(path.Ext(name)))
			assets[strings.TrimPrefix(name, "src/")] = newAsset(contentType, content)
			hash.Write([]byte(name))
			hash.Write(content)
		}
		return nil
	})
	return assets, hex.EncodeToString(hash.Sum(nil)[:5])
}

func newAsset(contentType string, content []byte) asset {
	return asset{contentType, content, sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer can't fail
		_, _ = writer.Write(content)
		_ = writer.Close()
		return packed.Bytes()
	})}
}

func (s *site) serveAsset(w http.ResponseWriter, req *http.Request) {
	a, ok := s.assets[req.PathValue("file")]
	if !ok || req.PathValue("release") != s.release { // in a rolling upgrade, the page then loads afresh
		w.Header().Set("Cache-Control", "no-store")
		http.NotFound(w, req)
		return
	}
	a.serve(w, req, "public, max-age=31536000, immutable")
}

func (a asset) serve(w http.ResponseWriter, req *http.Request, caching string) {
	content := a.plain
	if strings.Contains(req.Header.Get("Accept-Encoding"), "gzip") && a.contentType != "image/png" {
		content = a.gzipped()
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.Header().Set("Cache-Control", caching)
	_, _ = w.Write(content) // the browser has gone
}
