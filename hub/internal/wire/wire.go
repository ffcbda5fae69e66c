// Package wire puts a connection under a WebSocket whose writes never wait. So a node needs no writer goroutine and
// no queue for a socket that keeps up, and one that doesn't delays nobody.
//
// It is tuned code. Where the system offers no non-blocking write, every write takes the plain way through the
// backlog, and the tests run both.
package wire

import (
	"errors"
	"net"
	"sync"
	"time"

	"flipside/hub/internal/direct"
)

// Past congestedAt bytes of backlog, the caller should skip what it can. Past maxBacklog the connection is closed.
const congestedAt, maxBacklog = 8 << 10, 128 << 10

var errOverflow = errors.New("the peer has stopped reading")

// A Conn is a connection whose Write hands the system what it will take at once, and keeps the rest as a backlog. A
// goroutine drains the backlog, and lives only as long as there is one.
type Conn struct {
	net.Conn
	// stuckAfter is how long the peer may take over one backlog.
	stuckAfter time.Duration
	// drained is called each time a backlog has gone out.
	drained func()
	direct  *direct.Conn
	// early is what net/http had already read past the request. It is the reader's alone.
	early []byte

	mu      sync.Mutex
	backlog []byte
	// unsent is the backlog, with the part of it that the goroutine has taken.
	unsent  int
	closing bool
	// saidClose is set once a close frame has been written.
	saidClose bool
}

func (c *Conn) Read(p []byte) (int, error) {
	if len(c.early) == 0 {
		return c.direct.Read(p)
	}
	n := copy(p, c.early)
	c.early = c.early[n:]
	return n, nil
}

// Write is for the WebSocket library's control frames, each of which it writes whole. It never waits for the peer.
func (c *Conn) Write(p []byte) (int, error) {
	const finalClose = 0x88
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(p) > 0 && p[0] == finalClose {
		c.saidClose = true
	}
	return c.write(p)
}

// write runs under mu.
func (c *Conn) write(p []byte) (int, error) {
	rest := p
	if c.unsent == 0 {
		rest = p[c.direct.Offer(p):]
		if len(rest) == 0 {
			return len(p), nil
		}
		go c.drain() // which also meets whatever error stopped the direct write
	} else if c.unsent+len(rest) > maxBacklog {
		_ = c.Conn.Close() // errOverflow says more
		return 0, errOverflow
	}
	c.backlog = append(c.backlog, rest...)
	c.unsent += len(rest)
	return len(p), nil
}

// Congested reports whether the peer is so far behind that whatever can be skipped should be.
func (c *Conn) Congested() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.unsent > congestedAt
}

func (c *Conn) drain() {
	for {
		c.mu.Lock()
		taken := c.backlog
		c.backlog = nil
		if !c.closing {
			_ = c.SetWriteDeadline(time.Now().Add(c.stuckAfter)) // on a closed connection the write fails too
		}
		c.mu.Unlock()

		_, err := c.Conn.Write(taken)

		c.mu.Lock()
		c.unsent -= len(taken)
		done, closing := c.unsent == 0, c.closing
		if done {
			_ = c.SetWriteDeadline(time.Time{})
		}
		c.mu.Unlock()
		switch {
		case err != nil || done && closing:
			_ = c.Conn.Close() // the reader learns of it
			return
		case done:
			c.drained()
			return
		}
	}
}

// Close ends reading at once, and gives a backlog, which may end in a close frame, one more second.
func (c *Conn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unsent == 0 {
		return c.Conn.Close()
	}
	c.closing = true
	return errors.Join(c.SetReadDeadline(time.Now()), c.SetWriteDeadline(time.Now().Add(time.Second)))
}
