package client

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/coder/websocket"
)

// A lookout tries to open a socket on a node that is well, while the link's own has no Redis. The zero lookout finds none.
type lookout struct {
	found  chan *websocket.Conn
	cancel context.CancelFunc
}

// look starts or stops it.
func (o *lookout) look(ctx context.Context, l *link, wanted bool) {
	if o.cancel != nil {
		o.cancel()
	}
	*o = lookout{}
	if !wanted {
		return
	}
	ctx, o.cancel = context.WithCancel(ctx)
	o.found = make(chan *websocket.Conn)
	go l.client.findWell(ctx, l.code, dialAgainAfter+4*l.roundTrip, o.found)
}

func (c *Client) findWell(ctx context.Context, code string, patience time.Duration, found chan<- *websocket.Conn) {
	for tries := 0; ctx.Err() == nil; tries++ {
		attempt, cancel := context.WithTimeout(ctx, patience)
		d := c.dial(attempt, code, "?well")
		cancel()
		wait := 150 * time.Millisecond
		if tries >= 10 { // it is most likely all of them
			wait = 2 * time.Second
		}
		if d.err != nil {
			select {
			case <-time.After(wait/2 + rand.N(wait)):
			case <-ctx.Done():
			}
			continue
		}
		select {
		case found <- d.conn:
		case <-ctx.Done():
			_ = d.conn.CloseNow() // nothing has been said on it
		}
		return
	}
}
