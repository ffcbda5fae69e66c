package deploy_test

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

var engine = flag.Bool("engine", false, "use the compose stack that deploy/smoke has started, and not its twin")

// A twin is the stack as plain processes, with the very same Caddyfile and redis.conf.
type twin struct {
	*rig.Site
	redis *rig.Redis
	nodes []*rig.Node
	// files stands for the volume.
	files string
}

func startTwin(t testing.TB, nodes int, flags ...string) *twin {
	if runtime.GOOS != "linux" {
		rig.Skip(t, "the twin needs Linux, where all of 127.0.0.0/8 is loopback")
	}
	caddy, port, front := rig.Need(t, "caddy"), rig.FreePort(), "127.0.0.1:"+rig.FreePort()
	s := &twin{Site: rig.NewSite(t, "http://"+front), redis: rig.StartServer(t, "redis-server", rig.Root("deploy", "redis.conf"))}
	s.files = t.TempDir()
	var env []string
	for name, value := range services(t, "")["node"].Environment {
		env = append(env, name+"="+value)
	}
	for _, ip := range []string{"127.0.0.2", "127.0.0.3"}[:nodes] {
		s.nodes = append(s.nodes, rig.StartNodeAt(t, rig.Binary(t), ip+":"+port, env, append(flags, "--redis", s.redis.URL, "--files", s.files, "--trusted-proxies", "127.0.0.1")...))
	}
	rig.Run(t, front, []string{
		"SITE=http://" + front, "ADMIN=off", "GLOBAL_OPTION=default_bind 127.0.0.1", "NODE_NAME=node.test.", "NODE_PORT=" + port,
		"RESOLVER_OPTION=resolvers udp/" + startDNS(t, nodes), "XDG_DATA_HOME=" + t.TempDir(), "XDG_CONFIG_HOME=" + t.TempDir(),
	}, caddy, "run", "--config", rig.Root("deploy", "Caddyfile"))
	s.AwaitReady()
	return s
}

// startDNS stands in for Docker's. It goes on listing a node that is dead, which Docker's soon stops doing.
func startDNS(t testing.TB, nodes int) string {
	conn := rig.Must(new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		for packet := make([]byte, 1500); ; {
			n, from, err := conn.ReadFrom(packet)
			var m dnsmessage.Message
			if err != nil || m.Unpack(packet[:n]) != nil {
				return
			}
			m.Response, m.Authoritative, m.Additionals = true, true, nil
			for host := byte(2); int(host) < 2+nodes && m.Questions[0].Type == dnsmessage.TypeA; host++ {
				header := dnsmessage.ResourceHeader{Name: m.Questions[0].Name, Class: dnsmessage.ClassINET}
				m.Answers = append(m.Answers, dnsmessage.Resource{Header: header, Body: &dnsmessage.AResource{A: [4]byte{127, 0, 0, host}}})
			}
			_, _ = conn.WriteTo(rig.Must(m.Pack()), from) // Caddy asks again
		}
	}()
	return conn.LocalAddr().String()
}

func TestABrowserMatchOutlivesItsNodes(t *testing.T) {
	var url string
	var kill, restart func(node int)
	if *engine {
		ids := strings.Fields(run(t, nil, "docker", "compose", "ps", "-q", "node"))
		url = "http://localhost:8080"
		kill = func(node int) { run(t, nil, "docker", "kill", ids[node]) }
		restart = func(node int) {
			run(t, nil, "docker", "restart", ids[node])
			rig.Eventually(t, "the node is healthy", func() bool {
				return run(t, nil, "docker", "inspect", "-f", "{{.State.Health.Status}}", ids[node]) == "healthy\n"
			})
		}
	} else {
		s := startTwin(t, 2)
		url, kill = s.URL, func(node int) { s.nodes[node].Kill() }
		restart = func(node int) {
			s.nodes[node].Stop(syscall.SIGTERM)
			s.nodes[node].Start()
		}
	}
	chromium := browser.Start(t)
	match := chromium.Duel(url)
	for _, page := range match.Pages {
		page.Tolerate("WebSocket")
	}
	for _, trouble := range []func(){func() { kill(0) }, func() { restart(0) }, func() { restart(1) }, func() { restart(0) }} {
		match.Play(3)
		trouble()
	}
	if match.Finish(); match.Pages[0].Scores() != match.Pages[1].Scores() {
		t.Errorf("the pages disagree: %q and %q", match.Pages[0].Text(".result"), match.Pages[1].Text(".result"))
	}
}

// from returns the twin as it is seen from another address.
func (s *twin) from(t testing.TB, host int) *rig.Site {
	site := rig.NewSite(t, s.URL)
	site.HTTP.Transport.(*http.Transport).DialContext = (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(host))}}).DialContext
	return site
}

func TestAClassOfSixtyGetsInThroughCaddyEvenWithANodeDown(t *testing.T) {
	t.Parallel()
	s := startTwin(t, 2)
	s.nodes[1].Kill()
	rig.PlayClass(t, s.Site, 60)
}

