package redis

import (
	"context"
	"net"
	"sync/atomic"
	"syscall"
	"time"

	"flipside/hub/internal/direct"
)

// warmFor is how long after an answer a connection is taken to be alive.
const warmFor = 50 * time.Millisecond

// directly has a dialler's plain connections read and written by package direct.
func directly(dial dialer) dialer {
	breaks := new(atomic.Int64)
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if tcp, ok := conn.(*net.TCPConn); ok {
			return &warmConn{Conn: direct.Wrap(tcp), tcp: tcp, breaks: breaks}, nil
		}
		return conn, err
	}
}

// A warmConn spares go-redis's pool the system call with which it checks a connection before each use, if that has
// only just answered. One that has died since costs the call its retry, for which all are checked again.
type warmConn struct {
	*direct.Conn
	tcp      *net.TCPConn
	answered time.Time
	// breaks counts the failures of all the dialler's connections, and breaksThen those before the last answer.
	breaks     *atomic.Int64
	breaksThen int64
}

func (c *warmConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.answered, c.breaksThen = time.Now(), c.breaks.Load()
	return n, c.count(err)
}

func (c *warmConn) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	return n, c.count(err)
}

func (c *warmConn) count(err error) error {
	if err != nil {
		c.breaks.Add(1)
	}
	return err
}

// SyscallConn is for that check.
func (c *warmConn) SyscallConn() (syscall.RawConn, error) {
	if time.Since(c.answered) < warmFor && c.breaks.Load() == c.breaksThen {
		return unchecked{}, nil
	}
	return c.tcp.SyscallConn()
}

type unchecked struct{ syscall.RawConn }

func (unchecked) Read(func(uintptr) bool) error { return nil }
