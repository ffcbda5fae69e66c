package socket

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/store"
	"flipside/internal/repeat"
)

const (
	tokensEvery = time.Second
	// tokensAtOnce bounds those of one shard that are being checked.
	tokensAtOnce = 256
)

// WatchTokens ends the sockets whose tokens have ended, until ctx does.
//
// The script that ends a token also changes its shard's mark. So a node reads only the marks, and asks about the tokens of
// a shard whose mark is new to it. Unlike a message, a mark can't be missed.
func (all *Sockets) WatchTokens(ctx context.Context) {
	var checked sync.Map // each shard's mark, as of its last check
	repeat.Every(ctx, tokensEvery, nil, func() {
		if all.Len() == 0 {
			return
		}
		reading, cancel := context.WithTimeout(ctx, store.Timeout)
		defer cancel()
		marks := all.Ledger.SignOutMarks(reading)
		maps.DeleteFunc(marks, func(shard store.Shard, mark string) bool {
			last, _ := checked.Load(shard)
			return last == mark
		})
		if len(marks) == 0 {
			return
		}
		joined := map[store.Shard][]*socket{}
		for _, s := range all.list() { // after the marks, so that a token which these lack ends after them
			if token := s.token.Load(); token != nil {
				shard := store.ShardOf(ledger.Owner(*token))
				joined[shard] = append(joined[shard], s)
			}
		}
		var checks sync.WaitGroup
		defer checks.Wait()
		for shard, mark := range marks {
			checks.Go(func() {
				if all.checkTokens(ctx, joined[shard]) == nil {
					checked.Store(shard, mark)
				}
			})
		}
	})
}

// checkTokens returns an error if Redis left any in doubt.
func (all *Sockets) checkTokens(ctx context.Context, sockets []*socket) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	var checks errgroup.Group
	checks.SetLimit(tokensAtOnce)
	for _, s := range sockets {
		checks.Go(func() error {
			_, err := all.Ledger.Authenticate(ctx, *s.token.Load())
			if errors.Is(err, ledger.ErrBadToken) {
				s.Fail(err)
			} else if store.Unanswered(err) {
				return err
			}
			return nil
		})
	}
	return checks.Wait()
}
