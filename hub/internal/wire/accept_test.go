package wire

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"flipside/internal/rig"
)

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
	const request = "GET / HTTP/1.1\r\nHost: any\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	const maskedText100 = "\x81\xe4\x00\x00\x00\x00"
	want := strings.Repeat("0123456789", 10)
	rig.Must(peer.Write([]byte(request + maskedText100 + want)))
	if got := <-received; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
