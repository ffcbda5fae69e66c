// Package hub is a flipside node: it serves the API and the sockets, assigns players to rooms, and passes each change
// of a room to everybody in it.
//
// No node owns a room. Each applies commands to its own copy and commits the result to Redis with a compare-and-swap,
// and nobody hears of a change before Redis has it. So any number of nodes can share one Redis, with no sticky routing,
// and any of them can be killed at any moment.
package hub

import (
	"cmp"
	"context"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/store"
)

// Config sets a node up. The zero Config is a node on the embedded store, with no pages.
type Config struct {
	// Redis is the URL of a server, its sentinels or a Cluster. If it is empty the node keeps everything in its own
	// memory, and nothing survives it.
	Redis string
	// RedisRoots, if not nil, are the certificates that a rediss:// server must be signed by.
	RedisRoots *x509.CertPool

	// Pages serves every path outside the API.
	Pages http.Handler
	// PublicURL is where people reach the server, if a proxy stands in front. It may have a path.
	PublicURL *url.URL
	// LANURL is where others on the machine's network reach it. It goes into the links of a host who is on localhost.
	LANURL string
	// Private turns off the public list of rooms and the leaderboards.
	Private bool

	// TrustedProxies are the networks whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// AllowedOrigins are other sites, such as https://example.org, whose pages may use the API and the sockets.
	AllowedOrigins []string
	// NoRateLimits lifts every rate and per-address limit. LimitScale multiplies those on an address instead.
	NoRateLimits bool
	LimitScale   int
	// MaxSockets is the most that the node holds. The default is 50,000.
	MaxSockets int

	// Version is told to clients and in the metrics.
	Version string
	// Log defaults to slog.Default.
	Log *slog.Logger
}

// A Hub is one node.
type Hub struct {
	config  Config
	store   *store.Store
	ledger  *ledger.Ledger
	id      string
	limits  *limit.Table
	proxies limit.Proxies
	monitor *monitor.Monitor
	health  *health.Health
	waits   waits

	mu       sync.Mutex
	replicas map[string]*replica
	sockets  map[*socket]struct{}
	// connected counts the sockets that have not finished closing.
	connected sync.WaitGroup

	// searching has a node's searches of one queue take turns, so that they seldom have to start again.
	searching [32]sync.Mutex
	listing   singleflight.Group
	// reading bounds the lists being read at once, and so the memory that workbooks unpack into.
	reading chan struct{}
	// nudge starts an audit ahead of its time.
	nudge chan struct{}

	stop    context.CancelFunc
	running sync.WaitGroup
}

// waits are how long a node puts up with a peer. Tests shorten them.
type waits struct {
	// header and body are for a request to arrive, and hello for a socket's first message.
	header, body, hello time.Duration
	// A socket that has been quiet is pinged. stuck is for its answer, and for it to take what it has been sent.
	quiet, stuck time.Duration
}

// New connects to Redis and starts the node's share of the common work: heartbeats, deadlines and results. Call
// Serve or Close next.
func New(ctx context.Context, config Config) (*Hub, error) {
	m := monitor.New(cmp.Or(config.Log, slog.Default()), config.Version)
	st, err := store.Open(ctx, store.Config{URL: config.Redis, Roots: config.RedisRoots, Damaged: m.Damaged})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	id, err := st.Register(ctx)
	if err != nil {
		st.Close()
		return nil, fmt.Errorf("can't write to Redis: %w", err)
	}
	config.MaxSockets = cmp.Or(config.MaxSockets, 50_000)
	h := &Hub{
		config: config, monitor: m, health: health.New(ctx, st, m), store: st, ledger: ledger.New(st), id: id, proxies: config.TrustedProxies,
		waits:    waits{header: 10 * time.Second, body: 30 * time.Second, hello: 10 * time.Second, quiet: 25 * time.Second, stuck: 20 * time.Second},
		replicas: map[string]*replica{}, sockets: map[*socket]struct{}{},
		reading: make(chan struct{}, 2), nudge: make(chan struct{}, 1),
	}
	if !config.NoRateLimits {
		h.limits = limit.NewTable(max(config.LimitScale, 1))
	}
	m.Gauge("flipside_sockets", "Sockets open on this node.", func() int { return len(h.allSockets()) })
	m.Gauge("flipside_rooms", "Rooms that this node holds a copy of.", func() int { return len(h.allReplicas()) })
	h.start(ctx)
	return h, nil
}

// start launches the node's goroutines, and waits for its subscriptions as long as startup lasts.
func (h *Hub) start(startup context.Context) {
	ctx, stop := context.WithCancel(context.WithoutCancel(startup))
	h.stop = stop
	h.running.Go(func() { h.health.Run(ctx) })
	h.running.Go(func() { h.audit(ctx) })
	subscribed := make(chan struct{}, len(h.store.Partitions()))
	for _, partition := range h.store.Partitions() {
		h.running.Go(func() { h.listen(ctx, partition, sync.OnceFunc(func() { subscribed <- struct{}{} })) })
		h.running.Go(func() { h.sweep(ctx, partition) })
	}
	for range h.store.Partitions() {
		select {
		case <-subscribed:
		case <-startup.Done():
		}
	}
}

// Close stops a node that is not serving. Serve calls it on its way out.
func (h *Hub) Close() {
	h.stop()
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	_ = h.store.Retire(ctx) // otherwise the lease runs out by itself
	h.store.Close()
	h.running.Wait()
}

// Metrics returns the node's Prometheus metrics. Serve them on a port that the public can't reach.
func (h *Hub) Metrics() http.Handler { return h.monitor.Handler() }
