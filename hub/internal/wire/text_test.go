package wire

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"flipside/internal/rig"
)

// A tap keeps what is read from a connection.
type tap struct {
	net.Conn
	read rig.Output
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.Conn.Read(p)
	rig.Must(t.read.Write(p[:n]))
	return n, err
}

func TestWriteTextSendsTheBytesThatTheLibraryDoes(t *testing.T) {
	var messages [][]byte
	for _, n := range []int{1, 125, 126, 800, 65535, 65536} {
		messages = append(messages, bytes.Repeat([]byte{'x'}, n))
	}
	sent := map[string]string{}
	for _, way := range []string{"tuned", "library"} {
		server := serve(t, func(socket *websocket.Conn, conn *Conn) {
			for _, message := range messages {
				if way == "tuned" {
					rig.Must(0, conn.WriteText(message))
				} else {
					rig.Must(0, socket.Write(context.Background(), websocket.MessageText, message))
				}
				_, _, _ = socket.Read(context.Background()) // the client asks for the next
			}
		})
		tapped := &tap{Conn: rig.Must(new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String()))}
		site := rig.NewSite(t, server.URL)
		site.HTTP.Transport.(*http.Transport).DialContext = func(context.Context, string, string) (net.Conn, error) { return tapped, nil }
		client, _ := site.Open("any")
		for _, want := range messages {
			if _, got, err := client.Read(t.Context()); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%s: got %d bytes and %v, want %d", way, len(got), err, len(want))
			}
			rig.Check(t, client.Write(t.Context(), websocket.MessageText, nil))
		}
		_, sent[way], _ = strings.Cut(tapped.read.String(), "\r\n\r\n")
	}
	if sent["tuned"] != sent["library"] {
		t.Errorf("%d bytes differ from the library's %d", len(sent["tuned"]), len(sent["library"]))
	}
}
