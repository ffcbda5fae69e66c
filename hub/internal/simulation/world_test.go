package simulation

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"flipside/internal/rig"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the simulation's first seed")
	seeds     = flag.Uint64("seeds", rig.Scale[uint64](2, 60), "how many seeds it tries")
	length    = flag.Duration("length", rig.Scale(10*time.Minute, time.Hour), "how long each runs, in virtual time")
)

// The people are so many teachers, pupils and others.
const teachers, pupils, others = 2, 10, 8

func TestSimulation(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // the heap is small
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			began := time.Now()
			var w *world
			inBubble(t, func(t *testing.T, s *servers) { w = simulate(t, s, seed) })
			t.Logf("%.0f times real time: %v", length.Seconds()/time.Since(began).Seconds(), w.counts)
		})
	}
}

// A world is one seed's run: the servers, the people, and what is known of all that they have done.
type world struct {
	*servers
	seed  uint64
	began time.Time
	// ctx ends when the time is up, or a promise is broken.
	ctx  context.Context
	stop context.CancelFunc
	// delicate tells of a request that writes in several places.
	delicate chan struct{}

	// mu guards the rest, and is never held across a wait.
	mu     sync.Mutex
	events []string
	// counts has how often each thing was done, and each promise was checked.
	counts map[string]int
	// troubles counts the faults under way, and calmSince is when the last ended.
	troubles  int
	calmSince time.Time
	// links are the rooms, classes and decks that people have told each other of.
	links struct{ rooms, classes, decks []string }
	facts
}

func simulate(t *testing.T, s *servers, seed uint64) *world {
	w := &world{servers: s, seed: seed, began: time.Now(), calmSince: time.Now(), delicate: make(chan struct{}), counts: map[string]int{}, facts: newFacts()}
	w.ctx, w.stop = context.WithTimeout(t.Context(), *length)
	defer w.stop()
	var all sync.WaitGroup
	faults := w.dice(0)
	for range 3 {
		w.startNode(faults)
	}
	all.Go(func() { w.makeTrouble(faults) })
	all.Go(w.watchClasses)
	for i := range teachers + pupils + others {
		all.Go(newPerson(w, i).live)
	}
	all.Wait()
	if !t.Failed() {
		time.Sleep(settled)
		for _, n := range w.running() { // or a game could end between two readings
			n.kill()
		}
		synctest.Wait()
		w.checkAtRest()
	}
	return w
}

// note adds an event.
func (w *world) note(who, format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.events = append(w.events, fmt.Sprintf("%9.3f %s: ", time.Since(w.began).Seconds(), who)+fmt.Sprintf(format, args...))
}

// check counts a check of a promise. If that doesn't hold, it ends the run and prints what led there.
func (w *world) check(p promise, holds bool, format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.counts[p.name]++
	if holds || w.t.Failed() {
		return
	}
	w.stop()
	w.t.Errorf("seed %d breaks a promise at %.3f s. %s\n%s\n\n%s", w.seed, time.Since(w.began).Seconds(), p.says,
		fmt.Sprintf(format, args...), strings.Join(w.story(args), "\n"))
}

// story returns the latest events that name each of the ids, codes and names among args, and the faults since the first of those.
func (w *world) story(args []any) (story []string) {
	const each = 40
	told := map[int]bool{}
	for _, arg := range args {
		text, _ := arg.(string)
		for i, found := len(w.events)-1, 0; i >= 0 && found < each && len(text) >= 6; i-- {
			if strings.Contains(w.events[i], text) {
				told[i] = true
				found++
			}
		}
	}
	for i, event := range w.events {
		if told[i] || len(story) > 0 && strings.Contains(event, " fault: ") {
			story = append(story, event)
		}
	}
	return story
}

// locked runs a function under mu.
func (w *world) locked(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
}

// sleep reports whether the run goes on afterwards.
func (w *world) sleep(d time.Duration) bool {
	select {
	case <-w.ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Dice are one actor's choices.
type dice struct{ *rand.Rand }

func (w *world) dice(actor int) dice { return dice{rand.New(rand.NewPCG(w.seed, uint64(actor)))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) between(least, most time.Duration) time.Duration {
	return (least + time.Duration(d.Int64N(int64(most-least)))).Truncate(100 * time.Microsecond)
}

func pick[T any](d dice, among ...T) (picked T) {
	if len(among) == 0 {
		return picked
	}
	return among[d.IntN(len(among))]
}

// A choice is something to do, and how likely it is beside the others.
type choice struct {
	weight int
	do     func()
}

func (d dice) choose(choices ...choice) {
	total := 0
	for _, c := range choices {
		total += c.weight
	}
	at := d.IntN(total)
	for _, c := range choices {
		at -= c.weight
		if at < 0 {
			c.do()
			return
		}
	}
}

// share tells everybody of a link. Only the latest few are remembered, so that people meet.
func (w *world) share(links *[]string, link string, most int) {
	w.locked(func() { *links = append((*links)[max(0, len(*links)-most+1):], link) })
}

// heardOf returns one of some links, or "".
func (w *world) heardOf(d dice, links *[]string) (link string) {
	w.locked(func() { link = pick(d, *links...) })
	return link
}
