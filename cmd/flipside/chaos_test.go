//go:build unix

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"flipside/game"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

var (
	faults = flag.Int("faults", 40, "how many faults the chaos test makes")
	seed   = flag.Uint64("seed", 1, "chooses the chaos test's faults")
)

func TestChaosLosesNoFlipAndCountsNoneTwice(t *testing.T) {
	redis := rig.StartServer(t, "redis-server", rig.Root("deploy", "redis.conf"))
	var nodes []*rig.Node
	var links []*rig.Proxy
	for i := range 3 {
		links = append(links, rig.StartProxy(t, redis.Addr))
		nodes = append(nodes, rig.StartNode(t, "--no-rate-limits", "--redis", "redis://"+links[i].Addr))
	}
	tr := newTroupe(t, nodes, 50, func(i int) room.Options {
		if i%5 == 0 {
			return room.Options{TurnSeconds: new(2), Public: true}
		}
		return room.Options{}
	})
	stopReading := tr.read()
	made := makeTrouble(rand.New(rand.NewPCG(*seed, 0)), redis, nodes, links)
	during := tr.flips.Load()
	reads := stopReading()
	tr.finish()

	games := 0
	for _, s := range tr.rooms {
		s.mu.Lock()
		s.checkLinearizable(t, reads[s])
		s.checkNothingSeenIsLost(t)
		s.checkGames(t, tr.site)
		games += len(s.ends)
		s.mu.Unlock()
	}
	if t.Logf("seed %d: %v; %d flips meanwhile, %d games in all", *seed, made, during, games); during < int64(10**faults) {
		t.Error("too little was played for the faults to mean anything")
	}
}

// makeTrouble makes the faults, two at a time, and returns how many of each. Its sleeps are how long they last.
func makeTrouble(rng *rand.Rand, redis *rig.Redis, nodes []*rig.Node, links []*rig.Proxy) map[string]int {
	// A node can't start without Redis, and a process takes one fault at a time.
	var redisUp sync.RWMutex
	var busy [3]sync.Mutex
	kinds := []struct {
		name string
		make func(i int, lasting time.Duration)
	}{
		{"SIGKILL", func(i int, lasting time.Duration) {
			nodes[i].Kill()
			time.Sleep(lasting / 4)
			redisUp.RLock()
			defer redisUp.RUnlock()
			nodes[i].Start()
			nodes[i].AwaitReady()
		}},
		{"SIGSTOP", func(i int, lasting time.Duration) {
			nodes[i].Signal(syscall.SIGSTOP)
			time.Sleep(lasting)
			nodes[i].Signal(syscall.SIGCONT)
		}},
		{"cut", func(i int, lasting time.Duration) { // with commits, or their answers, on the way
			links[i].Delay.Store(int64(40 * time.Millisecond))
			time.Sleep(lasting / 4)
			links[i].Cut()
			links[i].Delay.Store(0)
		}},
		{"delay", func(i int, lasting time.Duration) {
			links[i].Delay.Store(int64(lasting / 2))
			time.Sleep(lasting)
			links[i].Delay.Store(0)
		}},
		{"Redis killed", func(_ int, lasting time.Duration) {
			redisUp.Lock()
			defer redisUp.Unlock()
			redis.Kill()
			time.Sleep(lasting / 8)
			redis.Start()
			for !redis.Says("PONG", "PING") {
				time.Sleep(10 * time.Millisecond)
			}
		}},
	}
	made, slots := map[string]int{}, make(chan struct{}, 2)
	var making sync.WaitGroup
	for range *faults {
		kind, i := kinds[rng.IntN(2*len(kinds)-1)/2], rng.IntN(len(nodes))
		lasting := time.Duration(100+rng.IntN(700)) * time.Millisecond
		if rng.IntN(8) == 0 {
			lasting *= 10 // past every timeout, and some past a node's lease
		}
		made[kind.name]++
		slots <- struct{}{}
		making.Go(func() {
			defer func() { <-slots }()
			busy[i].Lock()
			defer busy[i].Unlock()
			kind.make(i, lasting)
			time.Sleep(300 * time.Millisecond)
		})
	}
	making.Wait()
	return made
}

// An op is one entry of a room's history.
type op struct {
	// kind is "flip" (accepted at step), "read" (the API said step) or "told" (a socket was sent step).
	kind string
	step int
}

