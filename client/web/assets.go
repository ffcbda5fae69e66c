package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

//go:embed src
var sources embed.FS

// release is a hash of every source, and part of each asset's address. So a page can only ever load the assets that it
// was served with, and browsers can keep them for good.
var release = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(sources, "src", func(name string, _ fs.DirEntry, _ error) error { // an embedded tree can't fail
		hash.Write([]byte(name))
		hash.Write([]byte(source(name)))
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil)[:5])
})

// source returns a file, or nothing for a folder.
func source(name string) string {
	content, _ := sources.ReadFile(name)
	return string(content)
}

// assets are made when they are first asked for.
var assets = map[string]func() asset{
	"main.js":     lazily("text/javascript; charset=utf-8", bundle, "src/main.js"),
	"main.css":    lazily("text/css; charset=utf-8", bundle, "src/main.css"),
	"icon.svg":    lazily("image/svg+xml", source, "src/icon.svg"),
	"turn.svg":    lazily("image/svg+xml", source, "src/turn.svg"),
	"preview.png": lazily("image/png", source, "src/preview.png"),
}

// oldestBrowsers are those whose syntax the bundles keep to. The check in page.go turns older ones away.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineSafari, Version: "15"}, {Name: esbuild.EngineChrome, Version: "88"}, {Name: esbuild.EngineFirefox, Version: "89"},
}

// bundle makes one small file of a module or a style sheet and all that it imports. On a slow link, each file that a
// page doesn't have to ask for saves part of a round trip.
func bundle(entry string) string {
	embedded := esbuild.Plugin{Name: "embedded", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "embedded"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".*"}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			content, err := sources.ReadFile(args.Path)
			return esbuild.OnLoadResult{Contents: new(string(content)), Loader: esbuild.LoaderDefault}, err
		})
	}}
	built := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: esbuild.FormatESModule, Engines: oldestBrowsers, Charset: esbuild.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Plugins: []esbuild.Plugin{embedded},
	})
	if len(built.Errors) > 0 { // the sources are fixed when the binary is built, so any test of a page finds this
		panic(fmt.Sprint(esbuild.FormatMessages(built.Errors, esbuild.FormatMessagesOptions{})))
	}
	return string(built.OutputFiles[0].Contents)
}

type asset struct {
	contentType    string
	plain, gzipped []byte
}

func lazily(contentType string, read func(string) string, name string) func() asset {
	return sync.OnceValue(func() asset {
		content := []byte(read(name))
		var packed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer can't fail
		_, _ = writer.Write(content)
		_ = writer.Close()
		return asset{contentType, content, packed.Bytes()}
	})
}

func serveAsset(w http.ResponseWriter, req *http.Request) {
	a, ok := assets[req.PathValue("file")]
	if !ok || req.PathValue("release") != release() { // in a rolling upgrade, the page then loads afresh
		w.Header().Set("Cache-Control", "no-store")
		http.NotFound(w, req)
		return
	}
	a().serve(w, req, "public, max-age=31536000, immutable")
}

func (a asset) serve(w http.ResponseWriter, req *http.Request, caching string) {
	content := a.plain
	if strings.Contains(req.Header.Get("Accept-Encoding"), "gzip") && a.contentType != "image/png" {
		content = a.gzipped
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.Header().Set("Cache-Control", caching)
	_, _ = w.Write(content) // the browser has gone
}
