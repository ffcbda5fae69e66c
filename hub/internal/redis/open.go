package redis

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"time"

	"flipside/hub/internal/embedded"
	"flipside/hub/internal/schema"
)

// Config says which Redis to use.
type Config struct {
	// URL is empty for the embedded store. One with master_name names sentinels; a Cluster is recognised by itself.
	URL string
	// File is where the embedded store is kept. Without one, or with ReadOnly, nothing outlasts the process.
	File     string
	ReadOnly bool
	// Log, if not nil, is told when the embedded store doubts the clock.
	Log *slog.Logger
	// Roots, if not nil, replace the system's for rediss://.
	Roots *x509.CertPool
	// Damaged, if not nil, is told of each key that a write could not use, and why.
	Damaged func(what string)
}

// A dialer opens a connection to a server.
type dialer = func(ctx context.Context, network, address string) (net.Conn, error)

type (
	dialerKey struct{}
	clockKey  struct{}
)

// WithDialer returns a context with which [Open] reaches a single server through dial, and not the network.
func WithDialer(ctx context.Context, dial dialer) context.Context {
	return context.WithValue(ctx, dialerKey{}, dial)
}

// WithClock returns a context with which [Open] gives the embedded store a clock other than the machine's.
func WithClock(ctx context.Context, clock func() time.Time) context.Context {
	return context.WithValue(ctx, clockKey{}, clock)
}

// Open connects to Redis, or starts the embedded one. No error holds a password.
func Open(ctx context.Context, config Config) (*Conn, error) {
	c := &Conn{damaged: config.Damaged}
	address, cluster := config.URL, false
	var err error
	if address == "" {
		clock, _ := ctx.Value(clockKey{}).(func() time.Time)
		c.embedded, err = embedded.Start(embedded.Config{
			File: config.File, ReadOnly: config.ReadOnly, Clock: clock, Log: config.Log,
			Fleeting: schema.Fleeting, Brief: schema.Brief, LongestLife: schema.LongestLife,
		})
		address, ctx = "redis://embedded", WithDialer(ctx, c.dialEmbedded)
	}
	if err != nil {
		return nil, err
	}
	u, err := parseURL(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*Timeout)
	defer cancel()
	c.driver, cluster, err = connect(ctx, u, config.Roots)
	if err != nil {
		return nil, fmt.Errorf("the Redis URL is malformed: %s", strings.TrimPrefix(err.Error(), "redis: "))
	}
	if c.embedded != nil {
		c.driver = local{c.driver, c.embedded}
	}
	c.start(cluster)
	if err := c.setClock(ctx); err != nil {
		_ = c.Close() // the first error is the one to tell
		return nil, fmt.Errorf("can't use Redis at %s: %w", u.Host, withMend(err))
	}
	return c, nil
}

// parseURL never repeats the URL in an error: where it is malformed, there is no telling which part is the password.
func parseURL(address string) (*url.URL, error) {
	const form = "it should look like redis://:PASSWORD@HOST:6379, with any of @ / ? # % in the password percent-encoded"
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Fragment != "" || strings.Contains(u.Path, "@") || u.User == nil && strings.Contains(u.RawQuery, "@"):
		return nil, errors.New("the Redis URL is malformed: " + form)
	case u.Scheme != "redis" && u.Scheme != "rediss":
		return nil, errors.New("the Redis URL must begin with redis:// or rediss://")
	case u.Hostname() == "":
		return nil, errors.New("the Redis URL has no host: " + form)
	}
	u.RawQuery = strings.ReplaceAll(u.RawQuery, "+", "%2B") // in a password it is no space
	return u, nil
}
