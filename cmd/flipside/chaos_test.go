//go:build unix

package main

import (
	"flag"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"flipside/internal/rig"
	"flipside/room"
)

var (
	faults = flag.Int("faults", rig.Scale(6, 100), "how many faults the chaos test makes")
	seed   = flag.Uint64("seed", 1, "chooses the chaos test's faults")
)

func TestChaosLosesNoFlipAndCountsNoneTwice(t *testing.T) {
	t.Parallel()
	redis := rig.StartServer(t, "redis-server", rig.Root("deploy", "redis.conf"))
	bucket := rig.StartS3(t)
	var nodes []*rig.Node
	var links []*rig.Proxy
	for i := range 3 {
		links = append(links, rig.StartProxy(t, redis.Addr))
		nodes = append(nodes, rig.StartNodeAt(t, rig.Binary(t), "127.0.0.1:"+rig.FreePort(), bucket.Env(bucket.Addr),
			"--no-rate-limits", "--redis", "redis://"+links[i].Addr, "--files", "s3://cards/chaos"))
	}
	tr := newTroupe(t, nodes, rig.Scale(10, 50), func(i int) room.Options {
		if i%5 == 0 {
			return room.Options{TurnSeconds: new(2), Public: true}
		}
		return room.Options{}
	})
	stopReading, before := tr.read(), tr.flips.Load()
	made := makeTrouble(rand.New(rand.NewPCG(*seed, 0)), redis, bucket, nodes, links)
	during := tr.flips.Load() - before
	reads := stopReading()
	tr.finish()

	tr.checkTotals()
	rig.Eventually(t, "every game has left Redis", func() bool { return len(redis.Keys("*:game:*")) == 0 })
	games := 0
	for _, s := range tr.rooms {
		s.mu.Lock()
		if !linearizable(s.history(s.checkGames(t, tr.site), reads[s])) {
			t.Errorf("room %s: its history is not linearizable", s.code)
		}
		s.checkNothingSeenIsLost(t)
		games += len(s.ends)
		s.mu.Unlock()
	}
	if filed := len(bucket.Names()); filed != games {
		t.Errorf("%d games were played, and the bucket has %d", games, filed)
	}
	if t.Logf("seed %d: %v; %d flips meanwhile, %d games in all", *seed, made, during, games); during < int64(len(tr.rooms)**faults/5) {
		t.Error("too little was played for the faults to mean anything")
	}
}

// makeTrouble makes the faults, two at a time, and returns how many of each. Its sleeps are how long they last.
func makeTrouble(rng *rand.Rand, redis *rig.Redis, bucket *rig.S3, nodes []*rig.Node, links []*rig.Proxy) map[string]int {
	// A node can't start without Redis, and a process takes one fault at a time.
	var redisUp sync.RWMutex
	var busy [3]sync.Mutex
	var bucketBusy sync.Mutex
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
		{"files frozen or killed", func(i int, lasting time.Duration) {
			bucketBusy.Lock()
			defer bucketBusy.Unlock()
			bucket.Signal(syscall.SIGSTOP)
			time.Sleep(lasting)
			bucket.Signal(syscall.SIGCONT)
			if i == 0 {
				bucket.Kill()
				bucket.Start()
			}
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
	first := rng.Perm(len(kinds)) // so that even the shortest run has a brief one of each kind
	for n := range *faults {
		kind, i := kinds[rng.IntN(2*len(kinds)-1)/2], rng.IntN(len(nodes))
		lasting := time.Duration(100+rng.IntN(700)) * time.Millisecond
		if n < len(first) {
			kind = kinds[first[n]]
		} else if rng.IntN(8) == 0 {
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
			case <-time.After(750 * time.Millisecond / time.Duration(len(tr.rooms))):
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
