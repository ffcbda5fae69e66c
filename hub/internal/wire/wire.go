// Package wire puts a connection under a WebSocket whose writes never wait. So a node needs no writer goroutine and
// no queue for a socket that keeps up, and one that doesn't delays nobody.
//
// It is tuned code. Where the system offers no non-blocking write, every write takes the plain way through the
// backlog, and the tests run both.
package wire

import (
	"bufio"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// Past congestedAt bytes of backlog, the caller should skip what it can. Past maxBacklog the connection is closed.
	congestedAt, maxBacklog = 8 << 10, 128 << 10
	// kernelBuffer stops the system from queueing megabytes of old states for a peer that has stopped reading.
	kernelBuffer = 64 << 10
	// The read buffer holds a flip. The write buffer holds any control frame, so that each is one Write, and no frame
	// of WriteText can land in the middle of it. net/http's own are 4 KiB each.
	readBuffer, writeBuffer = 64, 128
)

var errOverflow = errors.New("the peer has stopped reading")

// A Conn is a connection whose Write hands the system what it will take at once, and keeps the rest as a backlog. A
// goroutine drains the backlog, and lives only as long as there is one.
type Conn struct {
	net.Conn
	// stuckAfter is how long the peer may take over one backlog.
	stuckAfter time.Duration
	// drained is called each time a backlog has gone out.
	drained func()
	direct  direct

	mu      sync.Mutex
	backlog []byte
	// unsent is the backlog, with the part of it that the goroutine has taken.
	unsent  int
	closing bool
}

// Write never waits for the peer.
func (c *Conn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	rest := p
	if c.unsent == 0 {
		if rest = p[c.direct.write(p):]; len(rest) == 0 {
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

// An Upgrade is a ResponseWriter for websocket.Accept, which hijacks it and so gets a Conn.
type Upgrade struct {
	http.ResponseWriter
	// StuckAfter is how long the peer may take over a backlog before it is closed.
	StuckAfter time.Duration
	// Drained is called each time a backlog has gone out.
	Drained func()
	// Conn is set by Hijack.
	Conn *Conn
}

// Hijack implements http.Hijacker.
func (u *Upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, own, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBuffer) // the default only skips later
	}
	u.Conn = &Conn{Conn: conn, stuckAfter: u.StuckAfter, drained: u.Drained}
	u.Conn.direct.attach(conn)
	reader := own.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(u.Conn, readBuffer)
	}
	return u.Conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(u.Conn, writeBuffer)), nil
}
