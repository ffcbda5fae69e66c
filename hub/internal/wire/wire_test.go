package wire

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"testing"
	"time"

	"flipside/hub/internal/direct"
	"flipside/internal/rig"
)

// connect returns a Conn, and its peer. A plain one makes no direct writes.
func connect(t testing.TB, plain bool, stuckAfter time.Duration) (c *Conn, peer net.Conn, drained chan struct{}) {
	listener := rig.Must(rig.Listen("127.0.0.1:0"))
	defer listener.Close()
	peer = rig.Must(new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String()))
	drained = make(chan struct{}, 1)
	c = &Conn{Conn: rig.Must(listener.Accept()), stuckAfter: stuckAfter, drained: func() {
		select {
		case drained <- struct{}{}:
		default:
		}
	}}
	rig.Check(t, c.Conn.(*net.TCPConn).SetWriteBuffer(kernelBuffer))
	c.direct = direct.Wrap(c.Conn)
	if plain {
		c.direct = direct.Wrap(struct{ net.Conn }{c.Conn})
	}
	t.Cleanup(func() { _ = errors.Join(c.Close(), peer.Close()) })
	return c, peer, drained
}

func bothWays(t *testing.T, test func(t *testing.T, plain bool)) {
	t.Run("direct", func(t *testing.T) { test(t, false) })
	t.Run("plain", func(t *testing.T) { test(t, true) })
}

func TestEveryByteArrivesInOrderThroughCongestionAndClose(t *testing.T) {
	bothWays(t, func(t *testing.T, plain bool) {
		c, peer, drained := connect(t, plain, rig.Patience)
		random, sent := rand.NewChaCha8([32]byte{}), []byte(nil)
		write := func() {
			chunk := make([]byte, 1+random.Uint64()%3000)
			rig.Must(random.Read(chunk))
			rig.Must(c.Write(chunk))
			sent = append(sent, chunk...)
		}
		for !c.Congested() { // nobody reads, and no write waits
			write()
		}
		received := make(chan []byte)
		go func() { received <- rig.Must(io.ReadAll(peer)) }()
		for range 2000 {
			for c.Congested() {
				<-drained
			}
			write()
		}
		rig.Check(t, c.Close())
		if got := <-received; !bytes.Equal(got, sent) {
			t.Errorf("%d bytes arrived, which are not the %d sent", len(got), len(sent))
		}
	})
}

func TestAPeerThatStopsReadingIsClosed(t *testing.T) {
	bothWays(t, func(t *testing.T, plain bool) {
		c, _, _ := connect(t, plain, 50*time.Millisecond)
		closed := make(chan error)
		go func() { _, err := c.Read(make([]byte, 1)); closed <- err }()
		rig.Must(c.Write(make([]byte, 16<<20)))
		if err := <-closed; !errors.Is(err, net.ErrClosed) {
			t.Errorf("the reader got %v", err)
		}
	})
}

func TestABacklogIsBounded(t *testing.T) {
	c, _, _ := connect(t, false, rig.Patience)
	for written := 0; ; written += 1000 {
		if _, err := c.Write(make([]byte, 1000)); errors.Is(err, errOverflow) {
			return
		} else if written > 64<<20 {
			t.Fatalf("64 MB are queued, with the error %v", err)
		}
	}
}

func BenchmarkWriteText(b *testing.B) {
	for name, plain := range map[string]bool{"direct": false, "plain": true} {
		b.Run(name, func(b *testing.B) {
			c, peer, _ := connect(b, plain, rig.Patience)
			for frame := make([]byte, 750); b.Loop(); {
				rig.Must(0, c.WriteText(frame))
				rig.Must(io.ReadFull(peer, make([]byte, 754)))
			}
		})
	}
}
