package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func says(t *testing.T, node *rig.Node, text string) {
	t.Helper()
	rig.Eventually(t, "the node says "+text, func() bool { return strings.Contains(node.Output.String(), text) })
}

func has(node *rig.Node, path string) bool {
	return node.Call("GET /api/v1/"+path, "", "").Status == 200
}

func saveDeck(node *rig.Node, maker protocol.Identity) string {
	return rig.Ask[protocol.ReadList](node.Site, "POST /api/v1/decks", maker.Token, `{"name":"Pets","items":"dog\ncat"}`).ID
}

func TestAStopLosesNothing(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	table := node.Duel(node.Site, `{}`)
	finished := table.Finish().Game
	table.Rematch()
	table.Play(5)
	before := table[0].Room
	if code := node.Stop(syscall.SIGTERM); code != 0 {
		t.Errorf("exit %d", code)
	}
	node.Start()
	node.AwaitReady()
	after := rig.Get[room.View](node.Site, "rooms/"+before.Code)
	if after.Step != before.Step || rig.JSON(after.Grid) != rig.JSON(before.Grid) || !has(node, "games/"+finished) {
		t.Fatalf("the room was %s, and is %s", rig.JSON(before), rig.JSON(after))
	}
	rig.Seated(node.Join(before.Code, table[0].Player), node.Join(before.Code, table[1].Player)).Finish()
	rig.Eventually(t, "both games count", func() bool { return rig.Get[protocol.Profile](node.Site, "players/"+table[0].Player.ID).Games == 2 })
}

func TestANodeInMemoryLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t, "--in-memory")
	node.Player("Ada")
	says(t, node, "nothing survives a restart")
	if left := rig.Must(os.ReadDir(node.Dir())); len(left) > 0 {
		t.Errorf("it has made %v", left)
	}
}

func TestAFolderThatCantBeUsedStopsANodeOnlyIfItWasAskedFor(t *testing.T) {
	t.Parallel()
	first, file := rig.StartNode(t), filepath.Join(t.TempDir(), "file")
	rig.Check(t, os.WriteFile(file, nil, 0o600))
	for home, cause := range map[string]string{first.Dir(): "another flipside is using it", file: "can't use the data folder " + file} {
		out, code := run(t, "", "serve", "--listen", "127.0.0.1:0", "--data", filepath.Join(home, "flipside"))
		if mentions(t, out, cause); code == 0 || strings.Count(out, "\n") != 1 {
			t.Errorf("exit %d with %q", code, out)
		}
		second := rig.StartNodeAt(t, rig.Binary(t), "127.0.0.1:"+rig.FreePort(), rig.DataHome(home))
		second.Duel(second.Site, `{}`).Play(2)
		says(t, second, "WARNING")
		mentions(t, second.Output.String(), "nothing survives a restart", cause)
	}
}

func TestADamagedFileStopsANodeEvenInTheDefaultFolder(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	node.Player("Grandma")
	node.Stop(syscall.SIGTERM)
	file := filepath.Join(node.Dir(), "flipside", "flipside.db")
	damaged := bytes.ReplaceAll(rig.Must(os.ReadFile(file)), []byte("Grandma"), []byte("Grandpa"))
	rig.Check(t, os.WriteFile(file, damaged, 0o600))
	out, err := command(t, node.Dir(), "serve", "--listen", "127.0.0.1:0").CombinedOutput()
	mentions(t, string(out), file, "damaged", "checksum", "left as it is")
	if err == nil || !bytes.Equal(rig.Must(os.ReadFile(file)), damaged) {
		t.Errorf("it ended with %v, or the file has changed", err)
	}
}

