package web_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	redisserver "github.com/alicebob/miniredis/v2/server"

	"flipside/client/web"
	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A server is a test's own node.
type server struct {
	*rig.Site
	Addr   string
	Output *rig.Output
	// process is nil unless the node was spawned.
	process *rig.Process
}

// start lets a test run beside others, with a node and a browser.
func start(t *testing.T) (*server, *browser.Browser) { return startWith(t, hub.Config{}) }

func startWith(t *testing.T, config hub.Config) (*server, *browser.Browser) {
	t.Parallel()
	chromium := browser.Start(t)
	return serve(t, config), chromium
}

// startWhole is start for a test of what the headless shell lacks.
func startWhole(t *testing.T) (*server, *browser.Browser) {
	t.Parallel()
	chromium := browser.StartWhole(t)
	return serve(t, hub.Config{}), chromium
}

// spawn is start for a test that gives its node flags, or kills it.
func spawn(t *testing.T, flags ...string) (*server, *browser.Browser) {
	t.Parallel()
	chromium := browser.Start(t)
	return spawned(rig.StartNode(t, flags...)), chromium
}

func spawned(node *rig.Node) *server {
	return &server{node.Site, node.Addr, &node.Output, node.Process}
}

// serve runs a node in this process, where the pages are bundled once for all tests.
func serve(t *testing.T, config hub.Config) *server {
	return serveOn(t, rig.Must(rig.Listen("127.0.0.1:0")), config)
}

func serveOn(t *testing.T, listener net.Listener, config hub.Config) *server {
	addr := listener.Addr().String()
	s := &server{Site: rig.NewSite(t, "http://"+addr), Addr: addr, Output: new(rig.Output)}
	config.Log = slog.New(slog.NewTextHandler(s.Output, nil))
	if config.Pages == nil {
		config.Pages = uncompressed(web.Handler(nil))
	}
	node, err := hub.New(t.Context(), config)
	rig.Check(t, err)
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- node.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		rig.Check(t, <-served)
		if t.Failed() {
			t.Logf("the node's log is:\n%s", s.Output)
		}
	})
	return s
}

// uncompressed saves packing the same files for every person, which under the race detector is most of a node's work.
func uncompressed(pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		req.Header.Del("Accept-Encoding")
		pages.ServeHTTP(w, req)
	})
}

// A storeClock is a stand-in for Redis whose time a test can move on. A node takes its time from its store.
type storeClock struct {
	URL   string
	ahead atomic.Int64
}

func startStoreClock(t *testing.T) *storeClock {
	store := miniredis.RunT(t)
	store.Server().SetPreHook(func(_ *redisserver.Peer, command string, args ...string) bool {
		if command == "EVAL" && strings.HasPrefix(args[0], "#!") { // it can't read a script's flags
			_, args[0], _ = strings.Cut(args[0], "\n")
		}
		return false
	})
	c := &storeClock{URL: "redis://" + store.Addr()}
	var ticking sync.WaitGroup
	t.Cleanup(ticking.Wait)
	ticking.Go(func() {
		for t.Context().Err() == nil {
			store.SetTime(c.now())
			time.Sleep(20 * time.Millisecond)
		}
	})
	return c
}

func (c *storeClock) now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// outwait moves the time past the 30 s that a room waits for somebody, and waits until a node has heard of that.
func (c *storeClock) outwait(t *testing.T, node *server) {
	c.ahead.Add(int64(31 * time.Second))
	then, code := c.now().UnixMilli(), node.Room(node.Player("Timekeeper"), `{}`)
	rig.Eventually(t, "the node has the new time", func() bool {
		sock := node.Watch(code)
		defer sock.Close()
		return sock.Now >= then
	})
}

// as has a new person's device know a player.
func as(p *browser.Page, player protocol.Identity) *browser.Page {
	return p.Before(fmt.Sprintf("if (location.host) localStorage['flipside.player'] ??= %q", rig.JSON(player)))
}

// alone opens a page straight into Ada's game alone, in a room with these options.
func alone(node *server, p *browser.Page, options string) *browser.Match {
	ada := node.Player("Ada")
	sock := node.Join(node.Room(ada, `{"seats":1`+options+`}`), ada)
	sock.Close()
	as(p, ada).Go(node.URL + "/r/" + sock.Room.Code).Until("$('.mine')")
	return browser.NewMatch(p)
}
