package embedded

import (
	"bufio"
	"context"
	"net"
	"sync"

	"github.com/alicebob/miniredis/v2/server"
)

// Dial returns a connection that speaks Redis's protocol, through memory.
func (s *Server) Dial() (net.Conn, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Err() != nil {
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
	defer s.run(peer, "UNSUBSCRIBE")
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
		s.run(peer, command...)
		if requests.Buffered() == 0 {
			peer.Flush()
		}
	}
}

func (s *Server) run(peer *server.Peer, command ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands.Dispatch(peer, command)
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
