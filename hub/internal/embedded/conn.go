package embedded

import (
	"bufio"
	"context"
	"net"
	"strconv"
	"strings"
	"sync"

	"github.com/alicebob/miniredis/v2/server"
)

// Dial returns a connection that speaks Redis's protocol, through memory. It is for subscriptions: for a command, Do costs less.
func (s *Server) Dial() (net.Conn, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, net.ErrClosed
	}
	near, far := net.Pipe()
	replies := &outbox{wake: make(chan struct{}, 1)}
	ctx, hangUp := context.WithCancel(s.closing)
	context.AfterFunc(ctx, func() { _ = far.Close() }) // a pipe's never fails
	s.running.Go(func() { replies.deliver(ctx, far) })
	s.running.Go(func() {
		defer hangUp()
		s.serve(bufio.NewReader(far), server.NewPeer(bufio.NewWriter(replies)))
	})
	return near, nil
}

// serve runs a connection's commands until it closes.
func (s *Server) serve(requests *bufio.Reader, peer *server.Peer) {
	defer s.answer(peer, "UNSUBSCRIBE")
	for {
		request, err := server.ParseReply(requests) // a request has the form of a reply
		words, _ := request.([]any)
		if err != nil || len(words) == 0 {
			return
		}
		command := make([]string, len(words))
		for i, word := range words {
			command[i], _ = word.(string)
		}
		s.answer(peer, command...)
		if requests.Buffered() == 0 {
			peer.Flush()
		}
	}
}

func (s *Server) answer(peer *server.Peer, command ...string) {
	switch strings.ToUpper(command[0]) {
	case "HELLO", "PING", "SUBSCRIBE", "UNSUBSCRIBE": // these are about the connection
		s.mu.Lock()
		defer s.mu.Unlock()
		s.commands.Dispatch(peer, command)
	default:
		reply, err := s.Do(command...)
		if err != nil {
			peer.WriteError(err.Error())
			return
		}
		peer.Block(func(w *server.Writer) { writeReply(w, reply) })
	}
}

func writeReply(w *server.Writer, reply any) {
	switch reply := reply.(type) {
	case string:
		w.WriteBulk(reply)
	case int64:
		w.WriteRaw(":" + strconv.FormatInt(reply, 10) + "\r\n")
	case []any:
		w.WriteLen(len(reply))
		for _, item := range reply {
			writeReply(w, item)
		}
	default:
		w.WriteNull()
	}
}

// An outbox holds replies until the client reads them. A pipe has no buffer, and a client reads nothing until it has
// written its whole pipeline, which bounds what can gather here.
type outbox struct {
	mu      sync.Mutex
	waiting []byte
	wake    chan struct{}
}

func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = append(o.waiting, p...)
	select {
	case o.wake <- struct{}{}:
	default:
	}
	return len(p), nil
}

func (o *outbox) deliver(ctx context.Context, to net.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-o.wake:
		}
		o.mu.Lock()
		taken := o.waiting
		o.waiting = nil
		o.mu.Unlock()
		if len(taken) > 0 {
			_, _ = to.Write(taken) // if the client has gone, serve finds that
		}
	}
}