func TestABackupOfARunningNodeOrAStoppedOneIsRestoredWhole(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), strings.Repeat("too long for a socket ", 5)+"data")
	node, backup := rig.StartNode(t, "--data", data), filepath.Join(t.TempDir(), "backup.tar.gz")
	succeeds := func(args ...string) string {
		t.Helper()
		out, code := run(t, "", args...)
		if code != 0 {
			t.Fatalf("%v: %s", args, out)
		}
		return out
	}
	table := node.Duel(node.Site, `{}`)
	kept := []string{"games/" + table.Finish().Game, "decks/" + saveDeck(node, table[0].Player), "players/" + table[1].Player.ID}
	succeeds("backup", "--data", data, backup)
	later := "players/" + node.Player("Later").ID
	out, _ := run(t, "", "restore", "--data", data, backup)
	mentions(t, out, "stop it first")

	node.Stop(syscall.SIGTERM)
	succeeds("backup", "--data", data, backup+"2")
	whole := rig.Must(os.ReadFile(backup))
	flipped := bytes.Clone(whole)
	flipped[len(whole)-6] ^= 1
	for _, broken := range [][]byte{nil, []byte("a letter"), whole[:len(whole)/2], whole[:len(whole)-1], flipped} {
		rig.Check(t, os.WriteFile(backup+"x", broken, 0o600))
		out, _ := run(t, "", "restore", "--data", data, backup+"x")
		mentions(t, out, "not a whole backup", "Nothing was changed")
	}
	mentions(t, succeeds("restore", "--data", data, backup), "What was there is now in "+data)
	node.Start()
	elsewhere := filepath.Join(t.TempDir(), "new")
	succeeds("restore", "--data", elsewhere, backup+"2")
	moved := rig.StartNode(t, "--data", elsewhere)
	node.AwaitReady()
	for _, path := range kept {
		if !has(node, path) || !has(moved, path) {
			t.Errorf("%s is missing", path)
		}
	}
	if has(node, later) || !has(moved, later) {
		t.Error("a backup is not of its own moment")
	}

	out, _ = run(t, "", "backup", "--data", data+"typo", backup)
	if mentions(t, out, "there is no flipside.db in"); !bytes.Equal(rig.Must(os.ReadFile(backup)), whole) {
		t.Error("a backup that failed has replaced a good one")
	}
}

func TestRemoveWorksOnAFolderWhetherOrNotItsNodeRuns(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	ada := node.Player("Ada")
	deck := saveDeck(node, ada)
	remove := func(kind, id string) {
		for _, want := range []string{"Removed " + kind, "there is no " + kind} {
			out, _ := command(t, node.Dir(), "remove", kind, id).CombinedOutput()
			mentions(t, string(out), want)
		}
	}
	remove("deck", deck)
	if has(node, "decks/"+deck) {
		t.Error("the deck is still served")
	}
	node.Kill()
	remove("player", ada.ID)
	node.Start()
	node.AwaitReady()
	if has(node, "decks/"+deck) || has(node, "players/"+ada.ID) {
		t.Error("something has come back")
	}
}

func TestAnOperatorGetsFromANameToALinkAndRemovesIt(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	ada := node.Player("Ada")
	link := node.URL + "/p/" + ada.ID
	says := func(want string, args ...string) {
		t.Helper()
		out, _ := command(t, node.Dir(), args...).CombinedOutput()
		mentions(t, string(out), want)
	}
	says(ada.ID, "find", "ad")
	says(`"name": "Ada"`, "show", link)
	node.Kill()
	says(`"name": "Ada"`, "show", "player", ada.ID)
	says("is no link", "remove", ada.ID)
	says("the kind must be", "remove", "child", ada.ID)
	says("give the link alone", "remove", "player", link)
	says("Removed player "+ada.ID, "remove", link)
	says("no player, deck or class", "find", "ad")
}

func TestANodeThatStartsWhileTheLastIsStoppingGetsItsFolder(t *testing.T) {
	t.Parallel()
	last := rig.StartNode(t)
	ada := last.Player("Ada")
	last.Signal(syscall.SIGTERM)
	next := rig.StartNodeAt(t, rig.Binary(t), "127.0.0.1:"+rig.FreePort(), rig.DataHome(last.Dir()))
	if !has(next, "players/"+ada.ID) {
		t.Errorf("it doesn't know Ada, and says %s", &next.Output)
	}
}

func TestANodeWhoseFileIsDeletedSaysSoAndCanStillBeBackedUp(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	ada, backup := node.Player("Ada"), filepath.Join(t.TempDir(), "backup")
	rig.Check(t, os.Remove(filepath.Join(node.Dir(), "flipside", "flipside.db")))
	says(t, node, "has been deleted or replaced under this node")
	mentions(t, node.Call("POST /api/v1/players", "", `{"name":"Cy"}`).Body, "store_full")
	rig.Check(t, command(t, node.Dir(), "backup", backup).Run())
	if code := node.Stop(syscall.SIGTERM); code == 0 {
		t.Error("it stops as if all were kept")
	}
	rig.Check(t, command(t, node.Dir(), "restore", backup).Run())
	node.Start()
	node.AwaitReady()
	if !has(node, "players/"+ada.ID) {
		t.Error("Ada is lost")
	}
}
