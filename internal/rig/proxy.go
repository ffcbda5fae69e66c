package rig

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A Proxy passes TCP connections on to the next of its targets that answers, and makes trouble when told to.
type Proxy struct {
	Addr string
	// Delay is added in each direction, in nanoseconds.
	Delay atomic.Int64
	// Handshake is how long a new connection takes to open, in nanoseconds.
	Handshake atomic.Int64
	// Rate, if not 0, is the bytes a second that all connections share.
	Rate atomic.Int64

	targets []string
	next    atomic.Int64

	mu    sync.Mutex
	pipes map[net.Conn]*atomic.Bool
	// resumed is closed while the proxy is not stalled.
	resumed chan struct{}
	// busyUntil is when all that has been read so far will have been sent, at Rate.
	busyUntil time.Time
}

// StartProxy listens on a free port.
func StartProxy(t testing.TB, targets ...string) *Proxy {
	t.Helper()
	listener := Must(Listen("127.0.0.1:0"))
	p := &Proxy{Addr: listener.Addr().String(), targets: targets, pipes: map[net.Conn]*atomic.Bool{}, resumed: make(chan struct{})}
	p.Resume()
	t.Cleanup(func() {
		_ = listener.Close()
		p.Resume()
		p.Cut()
	})
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go p.connect(conn)
		}
	}()
	return p
}

func (p *Proxy) connect(near net.Conn) {
	time.Sleep(time.Duration(p.Handshake.Load()))
	first := int(p.next.Add(1))
	for i := range p.targets {
		if far, err := dial(p.targets[(first+i)%len(p.targets)]); err == nil {
			go p.pipe(near, far)
			p.pipe(far, near)
			return
		}
	}
	_ = near.Close()
}

func (p *Proxy) pipe(from, to net.Conn) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	chunks, dead := make(chan chunk, 1024), new(atomic.Bool)
	p.mu.Lock()
	p.pipes[from] = dead
	p.mu.Unlock()
	go func() {
		defer close(chunks)
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			chunks <- chunk{bytes.Clone(buffer[:n]), p.sent(n).Add(time.Duration(p.Delay.Load()))}
		}
	}()
	for c := range chunks {
		time.Sleep(time.Until(c.due))
		p.mu.Lock()
		resumed := p.resumed
		p.mu.Unlock()
		if <-resumed; !dead.Load() {
			_, _ = to.Write(c.data) // the other direction ends the connection
		}
	}
	_ = to.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.pipes, from)
}

// sent returns when so many more bytes will have gone out.
func (p *Proxy) sent(n int) time.Time {
	now, rate := time.Now(), p.Rate.Load()
	if rate == 0 {
		return now
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busyUntil = now.Add(max(p.busyUntil.Sub(now), 0) + time.Duration(n)*time.Second/time.Duration(rate))
	return p.busyUntil
}

// Slow makes the proxy a link with this round trip, which a new connection takes once more to open.
func (p *Proxy) Slow(roundTrip time.Duration) {
	p.Delay.Store(int64(roundTrip / 2))
	p.Handshake.Store(int64(roundTrip))
}

// Cut closes every connection. New ones work.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for conn := range p.pipes {
		_ = conn.Close()
	}
}

// Deaden has every open connection swallow what it is sent, and stay open. New ones work.
func (p *Proxy) Deaden() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, dead := range p.pipes {
		dead.Store(true)
	}
}

// Stall holds all data back until Resume.
func (p *Proxy) Stall() {
	p.Resume()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.resumed = make(chan struct{})
}

// Resume lets through what was held back, even where its sender has given up.
func (p *Proxy) Resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case <-p.resumed:
	default:
		close(p.resumed)
	}
}
