package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"flipside/internal/language"
)

//go:embed src
var sources embed.FS

// The bundles. A page loads one, and any other when the visitor goes on to a page of it.
const home, game, later = "home.js", "game.js", "later.js"

// assets are all that the pages load, by name. They are made when a page is first asked for.
var assets = sync.OnceValue(func() map[string][]byte {
	files := bundle("src/"+home, "src/"+game, "src/"+later, "src/main.css", "src/home.css", "src/later.css")
	pictures, _ := fs.Glob(sources, "src/pictures/*") // an embedded tree can't fail
	for _, name := range append(pictures, "src/"+manifest) {
		files[path.Base(name)], _ = sources.ReadFile(name)
	}
	return files
})

// release is a hash of every asset and message, and part of each one's address. So a page can only ever load the assets that it was
// served with, and browsers can keep them for good.
var release = sync.OnceValue(func() string {
	hash := sha256.New()
	hash.Write(language.Source())
	for _, name := range slices.Sorted(maps.Keys(assets())) {
		hash.Write([]byte(name))
		hash.Write(assets()[name])
	}
	return hex.EncodeToString(hash.Sum(nil)[:5])
})

// edition is the folder of a language's assets.
func edition(l *language.Language) string { return release() + "_" + l.Tag }

// editions holds the assets in each language, by its tag. Each is made when it is first asked for.
var editions = func() map[string]func() map[string][]byte {
	byTag := map[string]func() map[string][]byte{}
	for _, l := range language.All() {
		byTag[l.Tag] = sync.OnceValue(func() map[string][]byte {
			files := maps.Clone(assets())
			for name, content := range files {
				if path.Ext(name) == ".js" {
					files[name] = translate(content, l)
				}
			}
			return files
		})
	}
	return byTag
}()

var messageKey = regexp.MustCompile(`"[a-z]+(\.[\w*]+)+"`)

// translate puts each message in the place of its key. So a page fetches no catalogue, and no message that it can't say.
func translate(script []byte, l *language.Language) []byte {
	return messageKey.ReplaceAllFunc(script, func(literal []byte) []byte {
		message := l.Message(string(literal[1 : len(literal)-1]))
		if message == nil {
			return literal
		}
		worded, _ := json.Marshal(message) // it is only text
		return worded
	})
}

// oldestBrowsers are those whose syntax the bundles keep to. The check in page.go turns older ones away.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineSafari, Version: "15"}, {Name: esbuild.EngineChrome, Version: "90"}, {Name: esbuild.EngineFirefox, Version: "89"},
}

// bundle makes a few small files of the entries and all that they import. What several of them import goes into chunks.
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
		EntryPoints: entries, Bundle: true, Splitting: true, Outdir: "assets", EntryNames: "[name]", ChunkNames: "[name]-[hash]",
		Format: esbuild.FormatESModule, Engines: oldestBrowsers, Charset: esbuild.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Plugins: []esbuild.Plugin{embedded},
		// They all have ?. though one fails if a call's arguments are spread after it. To spell it out would cost a kilobyte.
		Supported: map[string]bool{"optional-chain": true},
		// A class's private names begin with _, as Firefox 89 has no # and to stand in for that costs 700 bytes.
		MangleProps: "^_",
		Define:      map[string]string{"ROUTES": browserRoutes()},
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

var chunkName = regexp.MustCompile(`chunk-\w+\.js`)

// scripts holds the files that each bundle needs. The largest is first, so that it gets the connection that is open already.
var scripts = sync.OnceValue(func() map[string][]string {
	needs := map[string][]string{}
	for _, name := range []string{home, game, later} {
		needs[name] = append(chunkName.FindAllString(string(assets()[name]), -1), name)
		slices.SortFunc(needs[name], func(a, b string) int { return len(assets()[b]) - len(assets()[a]) })
	}
	return needs
})

// styles holds the sheets that each bundle needs.
var styles = map[string][]string{game: {"main.css"}, home: {"main.css", "home.css"}, later: {"main.css", "home.css", "later.css"}}

// contentTypes doesn't leave them to the system, whose tables differ. A module of the wrong type is not run.
var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".png": "image/png",
	".webmanifest": "application/manifest+json",
}

func serveAsset(w http.ResponseWriter, req *http.Request) {
	name := req.PathValue("file")
	hash, tag, _ := strings.Cut(req.PathValue("edition"), "_")
	if assets()[name] == nil || hash != release() || editions[tag] == nil { // in a rolling upgrade, the page then loads afresh
		w.Header().Set("Cache-Control", "no-store")
		http.NotFound(w, req)
		return
	}
	serveFile(w, req, name, editions[tag]()[name], "public, max-age=31536000, immutable")
}

func serveFile(w http.ResponseWriter, req *http.Request, name string, content []byte, caching string) {
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", caching)
	http.ServeContent(w, req, name, time.Time{}, bytes.NewReader(content))
}
