package wire

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"flipside/hub/internal/direct"
)

const (
	// kernelBuffer stops the system from queueing megabytes of old states for a peer that has stopped reading.
	kernelBuffer = 64 << 10
	// The read buffer holds a flip. The write buffer holds any control frame, so that each is one Write, and no frame
	// of WriteText can land in the middle of it. net/http's own are 4 KiB each.
	readBuffer, writeBuffer = 64, 128
)

// Accept answers a request with a WebSocket, and returns the Conn under it too. The caller checks the origin. A peer
// that takes over stuckAfter over a backlog is closed, and drained is called each time that one has gone out.
func Accept(w http.ResponseWriter, req *http.Request, stuckAfter time.Duration, drained func()) (*websocket.Conn, *Conn, error) {
	u := &upgrade{ResponseWriter: w, conn: &Conn{stuckAfter: stuckAfter, drained: drained}}
	socket, err := websocket.Accept(u, req, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, nil, err
	}
	u.reader.Reset(u.conn) // the library has put a MultiReader between the two, for early bytes that conn keeps itself
	return socket, u.conn, nil
}

// An upgrade is a ResponseWriter that gives whoever hijacks it a Conn, with small buffers.
type upgrade struct {
	http.ResponseWriter
	conn   *Conn
	reader *bufio.Reader
}

func (u *upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, own, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBuffer) // the default only skips later
	}
	if early, _ := own.Peek(own.Reader.Buffered()); len(early) > 0 { // what is buffered can't fail
		u.conn.early = bytes.Clone(early)
	}
	u.conn.Conn, u.reader = conn, bufio.NewReaderSize(u.conn, readBuffer)
	u.conn.direct = direct.Wrap(conn)
	return u.conn, bufio.NewReadWriter(u.reader, bufio.NewWriterSize(u.conn, writeBuffer)), nil
}
