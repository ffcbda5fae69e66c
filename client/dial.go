package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"time"

	"github.com/coder/websocket"
)

const (
	// A frozen node accepts a connection and never answers, and at first that looks just like a slow link. So an attempt
	// that has taken dialAgainAfter is not given up: another starts beside it, which a proxy may send to another node.
	dialAgainAfter = 2 * time.Second
	// dialLimit allows for TCP, TLS and the upgrade over a round trip of 4 s.
	dialLimit = 20 * time.Second
)

type dialled struct {
	conn *websocket.Conn
	took time.Duration
	err  error
}

// open returns the outcome of whichever attempt ends first.
func (l *link) open() (*websocket.Conn, error) {
	if spare := l.spare; spare != nil {
		l.spare = nil
		return spare, nil
	}
	ctx, cancel := context.WithTimeout(l.ended, dialLimit)
	defer cancel()
	outcomes, over, code := make(chan dialled), make(chan struct{}), l.code
	defer close(over)
	for {
		go func() {
			d := l.client.dial(ctx, code, "")
			select {
			case outcomes <- d:
			case <-over:
				if d.conn != nil {
					_ = d.conn.CloseNow() // nothing has been said on it
				}
			}
		}()
		select {
		case d := <-outcomes:
			if d.err == nil {
				l.measured(d.took) // that is a round trip or several, and the welcome will tell better
			}
			return d.conn, d.err
		case <-time.After(dialAgainAfter + 4*l.roundTrip):
		}
	}
}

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
	if *o = (lookout{}); !wanted {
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

func (c *Client) dial(ctx context.Context, code, query string) dialled {
	began := time.Now()
	//nolint:bodyclose // Dial closes it
	conn, res, err := websocket.Dial(ctx, c.url("rooms/"+url.PathEscape(code)+"/ws"+query), &websocket.DialOptions{HTTPClient: c.HTTP})
	switch {
	case err == nil:
		return dialled{conn: conn, took: time.Since(began)}
	case res != nil:
		return dialled{err: c.refusal(res)}
	}
	if cause, ok := errors.AsType[*url.Error](err); ok {
		err = cause.Err
	}
	return dialled{err: fmt.Errorf("can't reach %s: %w", c.Server, err)}
}
