package main

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// A crowd is players who are about to ask for a match at the same moment, over two nodes that are 3 ms from Redis.
type crowd struct {
	nodes   [2]*rig.Node
	link    *rig.Proxy
	players []protocol.Identity
}

func newCrowd(t testing.TB, size int) *crowd {
	c := &crowd{link: rig.StartProxy(t, rig.StartRedis(t).Addr)}
	for i := range c.nodes {
		c.nodes[i] = rig.StartNode(t, "--redis", "redis://"+c.link.Addr, "--no-rate-limits")
	}
	for range size {
		c.players = append(c.players, c.nodes[0].Player("Caller"))
	}
	c.link.Delay.Store(int64(1500 * time.Microsecond))
	return c
}

// startCrowd is newCrowd for a test, with 300 in the long run. So many get the machine to themselves: a node turns away
// whom it can't serve in two seconds, and other tests would use those up.
func startCrowd(t *testing.T, short int) *crowd {
	if !rig.Long {
		t.Parallel()
	}
	return newCrowd(t, rig.Scale(short, 300))
}

// burst returns once everybody is playing, with one partner.
func (c *crowd) burst(t testing.TB, search string) {
	var mu sync.Mutex
	var calling sync.WaitGroup
	socks, refusals := map[string][]*rig.Sock{}, map[string]int{}
	for i, player := range c.players {
		calling.Go(func() {
			node := c.nodes[i%2]
			answer := node.Call("POST /api/v1/match", player.Token, search)
			var sock *rig.Sock
			if answer.Status == 200 {
				sock = node.Join(rig.Decode[protocol.Assignment](answer.Body).Code, player)
			}
			mu.Lock()
			defer mu.Unlock()
			if sock == nil {
				refusals[answer.Body]++
			} else {
				socks[sock.Room.Code] = append(socks[sock.Room.Code], sock)
			}
		})
	}
	calling.Wait()
	if len(socks) != len(c.players)/2 || len(refusals) > 0 || t.Failed() {
		t.Fatalf("%d callers are in %d rooms; refused: %v", len(c.players), len(socks), refusals)
	}
	for _, pair := range socks {
		pair[0].Phase(room.Playing)
		pair[1].Phase(room.Playing)
	}
}

// The crowd is too many to be served one at a time, and few enough that the machine's speed doesn't matter.
// The benchmark has the large one.
func TestABurstOfStrangersOrPupilsAllPlayWithNoError(t *testing.T) {
	c := startCrowd(t, 60)
	c.link.Delay.Store(int64(450*time.Millisecond) / int64(len(c.players))) // so one at a time takes as long for any size
	c.burst(t, `{}`)
	c.burst(t, fmt.Sprintf(`{"class":%q}`, rig.Ask[protocol.Class](c.nodes[0].Site, "POST /api/v1/classes", c.players[0].Token, `{}`).ID))
}

// BenchmarkMatchBurst times 2,000 callers until all are playing. Run it with -benchtime 1x.
func BenchmarkMatchBurst(b *testing.B) {
	c := newCrowd(b, 2000)
	for b.Loop() {
		c.burst(b, `{}`)
	}
}
