package deploy_test

import (
	"context"
	"fmt"
	"image/color"
	"net"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"flipside/client"
	"flipside/internal/referee"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

// killSilently ends a node as an engine does: its sockets close, and its address then drops every packet. It returns a
// function that starts the node again.
func (s *twin) killSilently(t testing.TB, i int) (revive func()) {
	s.caddy.Signal(syscall.SIGSTOP) // so that it never finds the address refusing
	defer s.caddy.Signal(syscall.SIGCONT)
	s.nodes[i].Kill()
	dropping := net.ListenConfig{Control: func(_, _ string, c syscall.RawConn) (err error) {
		drop := &unix.SockFprog{Len: 1, Filter: &unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K}}
		rig.Check(t, c.Control(func(fd uintptr) {
			err = unix.SetsockoptSockFprog(int(fd), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, drop)
		}))
		return err
	}}
	dropping.SetMultipathTCP(false) // which takes no filter
	hole := rig.Must(dropping.Listen(t.Context(), "tcp", s.nodes[i].Addr))
	t.Cleanup(func() { _ = hole.Close() })
	return func() {
		rig.Check(t, hole.Close())
		s.nodes[i].Start()
	}
}

func (s *twin) freeze(_ testing.TB, i int) (thaw func()) {
	s.nodes[i].Signal(syscall.SIGSTOP)
	return func() { s.nodes[i].Signal(syscall.SIGCONT) }
}

func (s *twin) cutOff(_ testing.TB, i int) (mend func()) {
	s.links[i].Stall()
	return s.links[i].Resume
}

// metric reads one of a node's.
func (s *twin) metric(t testing.TB, i int, name string) float64 {
	host, _, _ := net.SplitHostPort(s.nodes[i].Addr)
	served := rig.NewSite(t, "http://"+host+":"+s.metricsPort).Call("GET /metrics", "", "").Body
	return rig.Must(strconv.ParseFloat(regexp.MustCompile(`\n` + name + ` (.*)`).FindStringSubmatch(served)[1], 64))
}

func TestARoomsSocketsShareANodeAndRoomsAreSpreadOverBoth(t *testing.T) {
	t.Parallel()
	s := startTwin(t, 2)
	for range 24 {
		s.Watch(s.Duel(s.Site, `{}`)[0].Room.Code)
	}
	for i := range s.nodes {
		if sockets := int(s.metric(t, i, "flipside_sockets")); sockets == 0 || sockets != 3*int(s.metric(t, i, "flipside_rooms")) {
			t.Errorf("node %d has %d sockets in %v rooms", i, sockets, s.metric(t, i, "flipside_rooms"))
		}
	}
	s.Picture(s.Player("Ada"), rig.Photo(rig.Drawing(2000, 2000, color.White), 1)) // with nowhere to write but the files
}

// delays has each of 20 rooms flip just as a node is in trouble, and returns how long those on that node then took until both
// players had seen the flip.
func (s *twin) delays(t testing.TB, node int, trouble func(*twin, testing.TB, int) func()) (delays []time.Duration) {
	var mu sync.Mutex
	var flips sync.WaitGroup
	var began time.Time
	struck := make(chan struct{})
	for range 20 {
		troubled, conns, code := false, make([]*client.Conn, 2), s.Room(s.Player("Host"), `{}`)
		for seat := range conns {
			c := &client.Client{Server: s.URL, HTTP: s.HTTP, Token: s.Player("Ada").Token, Trouble: func(error) { mu.Lock(); troubled = true; mu.Unlock() }}
			conns[seat] = rig.Must(c.Join(t.Context(), code))
		}
		flips.Go(func() {
			ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
			defer cancel()
			mover := conns[conns[1].Latest().Room.Turn]
			<-struck
			err := mover.Flip(ctx, 0, 0)
			for _, conn := range conns {
				defer conn.Close()
				for err == nil && conn.Latest().Room.Step == 0 {
					_, err = conn.Next(ctx)
				}
			}
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				t.Errorf("room %s: %v", code, err)
			} else if troubled {
				delays = append(delays, time.Since(began))
			}
		})
	}
	began = time.Now()
	mend := trouble(s, t, node)
	close(struck)
	flips.Wait()
	for i := range 10 {
		if got := s.Call("POST /api/v1/players", "", `{"name":"Newcomer"}`); got.Status != 201 {
			t.Errorf("new request %d got %d %s", i, got.Status, got.Body)
		}
	}
	mend()
	rig.Eventually(t, "the node is used again", func() bool {
		sock := s.Watch(s.Room(s.Player("Host"), `{}`))
		defer sock.Close()
		return s.nodes[node].Call("GET /readyz", "", "").Status == 200 && s.metric(t, node, "flipside_sockets") > 0
	})
	return delays
}

