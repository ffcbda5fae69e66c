package client

import (
	"context"
	"time"

	"flipside/hub/protocol"
	"flipside/room"
)

// searchEvery is how often a player who waits for a match asks the hub where they should be.
const searchEvery = 3 * time.Second

// An assignment is the hub's answer to that.
type assignment struct {
	code string
	err  error
}

// searchSoon asks in a moment, beside the link's other work. Once the game has begun it returns nil, which never answers.
func (l *link) searchSoon(ctx context.Context) <-chan assignment {
	if l.search == nil {
		return nil
	}
	search, found := *l.search, make(chan assignment, 1)
	go func() {
		select {
		case <-ctx.Done():
		case <-time.After(searchEvery):
			if phase := l.Latest().Room.Phase; phase == room.Waiting || phase == "" { // or it would hold a seat elsewhere
				found <- l.find(ctx, search)
			}
		}
	}()
	return found
}

func (l *link) find(ctx context.Context, search protocol.Search) assignment {
	ctx, cancel := context.WithTimeout(ctx, dialLimit)
	defer cancel()
	code, err := l.client.match(ctx, search)
	return assignment{code, err}
}

// moveTo returns why the socket is over.
func (l *link) moveTo(found assignment) error {
	if found.err != nil {
		return found.err
	}
	l.code = found.code
	return errMoved
}
