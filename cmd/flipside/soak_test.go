package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"flipside/client"
	"flipside/game/bot"
	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/internal/rig"
	"flipside/room"
)

var soak = flag.Duration("soak", rig.Scale(2*time.Second, time.Minute), "how long players come and go in the soak test")

// vitals are what a node has in use, after a collection.
type vitals struct{ Goroutines, Sockets, Rooms, HeapKB int }

func measure(operator *rig.Site) vitals {
	for range 2 { // the second empties the pools
		operator.Call("GET /debug/pprof/heap?gc=1", "", "")
	}
	metrics := operator.Call("GET /metrics", "", "").Body
	value := func(name string) int {
		return int(rig.Must(strconv.ParseFloat(regexp.MustCompile(`\n` + name + ` (\S+)`).FindStringSubmatch(metrics)[1], 64)))
	}
	return vitals{value("go_goroutines"), value("flipside_sockets"), value("flipside_rooms"), value("go_gc_heap_live_bytes") >> 10}
}

func TestASoakLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	var nodes []*rig.Node
	var operators []*rig.Site
	var before []vitals
	for i := range 2 {
		metrics := "127.0.0.1:" + rig.FreePort()
		nodes = append(nodes, rig.StartNode(t, "--redis", redis.URL, "--no-rate-limits", "--metrics-listen", metrics))
		nodes[i].HTTP.CloseIdleConnections()
		operators = append(operators, rig.NewSite(t, "http://"+metrics))
		before = append(before, measure(operators[i]))
	}
	listChannels := func() []string {
		return slices.Sorted(slices.Values(redis.Texts("PUBSUB", "CHANNELS")))
	}
	channels := listChannels()
	// Each visitor is a new pupil, and a class holds 2,000.
	teacher, classes := nodes[0].Player("Teacher"), make([]string, 1+int(soak.Minutes()*2))
	for i := range classes {
		classes[i] = rig.Ask[protocol.Class](nodes[0].Site, "POST /api/v1/classes", teacher.Token, `{"rows":2,"cols":3}`).ID
	}

	ctx, cancel := context.WithTimeout(t.Context(), *soak)
	defer cancel()
	var visitors sync.WaitGroup
	var visits, flips atomic.Int64
	for range rig.Scale(20, 60) {
		visitors.Go(func() {
			for ctx.Err() == nil {
				node := nodes[rand.IntN(2)]
				if err := visit(ctx, &client.Client{Server: node.URL, HTTP: node.HTTP}, classes[rand.IntN(len(classes))], &flips); err != nil && ctx.Err() == nil {
					t.Error(err)
					return
				}
				visits.Add(1)
			}
		})
	}
	visitors.Wait()

	for i, operator := range operators {
		nodes[i].HTTP.CloseIdleConnections()
		var after vitals
		rig.Eventually(t, fmt.Sprintf("a node is back to %+v", before[i]), func() bool {
			after = measure(operator)
			return after.Sockets == 0 && after.Rooms == 0 && after.Goroutines <= before[i].Goroutines
		})
		if t.Logf("node %d: %+v before, %+v after", i, before[i], after); after.HeapKB > before[i].HeapKB+1536 { // the pool of connections to Redis has filled, which takes 1 MB
			t.Error("its heap has grown")
		}
	}
	keys, lasting := redis.Keys("*"), 0
	for _, key := range keys {
		if redis.Do("PTTL", key) != int64(-1) {
			continue
		}
		if lasting++; !regexp.MustCompile(`\}:(due|nodes)$`).MatchString(key) {
			t.Errorf("%s never expires", key)
		}
	}
	t.Logf("%d visits, %d flips; %d keys, of which %d are deadlines or leases and the rest expire", visits.Load(), flips.Load(), len(keys), lasting)
	if now, audiences := listChannels(), redis.Keys("*:audience:*"); len(channels) != len(nodes) || !slices.Equal(now, channels) || len(audiences) > 0 {
		t.Errorf("the channels were %s and are %s, and %d rooms have an audience", channels, now, len(audiences))
	}
}

// visit is one person's stay: a game of some kind with a spectator, which they may leave at any moment, with a word
// or without.
func visit(ctx context.Context, c *client.Client, class string, flips *atomic.Int64) error {
	if _, err := c.Register(ctx, "Visitor"); err != nil {
		return err
	}
	conn, err := sitSomewhere(ctx, c, class)
	if err != nil {
		return err
	}
	defer conn.Close()
	spectator, err := c.Watch(ctx, conn.Latest().Room.Code)
	if err != nil {
		return err
	}
	defer spectator.Close()
	stay, cancel := context.WithTimeout(ctx, rand.N(min(*soak, 8*time.Second)))
	defer cancel()
	var ref referee.Referee
	for s, err := range conn.States(stay) {
		if err != nil {
			break
		} else if err := ref.Follow(s.State); err != nil {
			return err
		}
		if s.Room.Phase == room.Over {
			_ = conn.Rematch(stay) // the other may have gone
		} else if s.MyTurn() && s.Seq == conn.Latest().Seq {
			if time.Sleep(rand.N(100 * time.Millisecond)); conn.Flip(stay, ref.Choose(), s.Room.Step) == nil {
				flips.Add(1)
			}
		}
	}
	if rand.IntN(2) == 0 {
		return conn.Leave(ctx)
	}
	return nil
}

func sitSomewhere(ctx context.Context, c *client.Client, class string) (*client.Conn, error) {
	options := room.Options{Seats: new(1)}
	switch rand.IntN(6) {
	case 0, 1:
		return c.Match(ctx, protocol.Search{})
	case 2:
		return c.Match(ctx, protocol.Search{Class: class})
	case 3:
		options = room.Options{Bots: []bot.Level{bot.Easy}, Public: true}
	case 4:
		saved, err := c.SaveDeck(ctx, protocol.PastedList{Items: "dog\ncat\nowl"})
		if options.Deck = saved.ID; err != nil {
			return nil, err
		}
	}
	code, err := c.Create(ctx, options)
	if err != nil {
		return nil, err
	}
	return c.Join(ctx, code)
}
