package main

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"flipside/client/load"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestMain(m *testing.M) { rig.Main(m) }

// command prepares a run of flipside, with a config folder of the test's own.
func command(t *testing.T, home string, args ...string) *exec.Cmd {
	races := rig.WatchRaces(t)
	ctx, cancel := context.WithTimeout(context.Background(), 3*rig.Patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, rig.Binary(t), args...)
	rig.Tether(cmd)
	cmd.Env = slices.Concat(os.Environ(), rig.DataHome(home), races, []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home, "AppData=" + home})
	return cmd
}

// run runs flipside to its end, and returns all that it printed and its exit code.
func run(t *testing.T, stdin string, args ...string) (string, int) {
	cmd := command(t, t.TempDir(), args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		rig.Check(t, err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func mentions(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestBareFlipsideServesAndSaysWhere(t *testing.T) {
	t.Parallel()
	addr, metrics := "127.0.0.1:"+rig.FreePort(), "127.0.0.1:"+rig.FreePort()
	p := rig.Run(t, addr, []string{"FLIPSIDE_LISTEN=" + addr, "FLIPSIDE_METRICS_LISTEN=" + metrics}, rig.Binary(t))
	site, operator := rig.NewSite(t, "http://"+addr), rig.NewSite(t, "http://"+metrics)
	site.Duel(site, `{}`).Play(3)
	rig.Eventually(t, "it has said its piece", func() bool { return strings.Count(p.Output.String(), "\n") == 2 })
	mentions(t, p.Output.String(), "Open http://"+addr, "Everything is kept in "+filepath.Join(p.Dir(), "flipside"))
	mentions(t, operator.Call("GET /metrics", "", "").Body, "flipside_sockets 2", "flipside_commit_conflicts_total", "flipside_late_deadlines_total 0", "flipside_redis_errors_total")
	mentions(t, operator.Call("GET /debug/pprof/", "", "").Body, "goroutine")
	if site.Call("GET /metrics", "", "").Status != 404 || site.Call("GET /debug/pprof/", "", "").Status != 404 {
		t.Error("metrics or pprof are on the public port")
	}
}

func TestTheJSONLogIsAllJSON(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t, "--log-format", "json")
	node.Header.Set("Origin", "https://foe.example/\u202e")
	node.Open("222222")
	node.Stop(syscall.SIGTERM)
	for line := range strings.Lines(node.Output.String()) {
		if !json.Valid([]byte(line)) || strings.Contains(line, "\u202e") {
			t.Errorf("logged %q", line)
		}
	}
	mentions(t, node.Output.String(), `"msg":"flipside is ready"`, "another origin")
}

func TestABadStartEndsWithOneLineAndNoPassword(t *testing.T) {
	t.Parallel()
	taken := rig.Must(rig.Listen("127.0.0.1:0")) // which also never answers
	defer taken.Close()
	locked := rig.StartRedis(t, "--requirepass", "other")
	var starts sync.WaitGroup
	for flags, want := range map[string]string{
		"--listen " + taken.Addr().String():                          "address already in use",
		"--metrics-listen " + taken.Addr().String():                  "--metrics-listen",
		"--redis redis://:hunter2@127.0.0.1:" + rig.FreePort():       "connection refused",
		"--redis redis://:hunter2@" + taken.Addr().String():          "can't use Redis at " + taken.Addr().String(),
		"--redis redis://:hunter2@" + locked.Addr:                    "WRONGPASS",
		"--redis " + locked.URL:                                      "NOAUTH",
		"--redis redis://:hunter2/x@127.0.0.1:1":                     "malformed",
		"--redis redis://:hunter2%zz@127.0.0.1:1":                    "malformed",
		"--redis redis://:hunter2@127.0.0.1:1/zero":                  "malformed",
		"--redis hunter2@127.0.0.1":                                  "redis://",
		"--redis redis://:hunter2@" + locked.Addr + "?master_name=x": "can't use Redis",
		"--redis-ca missing.pem":                                     "--redis-ca",
		"--in-memory --redis " + locked.URL:                          "--in-memory",
		"--files s3://hunter2:hunter2@bucket":                        "s3://BUCKET/PREFIX",
		"--files https://s3.example.org/bucket":                      "AWS_ENDPOINT_URL",
		"--files serve.go":                                           "is a file",
		"--public-url example.org":                                   "--public-url should look like",
		"--trusted-proxies everyone":                                 "--trusted-proxies takes",
	} {
		starts.Go(func() { // side by side, as some wait for a Redis that never answers
			out, code := run(t, "", append([]string{"serve", "--listen", "127.0.0.1:0"}, strings.Fields(flags)...)...)
			if code == 0 || strings.Count(out, "\n") != 1 || !strings.Contains(out, want) || strings.Contains(out, "hunter2") {
				t.Errorf("%s: exit %d with %q, want one line with %q", flags, code, out, want)
			}
		})
	}
	starts.Wait()
}

func TestANodeToldToStopFailsReadyzAndSendsItsSocketsOn(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	table := node.Duel(node.Site, `{}`)
	deaf, _ := node.Open(table[0].Room.Code) // it will never answer the close
	rig.Check(t, deaf.Write(t.Context(), websocket.MessageText, []byte(`{"type":"watch"}`)))
	exited := make(chan int)
	go func() { exited <- node.Stop(syscall.SIGTERM) }()
	if closed := table[0].Skip(); closed.Status != websocket.StatusServiceRestart {
		t.Errorf("the socket ended with %s", closed.Raw)
	}
	if ready := node.Call("GET /readyz", "", ""); ready.Status == 200 {
		t.Error("the node is still ready")
	}
	if code := <-exited; code != 0 {
		t.Errorf("exit %d", code)
	}
	if out, code := run(t, "", "health", "--listen", node.Addr); code == 0 {
		t.Errorf("a stopped node is healthy: %s", out)
	}
}

func TestWhatAKilledNodeLeftBehindHeals(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	doomed, survivor := rig.StartNode(t, "--redis", redis.URL), rig.StartNode(t, "--redis", redis.URL)
	split := doomed.Duel(survivor.Site, `{}`)
	timed := doomed.Duel(survivor.Site, `{"turnSeconds":3}`)
	ghost := doomed.Duel(doomed.Site, `{"public":true,"turnSeconds":0}`)
	cy := doomed.Player("Cy")
	waiting := doomed.Join(doomed.Match(cy, `{}`), cy)
	doomed.Kill()

	timed[1].Until(func(v room.View) bool { return v.Step == 1 })
	split[1].Until(func(v room.View) bool { return !v.Players[0].Online })
	if rooms := rig.Get[protocol.Rooms](survivor.Site, "rooms").Rooms; len(rooms) != 0 {
		t.Errorf("%s is still listed", ghost[0].Room.Code)
	}
	if survivor.Match(survivor.Player("Di"), `{}`) == waiting.Room.Code {
		t.Error("Di was sent to a player on the dead node")
	}
	survivor.Join(split[1].Room.Code, split[0].Player)
	if split[1].Expect("state"); !split[1].Room.Players[0].Online {
		t.Error("Ada is back, and not online")
	}
}

func TestAnOperatorRemovesAPlayerADeckAndARoom(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	node := rig.StartNode(t, "--redis", redis.URL)
	table := node.Duel(node.Site, `{}`)
	deck := rig.Ask[protocol.ReadList](node.Site, "POST /api/v1/decks", table[0].Player.Token, `{"items":"a\nb"}`)
	for kind, id := range map[string]string{"player": table[0].Player.ID, "deck": deck.ID, "room": strings.ToLower(table[0].Room.Code)} {
		for _, want := range []string{"Removed " + kind, "there is no " + kind} {
			out, _ := run(t, "", "remove", "--redis", redis.URL, kind, id)
			mentions(t, out, want)
		}
		if got := node.Call("GET /api/v1/"+kind+"s/"+id, "", ""); got.Status != 404 {
			t.Errorf("the %s gives %d", kind, got.Status)
		}
	}
	if ended := table[1].Skip(); ended.Code != protocol.RoomNotFound {
		t.Errorf("the socket ended with %s", ended.Raw)
	}
}

func TestBenchReportsLegalGamesAndSaysWhenItMetALimit(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir(), "bench", "--server", rig.StartNode(t, "--no-rate-limits").URL, "--rooms=3", "--spectators=2", "--pace=0", "--duration=1h", "--json")
	var report, progress rig.Output
	cmd.Stdout, cmd.Stderr = &report, &progress
	rig.Check(t, cmd.Start())
	rig.Eventually(t, "a game is over", func() bool { return regexp.MustCompile(`[1-9]\d* games`).MatchString(progress.String()) })
	rig.Check(t, errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait()))
	r := rig.Decode[load.Report](report.String())
	if r.Sockets != 12 || r.Games == 0 || r.Flips < 20*r.Games || r.P50 <= 0 || r.P99 < r.P50 || r.Illegal != 0 || len(r.Errors) != 0 {
		t.Errorf("got %+v", r)
	}
	mentions(t, progress.String(), "12 sockets", "flips/s")

	out, _ := run(t, "", "bench", "--server", rig.StartNode(t).URL, "--rooms=130", "--duration=1s")
	mentions(t, out, "rate_limited", "--no-rate-limits", "every state was legal")
}

func TestHelpHasExamplesAndTheManualEveryFlagOfServe(t *testing.T) {
	t.Parallel()
	help, _ := run(t, "", "--help")
	version, _ := run(t, "", "--version")
	mentions(t, help+version, "Examples:", "flipside play", "\nflipside ")
	manual := string(rig.Must(os.ReadFile(rig.Root("docs", "hosting.md"))))
	for _, flag := range newParser(&commands{}).Model.DefaultCmd.Flags {
		if !strings.Contains(manual, "| `--"+flag.Name) {
			t.Errorf("docs/hosting.md lacks --%s", flag.Name)
		}
	}
}

func TestTheLANAddressIsOneThatAPhoneCanReach(t *testing.T) {
	on := func(name, ip string) candidate {
		return candidate{net.Interface{Name: name, Flags: net.FlagRunning}, netip.MustParseAddr(ip)}
	}
	noise := []candidate{on("lo", "127.0.0.1"), on("docker0", "172.17.0.1"), on("vEthernet (WSL)", "192.168.80.1"), on("eth0", "fd00::2"), {ip: netip.MustParseAddr("192.168.9.9")}}
	for want, candidates := range map[string][]candidate{
		"invalid IP": noise, "10.0.0.8": append(noise, on("en0", "10.0.0.8")), "192.168.1.5": append(noise, on("eth1", "10.0.0.8"), on("wlan0", "192.168.1.5")),
	} {
		if got := chooseLAN(candidates).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := lanURL(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080}); got != "" {
		t.Errorf("bound to loopback, the LAN address is %s", got)
	}
}
