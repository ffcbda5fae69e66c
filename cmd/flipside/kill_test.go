package main

import (
	"context"
	"flag"
	"math/rand/v2"
	"strings"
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

var kills = flag.Int("kills", rig.Scale(4, 100), "how often the default node is killed")

// A life is what people were told between a node's start and its death.
type life struct {
	mu sync.Mutex
	// made holds the paths of all that was answered with 201.
	made []string
	// seen holds the states of each room.
	seen map[string][]sighting
}

// signUp makes players, decks and classes until the node dies.
func (l *life) signUp(node *rig.Node) {
	for {
		var token string
		for _, thing := range [][2]string{{"players", `{"name":"Ada"}`}, {"decks", `{"items":"dog\ncat"}`}, {"classes", `{}`}} {
			answer := node.Call("POST /api/v1/"+thing[0], token, thing[1])
			if answer.Status != 201 || !strings.HasSuffix(answer.Body, "}\n") {
				return
			}
			made := rig.Decode[protocol.Identity](answer.Body)
			if made.Token != "" {
				token = made.Token
			}
			l.mu.Lock()
			l.made = append(l.made, thing[0]+"/"+made.ID)
			l.mu.Unlock()
		}
		time.Sleep(rand.N(40 * time.Millisecond))
	}
}

// play plays game after game alone.
func (l *life) play(ctx context.Context, conn *client.Conn, flips *atomic.Int64) {
	defer conn.Close()
	var ref referee.Referee
	for s, err := range conn.States(ctx) {
		if err != nil || ref.Follow(s.State) != nil {
			return
		}
		l.mu.Lock()
		l.seen[s.Room.Code] = append(l.seen[s.Room.Code], sighting{at: time.Now(), State: s.State})
		l.mu.Unlock()
		time.Sleep(5 * time.Millisecond) // thinking
		if s.Room.Phase == room.Over {
			_ = conn.Rematch(ctx) // the node may have died
		} else if s.MyTurn() && conn.Flip(ctx, ref.Choose(), s.Room.Step) == nil {
			flips.Add(1)
		}
	}
}

func TestAKillLosesAtMostASecondOfFlipsAndNothingThatWasMade(t *testing.T) {
	node := rig.StartNode(t, "--no-rate-limits")
	players := map[string]protocol.Identity{}
	for range 4 {
		player := node.Player("Solo")
		players[node.Room(player, `{"seats":1,"rows":2,"cols":3}`)] = player
	}
	var flips atomic.Int64
	var made []string
	var worst time.Duration
	for round := range *kills {
		l := &life{seen: map[string][]sighting{}}
		ctx, cancel := context.WithCancel(t.Context())
		var people sync.WaitGroup
		for code, player := range players {
			conn := rig.Must((&client.Client{Server: node.URL, Token: player.Token}).Join(ctx, code))
			people.Go(func() { l.play(ctx, conn, &flips) })
		}
		lasting := 20*time.Millisecond + rand.N(300*time.Millisecond)
		if round%4 == 0 { // with no sign-up to hurry a save
			lasting += 1100*time.Millisecond + rand.N(500*time.Millisecond)
		} else {
			people.Go(func() { l.signUp(node) })
			people.Go(func() { l.signUp(node) })
		}
		rig.Eventually(t, "there is something to lose", func() bool {
			l.mu.Lock()
			defer l.mu.Unlock()
			return flips.Load() >= int64(10*(round+1)) && (round%4 == 0 || len(l.made) >= 2)
		})
		time.Sleep(lasting)
		killed := time.Now()
		node.Kill()
		cancel()
		people.Wait()
		node.Start()
		node.AwaitReady()

		for _, path := range l.made {
			if !has(node, path) {
				t.Errorf("kill %d lost %s", round, path)
			}
		}
		made = append(made, l.made...)
		for code, seen := range l.seen {
			now := rig.Get[room.View](node.Site, "rooms/"+code)
			for _, s := range seen {
				if s.Room.Step > now.Step {
					worst = max(worst, killed.Sub(s.at))
				} else if s.Room.Step == now.Step && s.Room.Game == now.Game && rig.JSON(s.Room.Grid) != rig.JSON(now.Grid) {
					t.Errorf("after kill %d the room is %s, and at that step it was %s", round, rig.JSON(now), rig.JSON(s.Room))
				}
			}
		}
	}
	for _, path := range made {
		if !has(node, path) {
			t.Errorf("a later kill lost %s", path)
		}
	}
	for code, player := range players {
		v := rig.Get[room.View](node.Site, "rooms/"+code)
		games := v.Round - 1
		if v.Phase == room.Over {
			games++
		}
		rig.Eventually(t, "every game counts once", func() bool { return rig.Get[protocol.Profile](node.Site, "players/"+player.ID).Games == games })
		for _, played := range rig.Get[protocol.Profile](node.Site, "players/"+player.ID).Recent {
			if !has(node, "games/"+played.Game) {
				t.Errorf("game %s has no review", played.Game)
			}
		}
	}
	t.Logf("%d kills, %d flips, %d things made; the oldest flip that was lost had been seen %v before its kill", *kills, flips.Load(), len(made), worst)
	if worst > time.Second {
		t.Error("that is over a second")
	}
}
