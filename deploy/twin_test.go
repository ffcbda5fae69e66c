package deploy_test

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/net/dns/dnsmessage"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

var engine = flag.Bool("engine", false, "use the compose stack that deploy/smoke has started, and not its twin")

// A twin is the stack as plain processes, with the very same Caddyfile and redis.conf.
type twin struct {
	*rig.Site
	redis *rig.Redis
	caddy *rig.Process
	nodes []*rig.Node
	// links are the nodes' ways to Redis, if a test is to cut one.
	links []*rig.Proxy
	// files stands for the volume.
	files       string
	metricsPort string
}

// pinnedCaddy returns the path of a Caddy of the stack's version.
func pinnedCaddy(t testing.TB) string {
	caddy, pinned := rig.Need(t, "caddy"), regexp.MustCompile(`caddy:([\d.]+)`).FindStringSubmatch(read(rig.Root("docker-compose.yml")))[1]
	if version := run(t, nil, caddy, "version"); !strings.Contains(version, pinned) {
		rig.Skip(t, "the stack has Caddy "+pinned+", and this is "+version)
	}
	return caddy
}

// usualStack is the compose file's services with no settings, once a twin has asked for them.
var usualStack struct {
	sync.Mutex
	services map[string]service
}

func nodeEnvironment(t testing.TB) map[string]string {
	usualStack.Lock()
	defer usualStack.Unlock()
	if usualStack.services == nil {
		usualStack.services = services(t)
	}
	return usualStack.services["node"].Environment
}

func startTwin(t testing.TB, nodes int, flags ...string) *twin {
	return startTwinWith(t, nodes, false, flags...)
}

func startTwinWith(t testing.TB, nodes int, links bool, flags ...string) *twin {
	if runtime.GOOS != "linux" {
		rig.Skip(t, "the twin needs Linux, where all of 127.0.0.0/8 is loopback")
	}
	caddy, port, front := pinnedCaddy(t), rig.FreePort(), "127.0.0.1:"+rig.FreePort()
	s := &twin{Site: rig.NewSite(t, "http://"+front), redis: rig.StartServer(t, "redis-server", rig.Root("deploy", "redis.conf"))}
	metrics := rig.FreePort()
	s.files = t.TempDir()
	env := []string{"TMPDIR=/dev/null/none", "HOME=/dev/null/none", "XDG_DATA_HOME=/dev/null/none"} // as the image is read-only
	for name, value := range nodeEnvironment(t) {
		env = append(env, name+"="+value)
	}
	for _, ip := range []string{"127.0.0.2", "127.0.0.3"}[:nodes] {
		redis := s.redis.URL
		if links {
			s.links = append(s.links, rig.StartProxy(t, s.redis.Addr))
			redis = "redis://" + s.links[len(s.links)-1].Addr
		}
		s.nodes = append(s.nodes, rig.StartNodeAt(t, rig.Binary(t), ip+":"+port, env, append(flags, "--redis", redis, "--files", s.files, "--trusted-proxies", "127.0.0.1",
			"--metrics-listen", ip+":"+metrics, "--forbidden-words", rig.Root("deploy", "forbidden-words.txt"))...))
	}
	s.metricsPort = metrics
	s.caddy = rig.Run(t, front, []string{
		"HEALTH=127.0.0.1:" + rig.FreePort(), "SITE=http://" + front, "ADMIN=off", "GLOBAL_OPTION=default_bind 127.0.0.1", "NODE_NAME=node.test.", "NODE_PORT=" + port,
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
	t.Parallel()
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
	match := chromium.Duel(url, "3x4")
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
		if !rig.Long && limit.What != "new players" && limit.What != "sockets" { // all of them take 30,000 requests
			continue
		}
		site := s.from(t, 2+i)
		site.Header.Set("X-Forwarded-For", "198.51.100.1") // which Caddy must not believe
		limit.Reach(t, site)
		table.Play(1)
	}
	if got := s.Call("POST /api/v1/players", "", strings.Repeat(" ", 16<<10+1)); got.Status != http.StatusRequestEntityTooLarge {
		t.Errorf("a large body got %d %s", got.Status, got.Body)
	}
}

func TestTheManualsCaddyForAPiOffersNoHTTP3(t *testing.T) {
	t.Parallel()
	recipe := regexp.MustCompile(`(?s)echo '(.*?)' \| sudo tee /etc/caddy`).FindStringSubmatch(read(rig.Root("docs", "hosting.md")))[1]
	file := filepath.Join(t.TempDir(), "Caddyfile")
	rig.Check(t, os.WriteFile(file, []byte(recipe), 0o600))
	rig.Holds(t, run(t, nil, pinnedCaddy(t), "adapt", "--config", file), `{"apps":{"http":{"servers":{"srv0":{"listen":[":443"],"protocols":["h1","h2"]}}}}}`)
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
