package redis

import (
	"cmp"
	"context"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net/url"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"flipside/hub/internal/schema"
)

const (
	dialTimeout = time.Second
	poolSize    = 8
	// pipelineBuffer is ample for our pipelines. go-redis would give each connection two of 128 KiB.
	pipelineBuffer = 16 << 10
)

// connect returns the driver for a URL. An error is the URL's.
func connect(ctx context.Context, u *url.URL, roots *x509.CertPool) (_ driver, cluster bool, err error) {
	quietOnce.Do(func() { goredis.SetLogger(quiet{}) })
	g := &goRedis{master: newMasterWatch()}
	switch query := u.Query(); {
	case query.Has("master_name"):
		g.client, err = sentinelClient(u, roots, g.master)
	case query.Has("addr"):
		cluster = true
	default:
		g.client, err = singleClient(ctx, u, roots)
		// Hosts often forbid INFO. Only a Cluster refuses to look at two shards at once.
		cluster = err == nil && says(g.do(ctx, []any{"EXISTS", schema.Shard(0).DueKey(), schema.Shard(1).DueKey()}).Err, "CROSSSLOT")
		if cluster {
			g.close()
		}
	}
	if cluster {
		g.cluster, err = clusterClient(u, roots)
		g.client = g.cluster
	}
	return g, cluster, err
}

// The three clients are set up alike. RESP2 saves a read for push messages before each reply. One retry gets past a
// connection that died in the pool, and every write here is safe to repeat.

func singleClient(ctx context.Context, u *url.URL, roots *x509.CertPool) (*goredis.Client, error) {
	o, err := goredis.ParseURL(u.String())
	if err != nil {
		return nil, err
	}
	trust(o.TLSConfig, roots)
	o.Dialer = directly(goredis.NewDialer(o))
	if dial, given := ctx.Value(dialerKey{}).(dialer); given {
		o.Dialer = dial
	}
	o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled, o.MaintNotificationsConfig = 2, true, true, noMaintenance()
	o.MaxRetries, o.DialerRetries, o.DialTimeout, o.ReadTimeout = 1, 1, dialTimeout, Timeout+batchGrace
	o.PoolSize, o.PipelineReadBufferSize, o.PipelineWriteBufferSize = cmp.Or(o.PoolSize, poolSize), pipelineBuffer, pipelineBuffer
	return goredis.NewClient(o), nil
}

func sentinelClient(u *url.URL, roots *x509.CertPool, watch *masterWatch) (goredis.UniversalClient, error) {
	o, err := goredis.ParseFailoverURL(u.String())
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
	client := goredis.NewFailoverClient(o)
	client.AddHook(watch)
	return client, nil
}

func clusterClient(u *url.URL, roots *x509.CertPool) (*goredis.ClusterClient, error) {
	o, err := goredis.ParseClusterURL(u.String())
	if err != nil {
		return nil, err
	}
	o.Protocol, o.DisableIdentity, o.ContextTimeoutEnabled, o.MaintNotificationsConfig = 2, true, true, noMaintenance()
	o.DialerRetries, o.DialTimeout, o.ReadTimeout = 1, dialTimeout, Timeout+batchGrace
	o.PoolSize, o.PipelineReadBufferSize, o.PipelineWriteBufferSize = cmp.Or(o.PoolSize, poolSize), pipelineBuffer, pipelineBuffer
	o.Dialer = trustAsNamed(o.TLSConfig, roots, u.Hostname())
	o.DisableRoutingPolicies = true // every command goes where its first key is
	return goredis.NewClusterClient(o), nil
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