var troubles = map[string]func(*twin, testing.TB, int) func(){"Kill": (*twin).killSilently, "Freeze": (*twin).freeze, "Cut": (*twin).cutOff}

func TestPlayAndNewRequestsGoOnBesideANodeInTrouble(t *testing.T) {
	t.Parallel()
	for name, trouble := range troubles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if len(startTwinWith(t, 2, true, "--no-rate-limits").delays(t, 0, trouble)) == 0 {
				t.Error("no room was on that node")
			}
		})
	}
}

// BenchmarkTroubleToNextFlip reports those delays, for a node that is killed, frozen, or cut off from Redis.
func BenchmarkTroubleToNextFlip(b *testing.B) {
	for name, trouble := range troubles {
		b.Run(name, func(b *testing.B) {
			s := startTwinWith(b, 2, name == "Cut", "--no-rate-limits")
			var delays []time.Duration
			for round := 0; b.Loop(); round++ {
				delays = append(delays, s.delays(b, round%2, trouble)...)
			}
			slices.Sort(delays)
			b.ReportMetric(float64(len(delays)), "flips")
			b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

func TestThoseWhoOnlyWaitLeaveANodeThatHasLostRedisBehindAnyProxy(t *testing.T) {
	t.Parallel()
	s, chromium := startTwinWith(t, 2, true), browser.Start(t)
	url := "http://" + rig.StartProxy(t, s.nodes[0].Addr, s.nodes[1].Addr).Addr // it knows nothing of HTTP
	var pages []*browser.Page
	var conns []*client.Conn
	code := s.Room(s.Player("Host"), `{"seats":3}`)
	for s.metric(t, 0, "flipside_sockets") == 0 {
		pages = append(pages, chromium.Person().Tolerate("WebSocket", "503").Go(url+"/w/"+code))
		rig.Eventually(t, "the page watches", func() bool {
			return int(s.metric(t, 0, "flipside_sockets")+s.metric(t, 1, "flipside_sockets")) == len(pages)
		})
	}
	for _, token := range []string{s.Player("Ada").Token, s.Player("Bo").Token} { // one on each node
		conns = append(conns, rig.Must((&client.Client{Server: url, Token: token}).Join(t.Context(), code)))
		t.Cleanup(conns[len(conns)-1].Close)
	}
	s.cutOff(t, 0)
	rig.Eventually(t, "all are on the other node", func() bool { return int(s.metric(t, 1, "flipside_sockets")) == len(pages)+len(conns) })
	s.nodes[1].Join(code, s.nodes[1].Player("Cy"))
	browser.NewMatch(pages...)
	for _, conn := range conns {
		rig.Eventually(t, "the game begins", func() bool { return conn.Latest().Room.Phase == room.Playing })
	}
}

func TestWhileRedisIsAwayForAllNoSocketClosesAndThePagesSayWhy(t *testing.T) {
	t.Parallel()
	s := startTwinWith(t, 2, true)
	var mu sync.Mutex
	var faults []string
	c := &client.Client{Server: s.URL, Token: s.Player("Ada").Token, Trouble: func(err error) { mu.Lock(); faults = append(faults, err.Error()); mu.Unlock() }}
	conn := rig.Must(c.Join(t.Context(), rig.Must(c.Create(t.Context(), room.Options{Seats: new(1)}))))
	defer conn.Close()
	for i, node := range s.nodes {
		defer s.cutOff(t, i)()
		rig.Eventually(t, "a node knows", func() bool { return node.Call("GET /readyz", "", "").Status == 503 })
		if i == 0 { // it may have moved
			rig.Check(t, conn.Flip(t.Context(), 0, 0))
			mu.Lock()
			faults = nil
			mu.Unlock()
		}
	}
	for range 3 {
		page, refused := s.Call("GET /", "", ""), s.Call("POST /api/v1/players", "", `{"name":"Bo"}`)
		if page.Status != 200 || refused.Code != "unavailable" {
			t.Errorf("the page gets %d, and a new player %d %s", page.Status, refused.Status, refused.Body)
		}
	}
	mu.Lock()
	if len(faults) > 0 {
		t.Errorf("the socket met %q", faults)
	}
	mu.Unlock()
	s.links[0].Resume()
	s.links[1].Resume()
	rig.Check(t, conn.Flip(t.Context(), 1, 1))
}

// BenchmarkTwoNodes plays 200 rooms flat out through Caddy, on one node and on two by turns, and reports the CPU of the
// nodes and Redis for each flip. Run it with -benchtime 9x.
func BenchmarkTwoNodes(b *testing.B) {
	twins, costs := []*twin{startTwin(b, 1, "--no-rate-limits"), startTwin(b, 2, "--no-rate-limits")}, [3][]float64{}
	for b.Loop() {
		for i, s := range twins {
			costs[i] = append(costs[i], s.cpuPerFlip(b))
		}
		costs[2] = append(costs[2], costs[1][len(costs[1])-1]/costs[0][len(costs[0])-1])
	}
	for i, unit := range []string{"µs/flip-on-one", "µs/flip-on-two", "ratio"} {
		slices.Sort(costs[i])
		b.ReportMetric(costs[i][len(costs[i])/2], unit)
	}
}

func (s *twin) cpuPerFlip(b *testing.B) float64 {
	used := func() (seconds, flips float64) {
		info := fmt.Sprint(s.redis.Do("INFO", "cpu"))
		for _, field := range regexp.MustCompile(`used_cpu_(sys|user):([\d.]+)`).FindAllStringSubmatch(info, -1) {
			seconds += rig.Must(strconv.ParseFloat(field[2], 64))
		}
		for i := range s.nodes {
			seconds, flips = seconds+s.metric(b, i, "process_cpu_seconds_total"), flips+s.metric(b, i, "flipside_flips_total")
		}
		return seconds, flips
	}
	var conns []*client.Conn
	for range 200 {
		code := s.Room(s.Player("Host"), `{}`)
		for range 2 {
			conns = append(conns, rig.Must((&client.Client{Server: s.URL, Token: s.Player("Ada").Token}).Join(b.Context(), code)))
		}
	}
	secondsBefore, flipsBefore := used()
	ctx, cancel := context.WithTimeout(b.Context(), 5*time.Second)
	defer cancel()
	var playing sync.WaitGroup
	for _, conn := range conns {
		defer conn.Close()
		playing.Go(func() {
			var ref referee.Referee
			for state, err := range conn.States(ctx) {
				switch {
				case err != nil || ref.Follow(state.State) != nil || state.Seq != conn.Latest().Seq:
				case state.Room.Phase == room.Over:
					_ = conn.Rematch(ctx) // the time may be up
				case state.MyTurn():
					_ = conn.Flip(ctx, ref.Choose(), state.Room.Step)
				}
			}
		})
	}
	playing.Wait()
	seconds, flips := used()
	return 1e6 * (seconds - secondsBefore) / (flips - flipsBefore)
}