func TestLimitsHoldThroughCaddy(t *testing.T) {
	t.Parallel()
	s := startTwin(t, 1) // each node counts for itself
	table := s.Duel(s.Site, `{}`)
	for i, limit := range rig.Limits(table[0].Player.Token, table[0].Room.Code) {
		site := s.from(t, 2+i)
		site.Header.Set("X-Forwarded-For", "198.51.100.1") // which Caddy must not believe
		limit.Reach(t, site)
		table.Play(1)
	}
	if got := s.Call("POST /api/v1/players", "", strings.Repeat(" ", 16<<10+1)); got.Status != http.StatusRequestEntityTooLarge {
		t.Errorf("a large body got %d %s", got.Status, got.Body)
	}
}

func TestABackupTakenInPlayRestoresTheMatchAndTheFiles(t *testing.T) {
	t.Parallel()
	s := startTwin(t, 2)
	table := s.Duel(s.Site, `{}`)
	game := table.Finish().Game
	rig.Eventually(t, "the game has moved to the files", func() bool { return len(s.redis.Keys("*:game:*")) == 0 })
	table.Rematch()
	table.Play(7)
	_, port, _ := net.SplitHostPort(s.redis.Addr)
	env := []string{"FILES=" + s.files, fmt.Sprintf("FILES_OWNER=%d:%d", os.Getuid(), os.Getgid())}
	snapshot, redisAlone, then := run(t, env, "deploy/backup", "-p", port), run(t, nil, "deploy/backup", "-p", port), rig.JSON(table[0].Room)
	table.Play(4)

	s.redis.Kill()
	restore := func(snapshot string) error {
		cmd := exec.CommandContext(t.Context(), rig.Root("deploy", "restore"))
		cmd.Dir, cmd.Env, cmd.Stdin = s.redis.Dir(), append(os.Environ(), env...), strings.NewReader(snapshot)
		return cmd.Run()
	}
	rig.Check(t, os.RemoveAll(filepath.Join(s.files, "games")))
	beforeFiles, _, _ := strings.Cut(snapshot, "files/games")
	for _, part := range []string{redisAlone[:len(redisAlone)/2], snapshot[:1000], beforeFiles} {
		if restore(part) == nil {
			t.Errorf("%d bytes of a backup were restored", len(part))
		}
	}
	rig.Check(t, restore(redisAlone))
	rig.Check(t, restore(snapshot))
	s.redis.Start()
	for _, sock := range table {
		sock.Until(func(v room.View) bool { return rig.JSON(v) == then })
	}
	table.Finish()
	rig.Get[protocol.Review](s.Site, "games/"+game)
}

func TestTheManualsNginxPassesAMatchUnderASubPath(t *testing.T) {
	t.Parallel()
	nginx, front := rig.Need(t, "nginx"), "127.0.0.1:"+rig.FreePort()
	node := rig.StartNode(t, "--public-url", "http://"+front+"/memory", "--trusted-proxies", "127.0.0.1")
	location := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(read(rig.Root("docs", "hosting.md")))[1]
	config, temporary := filepath.Join(t.TempDir(), "nginx.conf"), ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += kind + "_temp_path " + kind + ";"
	}
	rig.Check(t, os.WriteFile(config, fmt.Appendf(nil, "daemon off; master_process off; pid pid; events {} http { access_log off; %s server { listen %s; %s } }",
		temporary, front, strings.ReplaceAll(location, "127.0.0.1:8080", node.Addr)), 0o600))
	rig.Run(t, front, nil, nginx, "-p", filepath.Dir(config), "-c", config, "-e", "stderr")
	site := rig.NewSite(t, "http://"+front+"/memory")
	site.Header.Set("Origin", "http://"+front)
	site.Duel(site, `{}`).Finish()
}

// BenchmarkKillToNextFlip kills a node behind Caddy, and has each of 20 rooms flip at that moment. It reports the
// time from the SIGKILL until a flip was accepted, over the rooms whose player was on that node.
func BenchmarkKillToNextFlip(b *testing.B) {
	s := startTwin(b, 2, "--no-rate-limits")
	var mu sync.Mutex
	var delays []time.Duration
	for round := 0; b.Loop(); round++ {
		var flips sync.WaitGroup
		killed := make(chan struct{})
		var began time.Time
		for range 20 {
			dropped := make(chan struct{})
			drop := sync.OnceFunc(func() { close(dropped) })
			c := &client.Client{Server: s.URL, HTTP: s.HTTP, Token: s.Player("Ada").Token, Trouble: func(error) { drop() }}
			conn := rig.Must(c.Join(b.Context(), rig.Must(c.Create(b.Context(), room.Options{Seats: new(1)}))))
			flips.Go(func() {
				defer conn.Close()
				ctx, cancel := context.WithTimeout(b.Context(), rig.Patience)
				defer cancel()
				var ref referee.Referee
				rig.Must(0, ref.Follow(conn.Latest().State))
				<-killed
				rig.Must(0, conn.Flip(ctx, ref.Choose(), 0))
				took := time.Since(began)
				select {
				case <-dropped:
					mu.Lock()
					defer mu.Unlock()
					delays = append(delays, took)
				default:
				}
			})
		}
		node := s.nodes[round%2]
		began = time.Now()
		node.Kill()
		close(killed)
		flips.Wait()
		node.Start()
	}
	slices.Sort(delays)
	b.ReportMetric(float64(len(delays)), "flips")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-ms")
}
