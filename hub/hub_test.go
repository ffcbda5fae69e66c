package hub

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
)

func TestMain(m *testing.M) {
	rig.Overlap()
	// go-redis goes on redialling a lost server for up to a second after it is closed.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/redis/go-redis/v9/internal/pool.(*ConnPool).tryDial"))
}

var holds, fails = rig.Holds, rig.Fails

// A node is a Hub serving in this process.
type node struct {
	*rig.Site
	hub  *Hub
	addr string
	log  *rig.Output
	stop func()
}

// start runs a node with no rate limits on a Redis, or in a data folder. That must in the end reopen with the same keys.
func start(t *testing.T, redis string) *node {
	return startWith(t, Config{Redis: redis, NoRateLimits: true})
}

func startWith(t *testing.T, config Config) *node {
	t.Helper()
	n := &node{log: &rig.Output{}}
	if config.Redis == "" && config.Data == "" {
		config.Data = t.TempDir()
	}
	config.Log = slog.New(slog.NewTextHandler(n.log, nil))
	var err error
	n.hub, err = New(t.Context(), config)
	rig.Check(t, err)
	listener := rig.Must(rig.Listen("127.0.0.1:0"))
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- n.hub.Serve(ctx, listener) }()
	n.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil || t.Failed() {
			t.Errorf("Serve returned %v, and logged:\n%s", err, n.log)
		}
		if config.Redis == "" {
			storetest.Reopens(t, n.hub.storage.store.Embedded())
		}
	})
	t.Cleanup(n.stop)
	n.addr = listener.Addr().String()
	n.Site = rig.NewSite(t, "http://"+n.addr)
	return n
}

// eachStore runs a test with two nodes on a real Redis, and with one in both parts on the embedded store.
func eachStore(t *testing.T, test func(t *testing.T, a, b *node)) {
	rig.EachStore(t, func(t *testing.T, url string) {
		a := start(t, url)
		if url == "" {
			test(t, a, a)
		} else {
			test(t, a, start(t, url))
		}
	})
}

// metric returns a line's value among the node's metrics, or -1.
func (n *node) metric(name string) int {
	w := httptest.NewRecorder()
	n.hub.Metrics().ServeHTTP(w, httptest.NewRequestWithContext(context.Background(), http.MethodGet, "/", nil))
	_, rest, found := strings.Cut(w.Body.String(), "\nflipside_"+name+" ")
	if !found {
		return -1
	}
	return rig.Must(strconv.Atoi(strings.Fields(rest)[0]))
}

// redis runs a command on the node's store.
func (n *node) redis(command ...any) *redis.Reply {
	return n.hub.storage.store.Do(context.Background(), command...)
}
