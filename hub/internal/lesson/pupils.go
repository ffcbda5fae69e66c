package lesson

import (
	"context"
	"errors"
	"slices"

	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/redis"
)

// pupilSize is roughly the bytes in Redis of a pupil who has played.
const pupilSize = 1 << 10

// An Arrival is a player who wants to be in a class, by this name if they are new to it.
type Arrival struct {
	ledger.Player
	From *limit.Address
}

// Admit enrols those who aren't in a class yet. It returns the class as that leaves it, and why each who is kept out is.
func (l *Lessons) Admit(ctx context.Context, c Class, arrivals ...Arrival) (Class, map[string]error, error) {
	refusals := map[string]error{}
	var players []string
	var commands []class.Command
	for _, a := range arrivals {
		_, known := c.Pupil(a.ID)
		err := c.Admits(a.ID)
		if err == nil {
			a.From = a.From.AddPupil(a.ID)
		}
		if err == nil && !known {
			err = a.From.Take(limit.StoredBytes, pupilSize)
		}
		if err != nil {
			refusals[a.ID] = err
		} else if !known {
			players, commands = append(players, a.ID), append(commands, class.Enrol{Player: a.ID, Name: a.Name})
		}
	}
	if len(players) == 0 {
		return c, refusals, nil
	}
	var enrolled *change
	err := l.store.Keep(ctx, func(ctx context.Context) error {
		if err := l.ledger.ListJoined(ctx, c.Class, players); err != nil { // first, so that no class has a name that no list leads to
			return err
		}
		enrolled = l.do(c.ID, commands...)
		return enrolled.err
	})
	if redis.IsFull(err) || errors.Is(err, redis.ErrNoRoom) { // those who are in the class already go on
		enrolled = &change{after: c, refusals: slices.Repeat([]error{err}, len(players))}
	} else if err != nil {
		return c, nil, err
	}
	for i, player := range players {
		if enrolled.refusals[i] != nil {
			refusals[player] = enrolled.refusals[i]
		}
	}
	return enrolled.after, refusals, nil
}

// AdmitOne is Admit for one player, who is refused with the error. It returns their name in the class.
func (l *Lessons) AdmitOne(ctx context.Context, c Class, a Arrival) (string, error) {
	c, refusals, err := l.Admit(ctx, c, a)
	if err != nil {
		return "", err
	}
	pupil, _ := c.Pupil(a.ID)
	return pupil.Name, refusals[a.ID]
}
