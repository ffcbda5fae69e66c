package live

import (
	"bytes"
	"runtime"
)

// galleryQueue is how many frames a room's spectators may be behind together. Then they skip to the newest state.
const galleryQueue = 64

// A gallery is a room's spectators on this node. They are written to by a goroutine that lives only while there is
// something to send, so that no player waits for a crowd. The room's mu guards it.
type gallery struct {
	members []*Member
	queue   []post
	serving bool
	// round is the serving goroutine's own copy of members.
	round []*Member
}

func (g *gallery) add(m *Member) {
	g.members = append(g.members, m)
	m.place = len(g.members)
}

func (g *gallery) remove(m *Member) {
	if m.place == 0 {
		return
	}
	n := len(g.members) - 1
	last := g.members[n]
	g.members[m.place-1], last.place = last, m.place
	g.members[n], g.members, m.place = nil, g.members[:n], 0
}

func (g *gallery) full() bool { return len(g.queue) >= galleryQueue }

// toGallery queues a frame for the room's spectators. It runs under mu.
func (r *liveRoom) toGallery(p post) {
	g := &r.gallery
	if len(g.members) == 0 || g.full() {
		return
	}
	p.frame = bytes.Clone(p.frame)
	g.queue = append(g.queue, p)
	if !g.serving {
		g.serving = true
		go r.serveGallery()
	}
}

func (r *liveRoom) serveGallery() {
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
		g.queue, g.round = nil, append(g.round[:0], g.members...)
		r.mu.Unlock()

		for i, m := range g.round {
			for _, p := range posts {
				m.deliver(p)
			}
			if i%256 == 255 {
				runtime.Gosched() // on one core, a flip in another room shouldn't wait for the whole crowd
			}
		}
	}
}
