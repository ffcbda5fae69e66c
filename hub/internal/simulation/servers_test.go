package simulation

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"flipside/hub"
	"flipside/hub/internal/embedded"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
)

// Servers are some nodes and their store.
type servers struct {
	t     *testing.T
	redis *sharedRedis
	file  string
	// config is every node's.
	config hub.Config
	// damaged is set by a test that damages the store. Otherwise no node may find any damage.
	damaged bool
	// ahead is how far the clock is ahead, for a node that has a data folder.
	ahead atomic.Int64

	// These read the store over a link that never fails, to say what is true.
	store   *store.Store
	ledger  *ledger.Ledger
	lessons *lesson.Lessons

	mu    sync.Mutex
	nodes []*node
}

// A node is one run of a Hub.
type node struct {
	*rig.Site
	// front is between the node and everybody who calls it, and back between it and the store.
	front, back rig.Link
	port        *rig.Port
	log         rig.Output
	killed      atomic.Bool
	cancel      context.CancelFunc
	stopped     chan struct{}
}

// inBubble runs a test in virtual time, with a store and no node yet. The time begins as the year 2000 does, on a Saturday.
func inBubble(t *testing.T, test func(*testing.T, *servers)) {
	runtime.GC() // twice, to empty go-redis's pool of timers: one that an earlier bubble made is fatal in this one
	runtime.GC()
	synctest.Test(t, func(t *testing.T) {
		s := &servers{t: t, file: filepath.Join(t.TempDir(), "flipside.db"), config: hub.Config{Redis: "redis://store", NoRateLimits: true}}
		t.Cleanup(func() {
			s.stopAll()
			time.Sleep(time.Minute) // for what ends by a timeout, such as a closing handshake
		})
		s.startStore()
		test(t, s)
	})
}

func (s *servers) startStore() {
	s.redis = &sharedRedis{Server: rig.Must(embedded.Start(embedded.Config{File: s.file}))}
	s.store = rig.Must(store.Open(redis.WithDialer(context.Background(), s.redis.dialer()), redis.Config{URL: s.config.Redis}))
	s.ledger = ledger.New(s.store)
	s.lessons = lesson.New(s.store, s.ledger, nil)
}

// do runs a command on the store, behind the nodes' backs.
func (s *servers) do(command ...any) string {
	reply := s.store.Do(context.Background(), command...)
	rig.Check(s.t, reply.Err)
	return reply.Text()
}

// stopAll stops the nodes and the store.
func (s *servers) stopAll() {
	for _, n := range s.nodes {
		n.kill()
	}
	for _, n := range s.nodes {
		<-n.stopped
		if log := n.log.String(); strings.Contains(log, "damaged") && !s.damaged || strings.Contains(log, "panic") {
			s.t.Errorf("a node logged:\n%s", log)
		}
	}
	s.nodes = nil
	rig.Check(s.t, errors.Join(s.store.Close(), s.redis.Close()))
	storetest.Reopens(s.t, s.redis.Server)
}

func (s *servers) withClock(ctx context.Context) context.Context {
	return redis.WithClock(ctx, func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) })
}

// start runs another node.
func (s *servers) start() *node {
	n := &node{Site: rig.NewSite(s.t, "http://flipside.test"), port: rig.NewPort(), stopped: make(chan struct{})}
	n.HTTP = rig.Dialling(s.t, func() (net.Conn, error) { return n.port.Dial(&n.front) })
	dial := s.redis.dialer(&n.back)
	ctx := redis.WithDialer(s.withClock(context.Background()), func(ctx context.Context, network, address string) (net.Conn, error) {
		if n.killed.Load() {
			return nil, net.ErrClosed
		}
		return dial(ctx, network, address)
	})
	config := s.config
	config.Log = slog.New(slog.NewTextHandler(&n.log, nil))
	h := rig.Must(hub.New(ctx, config))
	ctx, n.cancel = context.WithCancel(ctx)
	go func() {
		defer close(n.stopped)
		_ = h.Serve(ctx, n.port) // a kill closes the port under it
	}()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.nodes = append(s.nodes, n)
	return n
}

// stop has the node stop as on SIGTERM, and waits for that.
func (n *node) stop() {
	n.cancel()
	<-n.stopped
	n.killed.Store(true)
}

// kill leaves the node no way to say or store anything more.
func (n *node) kill() {
	n.killed.Store(true)
	_ = n.port.Close() // it never fails
	for _, link := range []*rig.Link{&n.front, &n.back} {
		link.Cut()
		link.Resume()
	}
	n.cancel()
}

// over returns the node as it is reached over one more link.
func (n *node) over(t *testing.T, link *rig.Link) *rig.Site {
	site := rig.NewSite(t, n.URL)
	site.HTTP = rig.Dialling(t, func() (net.Conn, error) { return n.port.Dial(link, &n.front) })
	return site
}

// running returns the nodes that haven't been stopped or killed.
func (s *servers) running() []*node {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return n.killed.Load() })
}

// balance connects to any node that is running, as a balancer that passes TCP does.
func (s *servers) balance(link *rig.Link) (net.Conn, error) {
	nodes := s.running()
	if len(nodes) == 0 {
		return nil, net.ErrClosed
	}
	n := nodes[rand.IntN(len(nodes))]
	return n.port.Dial(link, &n.front)
}
