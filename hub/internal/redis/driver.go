package redis

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// A driver is all that the rest of the package sees of go-redis.
type driver interface {
	do(ctx context.Context, command []any) *Reply
	pipeline(context.Context, *Batch)
	// eachMaster calls visit for every master, perhaps in parallel, with a way to run a command there.
	eachMaster(ctx context.Context, visit func(do func(command ...any) *Reply) error) error
	replicate(ctx context.Context, key string, within time.Duration, b *Batch) (bool, error)
	listen(ctx context.Context, channel string, subscribed func(), heard func(string)) error
	close()
}

type goRedis struct {
	client goredis.UniversalClient
	// cluster is the same client if Redis is a Cluster, and otherwise nil.
	cluster *goredis.ClusterClient
	master  *masterWatch
}

func replyOf(command *goredis.Cmd) *Reply {
	value, err := command.Result()
	if errors.Is(err, goredis.Nil) {
		return new(Reply)
	}
	return &Reply{value, err}
}

func (g *goRedis) do(ctx context.Context, command []any) *Reply {
	return replyOf(g.client.Do(ctx, command...))
}

func (g *goRedis) pipeline(ctx context.Context, b *Batch) { send(ctx, g.client.Pipeline(), b) }

func send(ctx context.Context, pipe goredis.Pipeliner, b *Batch) {
	sent := make([]*goredis.Cmd, len(b.commands))
	for i, command := range b.commands {
		sent[i] = pipe.Do(ctx, command...)
	}
	_, err := pipe.Exec(ctx)
	_, fromRedis := errors.AsType[goredis.Error](err)
	for i, command := range sent {
		*b.replies[i] = *replyOf(command)
		if err != nil && !fromRedis { // the command may never have been sent
			*b.replies[i] = Reply{Err: err}
		}
	}
}

func (g *goRedis) eachMaster(ctx context.Context, visit func(do func(command ...any) *Reply) error) error {
	if g.cluster == nil {
		return visit(func(command ...any) *Reply { return g.do(ctx, command) })
	}
	return g.cluster.ForEachMaster(ctx, func(ctx context.Context, master *goredis.Client) error {
		return visit(func(command ...any) *Reply { return replyOf(master.Do(ctx, command...)) })
	})
}

func (g *goRedis) replicate(ctx context.Context, key string, within time.Duration, b *Batch) (bool, error) {
	master, err := g.cluster.MasterForKey(ctx, key)
	if err != nil {
		return false, err
	}
	replica, err := g.cluster.SlaveForKey(ctx, key)
	if err != nil {
		return false, err
	}
	if replica == master {
		send(ctx, master.Pipeline(), b)
		return true, nil
	}
	copies := b.Do("WAIT", 1, within)
	send(ctx, master.Pipeline(), b)
	if copies.Int() == 0 {
		g.cluster.ReloadState(ctx) // the replica may be gone for good
	}
	return copies.Int() > 0, nil
}

func (g *goRedis) listen(ctx context.Context, channel string, subscribed func(), heard func(string)) error {
	subscribe := g.client.Subscribe
	if g.cluster != nil {
		subscribe = g.cluster.SSubscribe
		defer g.cluster.ReloadState(ctx) // a broken subscription is the first sign that a shard has moved
	}
	master := g.master.current()
	sub := subscribe(ctx, channel)
	defer sub.Close()
	hangUp := func() { _ = sub.Close() }
	defer context.AfterFunc(ctx, hangUp)()
	defer context.AfterFunc(master, hangUp)()

	for silent := false; ; {
		received, err := sub.ReceiveTimeout(ctx, Timeout+time.Second)
		if errors.Is(err, os.ErrDeadlineExceeded) && !silent {
			silent, err = true, sub.Ping(ctx)
			if err == nil {
				continue
			}
		}
		if master.Err() != nil {
			return errors.New("subscription: the master has moved")
		}
		if err != nil {
			return fmt.Errorf("subscription: %w", err)
		}
		silent = false
		switch m := received.(type) {
		case *goredis.Message:
			heard(m.Payload)
		case *goredis.Subscription:
			if m.Count == 0 {
				return errors.New("subscription: the shard has moved")
			}
			subscribed()
		}
	}
}

func (g *goRedis) close() { _ = g.client.Close() } // nothing is buffered
