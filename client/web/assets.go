package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

//go:embed src
var sources embed.FS

// assets are all that the pages load, by name. They are made when a page is first asked for.
var assets = sync.OnceValue(func() map[string][]byte {
	files := bundle("src/main.js", "src/main.css", "src/later.css")
	pictures, _ := fs.Glob(sources, "src/pictures/*") // an embedded tree can't fail
	for _, name := range append(pictures, "src/manifest.webmanifest") {
		files[path.Base(name)], _ = sources.ReadFile(name)
	}
	return files
})

// release is a hash of every asset, and part of each one's address. So a page can only ever load the assets that it was
// served with, and browsers can keep them for good.
var release = sync.OnceValue(func() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(assets())) {
		hash.Write([]byte(name))
		hash.Write(assets()[name])
	}
	return hex.EncodeToString(hash.Sum(nil)[:5])
})

// oldestBrowsers are those whose syntax the bundles keep to. The check in page.go turns older ones away.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineSafari, Version: "15"}, {Name: esbuild.EngineChrome, Version: "88"}, {Name: esbuild.EngineFirefox, Version: "89"},
}

// bundle makes a few small files of the entries and all that they import. The modules become main.js, later.js, which
// has the pages that a game doesn't need, and chunk.js, which those two share.
func bundle(entries ...string) map[string][]byte {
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
		EntryPoints: entries, Bundle: true, Splitting: true, Outdir: "assets", EntryNames: "[name]", ChunkNames: "[name]",
		Format: esbuild.FormatESModule, Engines: oldestBrowsers, Charset: esbuild.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Plugins: []esbuild.Plugin{embedded},
	})
	if len(built.Errors) > 0 { // the sources are fixed when the binary is built, so any test of a page finds this
		panic(fmt.Sprint(esbuild.FormatMessages(built.Errors, esbuild.FormatMessagesOptions{})))
	}
	files := map[string][]byte{}
	for _, file := range built.OutputFiles {
		files[filepath.Base(file.Path)] = file.Contents
	}
	return files
}

// contentTypes doesn't leave them to the system, whose tables differ. A module of the wrong type is not run.
var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".png": "image/png",
	".webmanifest": "application/manifest+json",
}

func serveAsset(w http.ResponseWriter, req *http.Request) {
	name := req.PathValue("file")
	if assets()[name] == nil || req.PathValue("release") != release() { // in a rolling upgrade, the page then loads afresh
		w.Header().Set("Cache-Control", "no-store")
		http.NotFound(w, req)
		return
	}
	serveFile(w, req, name, "public, max-age=31536000, immutable")
}

func serveFile(w http.ResponseWriter, req *http.Request, name, caching string) {
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", caching)
	http.ServeContent(w, req, name, time.Time{}, bytes.NewReader(assets()[name]))
}
