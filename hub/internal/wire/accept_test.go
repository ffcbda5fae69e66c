package wire

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"flipside/internal/rig"
)

const request = "GET / HTTP/1.1\r\nHost: any\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
	"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"

// serve accepts sockets, and gives each to handle.
func serve(t *testing.T, handle func(*websocket.Conn, *Conn)) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		socket, conn, err := Accept(w, req, rig.Patience, func() {})
		rig.Must(0, err)
		handle(socket, conn)
		_ = socket.CloseNow()
	}))
	t.Cleanup(server.Close)
	return server
}

func TestAMessageThatArrivesWithTheRequestIsRead(t *testing.T) {
	received := make(chan string, 1)
	server := serve(t, func(socket *websocket.Conn, _ *Conn) {
		_, message, _ := socket.Read(t.Context())
		received <- string(message)
	})
	peer := rig.Must(new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String()))
	defer peer.Close()
	const maskedText100 = "\x81\xe4\x00\x00\x00\x00"
	want := strings.Repeat("0123456789", 10)
	rig.Must(peer.Write([]byte(request + maskedText100 + want)))
	if got := <-received; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoTextFollowsTheCloseFrame(t *testing.T) {
	server := serve(t, func(socket *websocket.Conn, conn *Conn) {
		defer conn.Close()
		_ = conn.WriteText([]byte("early"))
		underneath := conn.Conn
		conn.Conn = leftOpen{underneath}
		_, _, _ = socket.Read(t.Context()) // it answers the peer's close frame
		conn.Conn = underneath
		_ = conn.WriteText([]byte("late"))
	})
	peer := rig.Must(new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String()))
	defer peer.Close()
	const maskedClose = "\x88\x80\x00\x00\x00\x00"
	rig.Must(io.WriteString(peer, request+maskedClose))
	if _, frames, _ := strings.Cut(string(rig.Must(io.ReadAll(peer))), "\r\n\r\n"); frames != "\x81\x05early\x88\x00" {
		t.Errorf("the frames are %q", frames)
	}
}

// leftOpen stretches the moment between a close frame and the end of its connection.
type leftOpen struct{ net.Conn }

func (leftOpen) Close() error { return nil }
