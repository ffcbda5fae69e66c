package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func TestANodeUnderNohupSurvivesALogout(t *testing.T) {
	t.Parallel()
	addr := "127.0.0.1:" + rig.FreePort()
	p := rig.Run(t, addr, nil, rig.Need(t, "nohup"), rig.Binary(t), "--listen", addr)
	site := rig.NewSite(t, "http://"+addr)
	site.AwaitReady()
	p.Signal(syscall.SIGHUP)
	site.Duel(site, `{}`).Finish()
	site.AwaitReady()
	if code := rig.StartNode(t).Stop(syscall.SIGHUP); code != 0 {
		t.Errorf("without nohup, a hang-up ends with exit %d", code)
	}
}

func TestTheEmbeddedStoreOpensNoPort(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	proc, listening := fmt.Sprintf("/proc/%d/", node.Pid()), 0
	v6, _ := os.ReadFile(proc + "net/tcp6") // a machine may have none
	sockets := string(rig.Must(os.ReadFile(proc+"net/tcp"))) + string(v6)
	for _, fd := range rig.Must(filepath.Glob(proc + "fd/*")) {
		target, _ := os.Readlink(fd) // it may have closed
		if inode, ok := strings.CutPrefix(target, "socket:["); ok && regexp.MustCompile(` 0A .* `+strings.TrimSuffix(inode, "]")+` `).MatchString(sockets) {
			listening++
		}
	}
	if listening != 1 {
		t.Errorf("the node listens on %d ports", listening)
	}
}

func TestAFullDiskIsSaidPlainlyAndLosesNothingThatWasKept(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t, "--no-rate-limits")
	limitFiles := func(size uint64) { // past it a write fails, as on a full disk
		rig.Check(t, unix.Prlimit(node.Pid(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
	}
	table := node.Duel(node.Site, `{}`)
	ada := table[0].Player
	limitFiles(3 << 20)
	var decks []string
	for {
		answer := node.Call("POST /api/v1/decks", ada.Token, rig.LongList(2000))
		if answer.Status != 201 {
			mentions(t, answer.Body, "store_full", "disk is full")
			break
		}
		decks = append(decks, rig.Decode[protocol.ReadList](answer.Body).ID)
	}
	limitFiles(0) // or the next save, which lays its pages out anew, might just fit
	mentions(t, node.Call("POST /api/v1/players", "", `{"name":"Cy"}`).Body, "disk is full")
	says(t, node, "the disk is full")
	game := table.Finish().Game
	limitFiles(unix.RLIM_INFINITY)
	rig.Eventually(t, "players are taken again", func() bool { return node.Call("POST /api/v1/players", "", `{"name":"Cy"}`).Status == 201 })
	says(t, node, "has caught up")

	limitFiles(0)
	node.Call("POST /api/v1/decks", ada.Token, rig.LongList(2000))
	if code := node.Stop(syscall.SIGTERM); code == 0 || !strings.Contains(node.Output.String(), "the latest changes are lost") {
		t.Errorf("a stop that can't save ends with exit %d", code)
	}
	node.Start()
	node.AwaitReady()
	for _, deck := range decks {
		if !has(node, "decks/"+deck) {
			t.Errorf("%s is lost", deck)
		}
	}
	if len(decks) == 0 || !has(node, "games/"+game) {
		t.Errorf("%d decks were kept, and the game that ended meanwhile may not have been", len(decks))
	}
}

// BenchmarkMemoryGuard fills a node with decks until it refuses more, has it go on working, and reports the most memory
// that the process took.
func BenchmarkMemoryGuard(b *testing.B) {
	for b.Loop() {
		node := rig.StartNode(b, "--no-rate-limits")
		ada, list, decks := node.Player("Ada"), rig.LongList(2000), 0
		for node.Call("POST /api/v1/decks", ada.Token, list).Code != protocol.StoreFull {
			decks++
		}
		for range 500 { // garbage, for the collector's slack to fill
			node.Call("POST /api/v1/decks/preview", ada.Token, list)
		}
		b.ReportMetric(float64(decks), "decks")
		b.ReportMetric(float64(peakBytes(node)>>20), "peak-MB")
	}
}

// peakBytes is the most memory that a node has had.
func peakBytes(node *rig.Node) int {
	peak := regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(rig.Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", node.Pid()))))[1]
	return rig.Must(strconv.Atoi(string(peak))) << 10
}
