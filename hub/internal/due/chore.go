package due

import (
	"cmp"
	"context"
	"errors"
	"time"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/internal/repeat"
)

// choreLease is how long a chore waits for a node that has died at it, or has failed.
const choreLease = time.Minute

var errChoreLost = errors.New("another node has taken the chore over")

// Daily has a chore done once a day, by one node at a time, until ctx ends. The first node ever to ask starts at once.
//
// The chore's key names the node that is at it, or that did it last, and expires when the chore is due again.
func Daily(ctx context.Context, conn *redis.Conn, name string, do func(context.Context) error, failed func(error)) {
	for {
		c := chore{conn, schema.ChoreKey(name), schema.NewID()}
		taken, err := c.hold(ctx, "", choreLease)
		if taken {
			err = c.run(ctx, do)
		}
		if err != nil && ctx.Err() == nil {
			failed(err)
		}
		left := time.Duration(conn.Do(ctx, "PTTL", c.key).Int()) * time.Millisecond
		select {
		case <-ctx.Done():
			return
		case <-time.After(max(left, choreLease)):
		}
	}
}

// A chore is one node's attempt at one.
type chore struct {
	redis       *redis.Conn
	key, holder string
}

// hold takes the key for some time, if it has the holder that is expected.
func (c chore) hold(ctx context.Context, expected string, life time.Duration) (bool, error) {
	tx := redis.Tx{EvenIfFull: true}
	if expected == "" {
		tx.DoneIf(c.holder, "GET", c.key)
	}
	return c.redis.Commit(ctx, tx.Expect(expected, "GET", c.key).Do("SET", c.key, c.holder, "PX", life))
}

// run does the chore, and keeps the key meanwhile.
func (c chore) run(ctx context.Context, do func(context.Context) error) error {
	working, stop := context.WithCancelCause(ctx)
	renewed := make(chan struct{})
	go func() {
		defer close(renewed)
		repeat.Every(working, choreLease/4, nil, func() {
			if held, err := c.hold(ctx, c.holder, choreLease); !held {
				stop(cmp.Or(err, errChoreLost))
			}
		})
	}()
	err := do(working)
	stop(nil)
	<-renewed
	if err == nil {
		_, err = c.hold(ctx, c.holder, 24*time.Hour)
	}
	return err
}
