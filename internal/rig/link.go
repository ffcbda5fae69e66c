package rig

import (
	"bytes"
	"context"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"time"
)

// A Link is a stretch of network in memory, which makes trouble when told to. Unlike a socket, a connection over it lets
// the time pass in a synctest bubble. The zero Link is ready, and takes no time.
type Link struct {
	mu      sync.Mutex
	delay   time.Duration
	stalled bool
	// streams has both directions of every connection that is open.
	streams map[*stream]struct{}
}

// A stream is one direction of a connection. Writing to it never waits.
type stream struct {
	links []*Link
	// changed wakes the reader.
	changed chan struct{}

	mu       sync.Mutex
	packets  []packet
	deadline time.Time
	// ended is set once the writer has closed, and closed once the reader has. A dead stream loses all that it is sent.
	ended, closed, dead bool
}

type packet struct {
	data    []byte
	arrives time.Time
}

func (s *stream) change(do func()) {
	s.mu.Lock()
	do()
	s.mu.Unlock()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// state returns the delay over all of the stream's links, and whether any is stalled.
func (s *stream) state() (delay time.Duration, stalled bool) {
	for _, l := range s.links {
		l.mu.Lock()
		delay, stalled = delay+l.delay, stalled || l.stalled
		l.mu.Unlock()
	}
	return delay, stalled
}

func (l *Link) change(link func(), each func(*stream)) {
	l.mu.Lock()
	link()
	var streams []*stream
	for s := range l.streams {
		streams = append(streams, s)
	}
	l.mu.Unlock()
	for _, s := range streams {
		s.change(func() { each(s) })
	}
}

// Delay sets the time that the link takes in each direction.
func (l *Link) Delay(delay time.Duration) { l.change(func() { l.delay = delay }, func(*stream) {}) }

// Stall holds all data back until Resume.
func (l *Link) Stall() { l.change(func() { l.stalled = true }, func(*stream) {}) }

// Resume lets through what was held back, even where its sender has given up.
func (l *Link) Resume() { l.change(func() { l.stalled = false }, func(*stream) {}) }

// Cut ends every connection, and loses what was on its way. New ones work.
func (l *Link) Cut() {
	l.change(func() {}, func(s *stream) { s.packets, s.ended, s.dead = nil, true, false })
}

// Deaden has every open connection lose what it is sent, and stay open. New ones work.
func (l *Link) Deaden() { l.change(func() {}, func(s *stream) { s.packets, s.dead = nil, true }) }

// Connect returns the two ends of a connection over some links.
func Connect(links ...*Link) (near, far net.Conn) {
	there := &stream{links: links, changed: make(chan struct{}, 1)}
	back := &stream{links: links, changed: make(chan struct{}, 1)}
	for _, l := range links {
		l.mu.Lock()
		if l.streams == nil {
			l.streams = map[*stream]struct{}{}
		}
		l.streams[there], l.streams[back] = struct{}{}, struct{}{}
		l.mu.Unlock()
	}
	return &linkConn{in: back, out: there}, &linkConn{in: there, out: back}
}

type linkConn struct{ in, out *stream }

func (c *linkConn) Write(p []byte) (n int, err error) {
	delay, _ := c.out.state()
	c.out.change(func() {
		if c.out.ended {
			err = io.ErrClosedPipe
			return
		}
		n = len(p)
		if !c.out.dead && !c.out.closed {
			c.out.packets = append(c.out.packets, packet{bytes.Clone(p), time.Now().Add(delay)})
		}
	})
	return n, err
}

func (c *linkConn) Read(p []byte) (int, error) {
	for {
		n, until, err := c.in.read(p)
		switch {
		case n > 0 || err != nil || len(p) == 0:
			return n, err
		case until.IsZero():
			<-c.in.changed
			continue
		}
		timer := time.NewTimer(time.Until(until))
		select {
		case <-c.in.changed:
		case <-timer.C:
		}
		timer.Stop()
	}
}

// read takes what has arrived. If nothing has, it returns when to look again unless the stream changes first.
func (s *stream) read(p []byte) (n int, until time.Time, err error) {
	_, stalled := s.state()
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	switch {
	case s.closed:
		return 0, until, net.ErrClosed
	case !s.deadline.IsZero() && !now.Before(s.deadline):
		return 0, until, &net.OpError{Op: "read", Err: os.ErrDeadlineExceeded}
	case stalled || s.dead || len(s.packets) == 0 && !s.ended:
		return 0, s.deadline, nil
	case len(s.packets) == 0:
		return 0, until, io.EOF
	}
	first := &s.packets[0]
	if first.arrives.After(now) {
		if !s.deadline.IsZero() && s.deadline.Before(first.arrives) {
			return 0, s.deadline, nil
		}
		return 0, first.arrives, nil
	}
	n = copy(p, first.data)
	first.data = first.data[n:]
	if len(first.data) == 0 {
		s.packets = slices.Delete(s.packets, 0, 1)
	}
	return n, until, nil
}

func (c *linkConn) Close() error {
	c.in.change(func() { c.in.closed = true })
	c.out.change(func() { c.out.ended = true })
	for _, l := range c.in.links {
		l.mu.Lock()
		delete(l.streams, c.in)
		l.mu.Unlock()
	}
	return nil
}

func (c *linkConn) SetReadDeadline(t time.Time) error {
	c.in.change(func() { c.in.deadline = t })
	return nil
}

func (c *linkConn) SetDeadline(t time.Time) error  { return c.SetReadDeadline(t) }
func (*linkConn) SetWriteDeadline(time.Time) error { return nil }
func (*linkConn) LocalAddr() net.Addr              { return loopback }
func (*linkConn) RemoteAddr() net.Addr             { return loopback }

var loopback = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}

// A Port is a net.Listener in memory.
type Port struct {
	conns  chan net.Conn
	closed context.Context
	close  context.CancelFunc
}

// NewPort returns one that listens.
func NewPort() *Port {
	p := &Port{conns: make(chan net.Conn)}
	p.closed, p.close = context.WithCancel(context.Background())
	return p
}

// Dial connects to the port over some links.
func (p *Port) Dial(links ...*Link) (net.Conn, error) {
	near, far := Connect(links...)
	select {
	case p.conns <- far:
		return near, nil
	case <-p.closed.Done():
		_, _ = near.Close(), far.Close() // neither fails
		return nil, net.ErrClosed
	}
}

// Accept is for net.Listener.
func (p *Port) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed.Done():
		return nil, net.ErrClosed
	}
}

// Close is for net.Listener.
func (p *Port) Close() error {
	p.close()
	return nil
}

// Addr is for net.Listener.
func (*Port) Addr() net.Addr { return loopback }