// read keeps reading rooms through any node, and returns the way to stop and have the reads.
func (tr *troupe) read() func() map[*stage][]porcupine.Operation {
	var mu sync.Mutex
	var reading sync.WaitGroup
	reads, stop := map[*stage][]porcupine.Operation{}, make(chan struct{})
	reading.Go(func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(15 * time.Millisecond):
			}
			s := tr.rooms[rand.IntN(len(tr.rooms))]
			reading.Go(func() {
				called, answer := time.Now(), tr.site.Call("GET /api/v1/rooms/"+s.code, "", "")
				if answer.Status == 200 {
					step := rig.Decode[room.View](answer.Body).Step
					mu.Lock()
					defer mu.Unlock()
					reads[s] = append(reads[s], porcupine.Operation{Input: op{"read", step}, Call: called.UnixNano(), Return: time.Now().UnixNano()})
				}
			})
		}
	})
	return func() map[*stage][]porcupine.Operation {
		close(stop)
		reading.Wait()
		return reads
	}
}

// checkLinearizable holds the room to a counter of steps, which a flip compares and swaps. With a clock, timeouts
// take steps that nobody asked for.
func (s *stage) checkLinearizable(t *testing.T, history []porcupine.Operation) {
	for _, f := range s.flipped {
		history = append(history, porcupine.Operation{Input: op{"flip", f.step}, Call: f.sent.UnixNano(), Return: f.answer.UnixNano()})
	}
	for _, seen := range s.seen {
		history = append(history, porcupine.Operation{Input: op{"told", seen.Room.Step}, Call: seen.at.UnixNano(), Return: seen.at.UnixNano() + 1})
	}
	model := porcupine.Model{
		Init: func() any { return 0 },
		Step: func(state, input, _ any) (bool, any) {
			step, o := state.(int), input.(op)
			if s.clocked {
				step = max(step, o.step)
			}
			switch o.kind {
			case "flip": // on a clock, one that was resent may have lost to a timeout
				return step == o.step || s.clocked, max(step, o.step+1)
			case "read":
				return step == o.step, step
			}
			return step >= o.step, step
		},
	}
	if result := porcupine.CheckOperationsTimeout(model, history, 2*rig.Patience); result != porcupine.Ok {
		t.Errorf("room %s: its history of %d operations is not linearizable: %s", s.code, len(history), result)
	}
}

func (s *stage) checkNothingSeenIsLost(t *testing.T) {
	views, last := map[int]string{}, [3]int{}
	for _, seen := range s.seen {
		view := rig.JSON(seen.Room)
		if other, ok := views[seen.Seq]; ok && other != view || seen.Seq < last[seen.socket] {
			t.Errorf("room %s: what was seen is lost: seq %d came after %d, as\n%s\nand was\n%s", s.code, seen.Seq, last[seen.socket], view, other)
			return
		}
		views[seen.Seq], last[seen.socket] = view, seen.Seq
	}
}

// checkGames holds each game's record to what was seen of it, and each player's totals to the records.
func (s *stage) checkGames(t *testing.T, site *rig.Site) {
	var steps []int // the card flipped at each step of the room, or game.TimedOut
	var want [2]protocol.Profile
	for _, end := range s.ends {
		review, turns := rig.Get[protocol.Review](site, "games/"+end.Game), [2]int{}
		for _, turn := range review.History {
			if steps = append(steps, turn.Cards...); turn.Verdict == game.Unfinished {
				steps = append(steps, game.TimedOut)
			}
			turns[turn.Seat]++
		}
		if len(steps) != end.Step || turns != [2]int{end.Players[0].Turns, end.Players[1].Turns} {
			t.Errorf("room %s: a record of %d steps and %v turns ends in %s", s.code, len(steps), turns, rig.JSON(end))
			return
		}
		for seat, p := range review.Players {
			w := &want[seat]
			w.Games, w.Pairs, w.Turns = w.Games+1, w.Pairs+p.Pairs, w.Turns+p.Turns
			if len(review.Winners) == 2 {
				w.Draws++
			} else if review.Winners[0] == seat {
				w.Wins++
			}
		}
	}
	for _, seen := range s.seen {
		if cards := seen.Event.Cards; len(cards) > 0 && steps[seen.Room.Step-1] != cards[len(cards)-1] {
			t.Errorf("room %s: step %d was seen as %v, and recorded as %d", s.code, seen.Room.Step, cards, steps[seen.Room.Step-1])
		}
	}
	for seat, w := range want {
		var got protocol.Profile
		rig.Eventually(t, "every game is counted", func() bool {
			got = rig.Get[protocol.Profile](site, "players/"+s.players[seat].ID)
			return got.Games >= w.Games
		})
		if got, want := fmt.Sprint(got.Games, got.Wins, got.Draws, got.Pairs, got.Turns), fmt.Sprint(w.Games, w.Wins, w.Draws, w.Pairs, w.Turns); got != want {
			t.Errorf("room %s, seat %d: the totals are %s, and the games add up to %s", s.code, seat, got, want)
		}
	}
}
