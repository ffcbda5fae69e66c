package store

import (
	"context"
	"errors"
	"time"

	"flipside/internal/repeat"
)

// choreLease is how long a chore waits for a node that has died at it, or has failed.
const choreLease = time.Minute

var (
	choreScript  = LoadScript(scripts, "chore")
	errChoreLost = errors.New("another node has taken the chore over")
)

// Daily has a chore done once a day, by one node at a time, until ctx ends. The first node ever to ask starts at once.
// A chore that is cut short is begun again, so it must be safe to repeat.
func (s *Store) Daily(ctx context.Context, chore string, do func(context.Context) error, failed func(error)) {
	try := func() {
		if err := s.doChore(ctx, chore, do); err != nil && ctx.Err() == nil {
			failed(err)
		}
	}
	try()
	repeat.Every(ctx, choreLease, nil, try)
}

func (s *Store) doChore(ctx context.Context, chore string, do func(context.Context) error) error {
	holder := NewID()
	hold := func(life time.Duration) error {
		ctx, cancel := context.WithTimeout(ctx, Timeout)
		defer cancel()
		held, err := s.RunEvenIfFull(ctx, choreScript, []string{choreKey(chore)}, holder, millis(life)).Bool()
		if err == nil && !held {
			return errChoreLost
		}
		return err
	}
	if err := hold(choreLease); errors.Is(err, errChoreLost) {
		return nil
	} else if err != nil {
		return err
	}
	working, stop := context.WithCancelCause(ctx)
	renewed := make(chan struct{})
	go func() {
		defer close(renewed)
		repeat.Every(working, choreLease/4, nil, func() {
			if err := hold(choreLease); err != nil {
				stop(err)
			}
		})
	}()
	err := do(working)
	stop(nil)
	<-renewed
	if err != nil {
		return err
	}
	return hold(day)
}
