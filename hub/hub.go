// Package hub is a flipside node: it serves the API and the sockets, assigns players to rooms, and passes each change
// of a room to everybody in it.
//
// No node owns a room. Each applies commands to its own copy and commits the result to Redis with a compare-and-swap,
// and nobody hears of a change before Redis has it. So any number of nodes can share one Redis, with no sticky routing,
// and any of them can be killed at any moment.
//
// This package only wires the parts together. They are in internal, and docs/architecture.md says how they fit.
package hub

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"flipside/hub/internal/api"
	"flipside/hub/internal/archive"
	"flipside/hub/internal/due"
	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/match"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/operator"
	"flipside/hub/internal/public"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/results"
	"flipside/hub/internal/socket"
	"flipside/internal/repeat"
	"flipside/internal/text"
)

// Config sets a node up. The zero Config is a node that keeps everything in memory, with no pages.
type Config struct {
	// Redis is the URL of a server, its sentinels or a Cluster. If it is empty the node uses its embedded store.
	Redis string
	// RedisRoots, if not nil, are the certificates that a rediss:// server must be signed by.
	RedisRoots *x509.CertPool
	// Data is the folder in which a node without Redis keeps everything. If it is empty, nothing survives the node.
	Data string
	// Files is a folder, or s3://BUCKET/PREFIX, for finished games and pictures. Every node of a Redis must have the same.
	// If it is empty they go into Data, or without that stay in the store.
	Files string

	// Pages serves every path outside the API.
	Pages http.Handler
	// PublicURL is where people reach the server, if a proxy stands in front. It may have a path.
	PublicURL *url.URL
	// LANURL is where others on the machine's network reach it. It goes into the links of a host who is on localhost.
	LANURL string
	// Private has nothing be public: there is no list of rooms and no leaderboard, and a profile lists games only to its player.
	Private bool
	// Passphrase, if not empty, must be given once by whoever would make anything, or meet strangers.
	Passphrase string
	// ForbiddenWords are those that the name of a player, a deck or a class may not hold. One between stars, such as *word*, is
	// found inside other words too.
	ForbiddenWords []string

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
	storage *storage
	health  *health.Health
	monitor *monitor.Monitor
	sockets *socket.Sockets
	server  *http.Server
	// handler is the server's, for one that outlives the node.
	handler http.Handler
	control *http.Server

	stop    context.CancelFunc
	running sync.WaitGroup
	// close is shutDown, once.
	close func() error
}

// New connects to Redis and starts the node's share of the common work: heartbeats, deadlines and results. Call
// Serve next, or use Handler and in the end Close.
func New(ctx context.Context, config Config) (*Hub, error) {
	mon := monitor.New(cmp.Or(config.Log, slog.Default()), config.Version)
	kept, err := openForNode(ctx, config, mon)
	if err != nil {
		return nil, err
	}
	st := kept.store
	startup, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	warnings, err := st.Check(startup)
	if err != nil {
		return nil, errors.Join(err, kept.close())
	}
	for _, warning := range warnings {
		mon.Log.Warn(warning)
	}
	if err := st.Register(startup); err != nil {
		return nil, errors.Join(fmt.Errorf("can't write to Redis: %w", err), kept.close())
	}
	var limits *limit.Table
	if !config.NoRateLimits {
		limits = limit.NewTable(max(config.LimitScale, 1))
	}
	books, pulse := ledger.New(st), health.New(startup, st, mon)
	rooms, games := live.New(st, pulse, mon), archive.New(st, kept.files, mon.Failed, mon.FilesFailed)
	keeper := kept.upkeep(books, rooms)
	counter := results.Counter{Store: st, Ledger: books, Lessons: keeper.Lessons, Archive: games}
	sockets := &socket.Sockets{
		Rooms: rooms, Ledger: books, Lessons: keeper.Lessons, Upkeep: keeper, Health: pulse, Monitor: mon,
		Now: st.Now, Max: cmp.Or(config.MaxSockets, 50_000),
	}
	routes := &api.API{
		Site: api.Site{
			Version: config.Version, Pages: config.Pages, PublicURL: config.PublicURL, LANURL: config.LANURL,
			Private: config.Private, AllowedOrigins: config.AllowedOrigins,
			Passphrase: config.Passphrase, Forbidden: text.NewWords(config.ForbiddenWords),
		},
		Limits: limits, Proxies: config.TrustedProxies,
		Store: st, Ledger: books, Archive: games, Album: keeper.Album, Rooms: rooms, Sockets: sockets, Upkeep: keeper, Health: pulse, Monitor: mon,
		Lessons: keeper.Lessons, Public: public.Judge{Ledger: books, Archive: games, Private: config.Private},
		Matcher: &match.Matcher{Store: st, Ledger: books, Rooms: rooms, Lessons: keeper.Lessons, Health: pulse, Private: config.Private},
	}
	mon.Gauge("flipside_sockets", "Sockets open on this node.", sockets.Len)
	mon.Gauge("flipside_rooms", "Rooms that this node holds a copy of.", rooms.Len)

	control := kept.controlServer(operator.Operator{Upkeep: keeper, Archive: games})
	h := &Hub{storage: kept, control: control, health: pulse, monitor: mon, sockets: sockets, server: routes.Server()}
	h.handler = routes.UntilStopped(h.server.Handler)
	h.close = sync.OnceValue(h.shutDown)
	ctx, h.stop = context.WithCancel(context.WithoutCancel(ctx))
	h.running.Go(func() { pulse.Run(ctx, sockets.TellHealth) })
	h.running.Go(func() { sockets.Probe(ctx) })
	h.running.Go(func() { sockets.WatchTokens(ctx) })
	h.running.Go(func() { repeat.Every(ctx, time.Minute, nil, limits.Forget) })
	others := live.OtherWork{Count: counter.Count, TickClass: keeper.Lessons.Tick}
	h.running.Go(func() { rooms.Run(ctx, cancel, others) })
	h.running.Go(func() { games.Run(ctx) })
	h.running.Go(func() { keeper.Run(ctx, mon.Failed) })
	h.running.Go(func() { due.Daily(ctx, st.Conn, "sweep-pictures", keeper.Album.Sweep, mon.Failed) })
	sift := func(ctx context.Context) error { return counter.Sift(ctx, books.Weeks()...) }
	h.running.Go(func() { due.Daily(ctx, st.Conn, "sift-boards", sift, mon.Failed) })
	if kept.folder != nil {
		h.running.Go(func() { keeper.Album.Check(ctx) })
		h.serveControl(ctx)
	}
	<-startup.Done() // the node hears the others now, or will have to catch up when it does
	return h, nil
}

func (h *Hub) shutDown() error {
	h.stop()
	_ = h.control.Close() // only the listener's error
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	_ = h.storage.store.Retire(ctx) // otherwise the lease runs out by itself
	defer h.running.Wait()
	return h.storage.close()
}

// Metrics returns the node's Prometheus metrics. Serve them on a port that the public can't reach.
func (h *Hub) Metrics() http.Handler { return h.monitor.Handler() }
