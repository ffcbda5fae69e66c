package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/internal/rig"
	"flipside/room"
)

// A troupe keeps rooms playing, game after game, through the Go client. Each new connection goes to any of the nodes.
type troupe struct {
	t      *testing.T
	site   *rig.Site
	rooms  []*stage
	flips  atomic.Int64
	ending atomic.Bool

	ctx     context.Context
	playing sync.WaitGroup
}

// A stage is one room of two players and a spectator, and all that they were told.
type stage struct {
	code    string
	players [2]protocol.Identity
	conns   [3]*client.Conn
	// done is closed when the last game is over.
	done chan struct{}

	mu      sync.Mutex
	seen    []sighting
	flipped []flipping
	// ends holds each game's last view.
	ends []room.View
}

type sighting struct {
	socket int
	at     time.Time
	protocol.State
}

type flipping struct {
	step         int
	sent, answer time.Time
}

func newTroupe(t *testing.T, nodes []*rig.Node, rooms int, options func(i int) room.Options) *troupe {
	ctx, cancel := context.WithCancel(context.Background())
	tr := &troupe{t: t, site: rig.NewSite(t, "http://any.node"), ctx: ctx}
	t.Cleanup(func() { cancel(); tr.playing.Wait() })
	tr.site.HTTP.Transport.(*http.Transport).DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, nodes[rand.IntN(len(nodes))].Addr)
	}
	tr.site.HTTP.Transport.(*http.Transport).DisableKeepAlives = true
	for i := range rooms {
		o := options(i)
		if !rig.Long {
			o.Rows, o.Cols = new(2), new(4)
		}
		s := &stage{players: [2]protocol.Identity{tr.site.Player("Ada"), tr.site.Player("Bo")}, done: make(chan struct{})}
		s.code, tr.rooms = tr.site.Room(s.players[0], rig.JSON(o)), append(tr.rooms, s)
		for socket, token := range []string{s.players[0].Token, s.players[1].Token, ""} {
			c := &client.Client{Server: tr.site.URL, HTTP: tr.site.HTTP, Token: token}
			connect := map[bool]func(context.Context, string) (*client.Conn, error){true: c.Watch, false: c.Join}[token == ""]
			s.conns[socket] = rig.Must(connect(ctx, s.code))
			tr.playing.Go(func() {
				defer s.conns[socket].Close()
				if err := tr.attend(s, socket); ctx.Err() == nil {
					t.Errorf("room %s, socket %d: %v", s.code, socket, err)
				}
			})
		}
	}
	return tr
}

func (tr *troupe) attend(s *stage, socket int) error {
	var ref referee.Referee
	conn, finish := s.conns[socket], sync.OnceFunc(func() { close(s.done) })
	for state, err := range conn.States(tr.ctx) {
		if err == nil {
			err = ref.Follow(state.State)
		}
		if err != nil {
			return err
		}
		over := state.Room.Phase == room.Over
		s.mu.Lock()
		s.seen = append(s.seen, sighting{socket, time.Now(), state.State})
		if socket == 0 && over && (len(s.ends) == 0 || s.ends[len(s.ends)-1].Game != state.Room.Game) {
			s.ends = append(s.ends, state.Room)
		}
		s.mu.Unlock()
		switch latest := conn.Latest(); {
		case latest.Seq != state.Seq || latest.Now != state.Now || socket == 2:
		case over && socket == 0 && tr.ending.Load() && !state.Room.Players[0].Rematch: // seat 0 alone decides
			finish()
		case over:
			err = conn.Rematch(tr.ctx)
		case state.MyTurn():
			time.Sleep(rand.N(200 * time.Millisecond)) // thinking
			sent := time.Now()
			if err = conn.Flip(tr.ctx, ref.Choose(), state.Room.Step); err == nil {
				tr.flips.Add(1)
				s.mu.Lock()
				s.flipped = append(s.flipped, flipping{state.Room.Step, sent, time.Now()})
				s.mu.Unlock()
			}
		}
		if _, refused := errors.AsType[*protocol.Error](err); err != nil && !refused {
			return err
		}
	}
	return nil
}

// advance waits until every room has taken some more steps.
func (tr *troupe) advance() {
	const steps = 4
	tr.t.Helper()
	from := map[*stage]int{}
	for _, s := range tr.rooms {
		from[s] = s.conns[2].Latest().Room.Step
	}
	for _, s := range tr.rooms {
		rig.Eventually(tr.t, "room "+s.code+" plays on", func() bool { return s.conns[2].Latest().Room.Step >= from[s]+steps })
	}
}

// finish has every game played out, and waits until everybody in each room agrees with Redis on how it stands.
func (tr *troupe) finish() {
	tr.t.Helper()
	tr.ending.Store(true)
	for _, s := range tr.rooms {
		select {
		case <-s.done:
		case <-time.After(2 * rig.Patience):
			tr.t.Fatalf("a game never ends: %s", rig.JSON([]any{s.conns[0].Latest(), s.conns[1].Latest(), tr.site.Call("GET /api/v1/rooms/"+s.code, "", "").Body}))
		}
		rig.Eventually(tr.t, fmt.Sprintf("everybody in %s agrees", s.code), func() bool {
			stored := tr.site.Call("GET /api/v1/rooms/"+s.code, "", "").Body
			for _, conn := range s.conns {
				if rig.JSON(conn.Latest().Room)+"\n" != stored {
					return false
				}
			}
			return true
		})
	}
}
