package hub

import "runtime"

// galleryQueue is how many frames a room's spectators may be behind together. Then they skip to the newest state.
const galleryQueue = 64

// A gallery is a room's spectators on this node. They are written to by a goroutine that lives only while there is
// something to send, so that no player waits for a crowd. The replica's mu guards it.
type gallery struct {
	sockets []*socket
	queue   []post
	serving bool
	// round is the serving goroutine's own copy of sockets.
	round []*socket
}

func (g *gallery) add(s *socket) {
	g.sockets = append(g.sockets, s)
	s.place = len(g.sockets)
}

func (g *gallery) remove(s *socket) {
	if s.place == 0 {
		return
	}
	n := len(g.sockets) - 1
	last := g.sockets[n]
	g.sockets[s.place-1], last.place = last, s.place
	g.sockets[n], g.sockets, s.place = nil, g.sockets[:n], 0
}

func (r *replica) serveGallery() {
	g := &r.gallery
	for {
		r.mu.Lock()
		posts := g.queue
		if len(posts) == 0 {
			clear(g.round)
			g.serving = false
			r.mu.Unlock()
			return
		}
		g.queue, g.round = nil, append(g.round[:0], g.sockets...)
		r.mu.Unlock()

		for i, s := range g.round {
			for _, p := range posts {
				s.deliver(p)
			}
			if i%256 == 255 {
				runtime.Gosched() // on one core, a flip in another room shouldn't wait for the whole crowd
			}
		}
	}
}
