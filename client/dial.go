package client

import (
	"context"
	"errors"
	"fmt"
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
