package direct

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"time"

	"flipside/internal/rig"
)

func connect(t *testing.T) (near, far *Conn) {
	listener := rig.Must(rig.Listen("127.0.0.1:0"))
	defer listener.Close()
	near = Wrap(rig.Must(new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())))
	far = Wrap(rig.Must(listener.Accept()))
	t.Cleanup(func() { _ = errors.Join(near.Close(), far.Close()) }) // a test may have closed one
	return near, far
}

func TestMoreThanTheSystemTakesAtOnceArrivesWholeAndThenTheEnd(t *testing.T) {
	near, far := connect(t)
	sent := make([]byte, 32<<20)
	rig.Must(rand.NewChaCha8([32]byte{}).Read(sent))
	taken := near.Offer(sent)
	if taken == len(sent) {
		t.Fatal("the system took it all, with nobody reading")
	}
	go func() {
		rig.Must(near.Write(sent[taken:]))
		_ = near.Close() // the reader shows whether it has
	}()
	if got := rig.Must(io.ReadAll(far)); !bytes.Equal(got, sent) {
		t.Errorf("%d bytes came, or others", len(got))
	}
}

func TestErrorsAreAConnectionsOwn(t *testing.T) {
	near, _ := connect(t)
	rig.Check(t, near.SetDeadline(time.Now()))
	_, late := near.Read(make([]byte, 1))
	rig.Check(t, near.Close())
	if _, closed := near.Write([]byte("x")); !errors.Is(late, os.ErrDeadlineExceeded) || !errors.Is(closed, net.ErrClosed) {
		t.Errorf("got %v and %v", late, closed)
	}
}
