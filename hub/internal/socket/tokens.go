package socket

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/repeat"
)

const (
	tokensEvery = time.Second
	// trustFor is how long sockets are obeyed after the node last made sure that their tokens hadn't ended.
	trustFor = 4 * time.Second
	// tokensAtOnce is how many of one shard's tokens are checked at the same time.
	tokensAtOnce = 256
)

// WatchTokens ends the sockets whose tokens have ended, until ctx does.
//
// The script that ends a token also changes its shard's mark. So a node reads only the marks, and asks about the tokens of
// a shard whose mark is new to it. Unlike a message, a mark can't be missed.
func (all *Sockets) WatchTokens(ctx context.Context) {
	var checked sync.Map // each shard's mark, as of its last check
	all.checkedAt.Store(new(time.Now()))
	repeat.Every(ctx, tokensEvery, nil, func() {
		began := time.Now()
		if all.Len() == 0 || all.checkMarks(ctx, &checked) == nil {
			all.checkedAt.Store(&began)
		}
	})
}

// checkMarks returns an error if Redis left any token in doubt, as does checkTokens.
func (all *Sockets) checkMarks(ctx context.Context, checked *sync.Map) error {
	reading, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	marks, unread := all.Ledger.SignOutMarks(reading)
	maps.DeleteFunc(marks, func(shard schema.Shard, mark string) bool {
		last, _ := checked.Load(shard)
		return last == mark
	})
	if len(marks) == 0 {
		return unread
	}
	joined := map[schema.Shard][]*socket{}
	for _, s := range all.list() { // after the marks, so that a token which these lack ends after them
		if token := s.token.Load(); token != nil {
			shard := schema.ShardOf(ledger.Owner(*token))
			joined[shard] = append(joined[shard], s)
		}
	}
	var checks errgroup.Group
	for shard, mark := range marks {
		checks.Go(func() error {
			err := checkTokens(ctx, joined[shard])
			if err == nil {
				checked.Store(shard, mark)
			}
			return err
		})
	}
	return errors.Join(checks.Wait(), unread)
}

func checkTokens(ctx context.Context, sockets []*socket) error {
	ctx, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	var checks errgroup.Group
	checks.SetLimit(tokensAtOnce)
	for _, s := range sockets {
		checks.Go(func() error {
			if err := s.checkToken(ctx); !errors.Is(err, ledger.ErrBadToken) {
				return err
			}
			return nil
		})
	}
	return checks.Wait()
}

// checkToken returns an error if the socket's token is in doubt, or has ended. That ends the socket too.
func (s *socket) checkToken(ctx context.Context) error {
	_, err := s.all.Ledger.Authenticate(ctx, *s.token.Load())
	if errors.Is(err, ledger.ErrBadToken) {
		s.Fail(err)
	} else if !store.Unanswered(err) {
		return nil
	}
	return err
}

// trusting is false for a node that has been frozen, or cut off from Redis, until it has caught up with the marks.
func (all *Sockets) trusting() bool {
	checked := all.checkedAt.Load()
	return checked != nil && time.Since(*checked) < trustFor
}

// vouch returns nil if the socket may be obeyed.
func (s *socket) vouch() error {
	if s.all.trusting() || !s.playing() {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	return s.checkToken(ctx)
}
