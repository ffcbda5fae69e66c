// Package direct reads and writes a TCP socket's descriptor itself. Go has already made that non-blocking, so a write can
// be tried without waiting, and no call needs the runtime's care for one that may block.
//
// It is tuned code. On any other connection, and for every error, it takes the plain way.
package direct

import (
	"net"
	"syscall"
)

// A Conn can be read by one goroutine and written by one, at a time.
type Conn struct {
	net.Conn
	// raw is nil if there is only the plain way.
	raw     syscall.RawConn
	in, out call
}

// A call is built once, and passes its argument and result in its fields, so that it allocates nothing.
type call struct {
	run  func(fd uintptr) (done bool)
	data []byte
	n    int
}

// Wrap returns a connection that does as conn does.
func Wrap(conn net.Conn) *Conn {
	c := &Conn{Conn: conn}
	if tcp, ok := conn.(*net.TCPConn); ok && supported {
		c.raw, _ = tcp.SyscallConn() // if it is closed, the plain way says so
	}
	c.in.run = func(fd uintptr) bool {
		n, err := read(fd, c.in.data)
		c.in.n = max(n, 0)
		return err != syscall.EAGAIN //nolint:errorlint // it is never wrapped
	}
	c.out.run = func(fd uintptr) bool {
		n, _ := write(fd, c.out.data)
		c.out.n = max(n, 0)
		return true
	}
	return c
}

func (c *Conn) Read(p []byte) (int, error) {
	if c.raw != nil && len(p) > 0 {
		c.in.data, c.in.n = p, 0
		_ = c.raw.Read(c.in.run) // then nothing was read
		c.in.data = nil
		if c.in.n > 0 {
			return c.in.n, nil
		}
	}
	return c.Conn.Read(p)
}

func (c *Conn) Write(p []byte) (int, error) {
	taken := c.Offer(p)
	if taken == len(p) {
		return taken, nil
	}
	n, err := c.Conn.Write(p[taken:])
	return taken + n, err
}

// Offer returns how much of p the system took without waiting.
func (c *Conn) Offer(p []byte) int {
	if c.raw == nil || len(p) == 0 {
		return 0
	}
	c.out.data, c.out.n = p, 0
	_ = c.raw.Write(c.out.run) // then nothing was written
	c.out.data = nil
	return c.out.n
}
