package store

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	// Timeout is how long anything waits for Redis. It leaves room to tell a player so within 3 s.
	Timeout     = 2 * time.Second
	dialTimeout = time.Second
	poolSize    = 8
	// pipelineBuffer is ample for our pipelines. go-redis would give each connection two of 128 KiB.
	pipelineBuffer = 16 << 10
)

// Config says which Redis to use.
type Config struct {
	// URL is empty for the embedded store. One with master_name names sentinels; a Cluster is recognised by itself.
	URL string
	// File is where the embedded store is kept. Without one, nothing outlasts the process.
	File string
	// Roots, if not nil, replace the system's for rediss://.
	Roots *x509.CertPool
	// Damaged, if not nil, is told of each key that a write could not use, and why.
	Damaged func(what string)
}

// Open connects to Redis, or starts the embedded one. No error holds a password.
func Open(ctx context.Context, config Config) (*Store, error) {
	quietOnce.Do(func() { redis.SetLogger(quiet{}) })
	s := &Store{master: newMasterWatch(), damaged: config.Damaged}
	var err error
	if config.URL == "" {
		err = s.embed(ctx, config.File)
	} else {
		err = s.connect(ctx, config.URL, config.Roots)
	}
	if err != nil {
		return nil, err
	}
	s.start()
	return s, nil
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

func (s *Store) connect(ctx context.Context, address string, roots *x509.CertPool) error {
	u, err := parseURL(address)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*Timeout)
	defer cancel()
	switch query := u.Query(); {
	case query.Has("master_name"):
		s.client, err = sentinelClient(u, roots, s.master)
	case query.Has("addr"):
		s.cluster, err = clusterClient(u, roots)
	default:
		var single *redis.Client
		single, err = singleClient(u, roots)
		if err != nil {
			break
		}
		s.client = single
		// Hosts often forbid INFO. Only a Cluster refuses to look at two shards at once.
		if redis.HasErrorPrefix(single.Exists(ctx, Shard(0).dueKey(), Shard(1).dueKey()).Err(), "CROSSSLOT") {
			_ = single.Close() // it was only needed to ask
			s.cluster, err = clusterClient(u, roots)
		}
	}
	if err != nil {
		return fmt.Errorf("the Redis URL is malformed: %s", strings.TrimPrefix(err.Error(), "redis: "))
	}
	if s.cluster != nil {
		s.client = s.cluster
	}
	if err := s.setClock(ctx); err != nil {
		_ = s.client.Close() // the first error is the one to tell
		return fmt.Errorf("can't use Redis at %s: %w", u.Host, withMend(err))
	}
	return nil
}

// The three clients are set up alike. RESP2 saves a read for push messages before each reply. One retry gets past a
// connection that died in the pool, and every write here is safe to repeat.

func singleClient(u *url.URL, roots *x509.CertPool) (*redis.Client, error) {
	o, err := redis.ParseURL(u.String())
	if err != nil {
		return nil, err
	}
	trust(o.TLSConfig, roots)
	return newClient(o), nil
}

func newClient(o *redis.Options) *redis.Client {
	o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled, o.MaintNotificationsConfig = 2, true, true, noMaintenance()
	o.MaxRetries, o.DialerRetries, o.DialTimeout, o.ReadTimeout = 1, 1, dialTimeout, Timeout+batchGrace
	o.PoolSize, o.PipelineReadBufferSize, o.PipelineWriteBufferSize = cmp.Or(o.PoolSize, poolSize), pipelineBuffer, pipelineBuffer
	return redis.NewClient(o)
}

func sentinelClient(u *url.URL, roots *x509.CertPool, watch *masterWatch) (redis.UniversalClient, error) {
	o, err := redis.ParseFailoverURL(u.String())
	if err != nil {
		return nil, err
	}
	if !u.Query().Has("password") { // one password for sentinels and servers alike
		o.Username, o.Password = o.SentinelUsername, o.SentinelPassword
	}
	o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled = 2, true, true
	o.MaxRetries, o.DialerRetries, o.DialTimeout, o.ReadTimeout = 1, 1, dialTimeout, Timeout+batchGrace
	o.PoolSize, o.PipelineReadBufferSize, o.PipelineWriteBufferSize = cmp.Or(o.PoolSize, poolSize), pipelineBuffer, pipelineBuffer
	o.Dialer = trustAsNamed(o.TLSConfig, roots, u.Hostname())
	client := redis.NewFailoverClient(o)
	client.AddHook(watch)
	return client, nil
}

func clusterClient(u *url.URL, roots *x509.CertPool) (*redis.ClusterClient, error) {
	o, err := redis.ParseClusterURL(u.String())
	if err != nil {
		return nil, err
	}
	o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled, o.MaintNotificationsConfig = 2, true, true, noMaintenance()
	o.DialerRetries, o.DialTimeout, o.ReadTimeout = 1, dialTimeout, Timeout+batchGrace
	o.PoolSize, o.PipelineReadBufferSize, o.PipelineWriteBufferSize = cmp.Or(o.PoolSize, poolSize), pipelineBuffer, pipelineBuffer
	o.Dialer = trustAsNamed(o.TLSConfig, roots, u.Hostname())
	return redis.NewClusterClient(o), nil
}

func noMaintenance() *maintnotifications.Config {
	return &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
}

// quiet takes go-redis's own log, which repeats errors that its callers are given anyway.
type quiet struct{}

var quietOnce sync.Once

func (quiet) Printf(ctx context.Context, format string, args ...any) {
	slog.DebugContext(ctx, "go-redis", "said", fmt.Sprintf(format, args...))
}
