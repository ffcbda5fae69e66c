package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"os"
	"strings"
	"time"

	"flipside/hub"
)

type serveCommand struct {
	Listen string `default:":8080" placeholder:"ADDR" help:"Where to serve the pages, the API and the sockets (default :8080)."`
	dataFlag
	InMemory bool `help:"Keep nothing: every player, deck and game goes when the node stops."`
	redisFlags
	filesFlag
	siteFlags

	TrustedProxies []string `placeholder:"CIDR" help:"Networks whose X-Forwarded-For is believed."`
	NoRateLimits   bool     `help:"Lift every rate and per-address limit, for load tests. Size limits stay."`
	LimitScale     int      `default:"1" help:"Multiply the limits on an address, where a crowd shares one. A class's pupils bring their own."`
	MaxSockets     int      `default:"50000" help:"The most sockets that this node holds."`

	MetricsListen string     `placeholder:"ADDR" help:"Where to serve Prometheus's /metrics and pprof. Keep it from the public."`
	LogFormat     string     `enum:"text,json" default:"text" help:"text or json."`
	LogLevel      slog.Level `default:"info" help:"debug, info, warn or error."`
}

func (*serveCommand) Help() string {
	return `Examples:

	flipside serve --listen :9000 --private
	flipside serve --redis redis://:PASSWORD@db:6379 --metrics-listen 127.0.0.1:9090
	flipside serve --public-url https://example.org/memory --trusted-proxies 127.0.0.1`
}

func (c *serveCommand) Run(ctx context.Context) error {
	config, err := c.config()
	if err != nil {
		return err
	}
	slog.SetDefault(config.Log)
	listener, err := listen(ctx, "--listen", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	config.LANURL = lanURL(listener.Addr())
	node, keeping, err := c.start(ctx, config)
	if err != nil {
		return err
	}
	if c.MetricsListen != "" {
		metrics, err := listen(ctx, "--metrics-listen", c.MetricsListen)
		if err != nil {
			node.Close()
			return err
		}
		server := &http.Server{Handler: operatorRoutes(node), ReadHeaderTimeout: 10 * time.Second}
		defer server.Close()
		go func() { _ = server.Serve(metrics) }() // it returns once it is closed
	}
	go paceCollector(ctx)
	c.greet(config, listener.Addr(), keeping)
	return node.Serve(ctx, listener)
}

func (c *serveCommand) config() (hub.Config, error) {
	config, err := c.redisFlags.config()
	if err != nil {
		return config, err
	}
	config.Files = c.Files
	config.NoRateLimits, config.LimitScale, config.MaxSockets = c.NoRateLimits, c.LimitScale, c.MaxSockets
	if c.LimitScale < 1 || c.LimitScale > 100 || c.MaxSockets < 1 {
		return config, errors.New("--limit-scale must be from 1 to 100, and --max-sockets at least 1")
	}
	if err := c.apply(&config); err != nil {
		return config, err
	}
	for _, proxy := range c.TrustedProxies {
		network, err := parseNetwork(strings.TrimSpace(proxy))
		if err != nil {
			return config, fmt.Errorf("--trusted-proxies takes addresses and networks such as 10.0.0.0/8, not %q", proxy)
		}
		config.TrustedProxies = append(config.TrustedProxies, network)
	}
	options := &slog.HandlerOptions{Level: c.LogLevel, ReplaceAttr: blameUnitInLog}
	if config.Log = slog.New(slog.NewTextHandler(os.Stderr, options)); c.LogFormat == "json" {
		config.Log = slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	config.Version = release()
	return config, nil
}

func parseNetwork(s string) (netip.Prefix, error) {
	if ip, err := netip.ParseAddr(s); err == nil {
		return ip.Prefix(ip.BitLen())
	}
	return netip.ParsePrefix(s)
}

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	for err != nil && errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if err != nil {
		return nil, fmt.Errorf("can't listen on %s: %w; choose another with %s, such as :8081", address, err, flag)
	}
	return listener, nil
}

func operatorRoutes(node *hub.Hub) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/metrics", node.Metrics())
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

// greet says where to play: to a person at a terminal, or as a line of the JSON log.
func (c *serveCommand) greet(config hub.Config, bound net.Addr, kept keeping) {
	open := localURL(bound)
	if config.PublicURL != nil {
		open = config.PublicURL.String()
	}
	if c.LogFormat == "json" {
		config.Log.Info("flipside is ready", "url", open, "listen", bound.String(), "version", config.Version)
		if kept.sentence != "" {
			config.Log.Log(context.Background(), kept.level, kept.sentence)
		}
		return
	}
	fmt.Printf("flipside is ready. Open %s\n", open)
	if config.LANURL != "" && config.PublicURL == nil {
		fmt.Printf("On a phone in the same house, open %s\n", config.LANURL)
	}
	if kept.level > slog.LevelWarn {
		fmt.Printf("\n*** WARNING ***\n%s\n\n", kept.sentence)
	} else if kept.sentence != "" {
		fmt.Println(kept.sentence)
	}
}
