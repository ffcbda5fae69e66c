package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"flipside/internal/rig"
)

// tree lists all that is below a folder.
func tree(t *testing.T, folder string) string {
	var names []string
	rig.Check(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		names = append(names, path)
		return err
	}))
	return strings.Join(names, "\n")
}

// begin starts a command, and waits until it says how far it has got.
func begin(t *testing.T, cmd *exec.Cmd) *rig.Output {
	out := new(rig.Output)
	cmd.Stdout, cmd.Stderr = out, out
	rig.Check(t, cmd.Start())
	rig.Eventually(t, "it shows its progress", func() bool { return strings.Contains(out.String(), " MB so far") })
	return out
}

func interrupt(t *testing.T, cmd *exec.Cmd, out *rig.Output) {
	rig.Check(t, cmd.Process.Signal(os.Interrupt))
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 { // the code tells
		t.Errorf("it ends with %v", cmd.ProcessState)
	}
	mentions(t, out.String(), "it was stopped. Nothing was changed")
}

// endless gives a stopped node's folder so much to back up that no test sees the end: 100 GB, which take no room.
func endless(t *testing.T, node *rig.Node) {
	folder := filepath.Join(node.Dir(), "flipside", "files", "pictures", "a")
	rig.Check(t, os.MkdirAll(folder, 0o700))
	rig.Check(t, os.WriteFile(folder+"/0", nil, 0o600))
	rig.Check(t, os.Truncate(folder+"/0", 20<<20))
	for i := range 5000 {
		rig.Check(t, os.Link(folder+"/0", folder+"/"+rig.JSON(i+1)))
	}
}

func TestANodeWaitsForABackupWhichCanBeStoppedAndLeavesNothing(t *testing.T) {
	t.Parallel()
	node, to := rig.StartNode(t), t.TempDir()
	ada := node.Player("Ada")
	node.Stop(syscall.SIGTERM)
	endless(t, node)
	for _, state := range []string{"stopped", "running"} {
		backup := command(t, node.Dir(), "backup", to+"/backup")
		out := begin(t, backup)
		if state == "stopped" {
			node.Start()
			says(t, node, "waiting for the data folder")
		}
		interrupt(t, backup, out)
		node.AwaitReady()
		if left := tree(t, to); left != to || !has(node, "players/"+ada.ID) {
			t.Errorf("%s: there is %s, and the node says %s", state, left, &node.Output)
		}
	}
}

func TestARestoreCanBeStoppedAndLeavesNothing(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	node.Stop(syscall.SIGTERM)
	backup, before := rig.Must(os.ReadFile(rig.Root("hub", "testdata", "household2.tar.gz"))), tree(t, node.Dir())
	for _, to := range [][]string{nil, {"--data", node.Dir() + "/new"}, {"--redis", rig.StartRedis(t).URL, "--files", node.Dir() + "/new"}} {
		restore := command(t, node.Dir(), append([]string{"restore", "-"}, to...)...)
		rig.Must(rig.Must(restore.StdinPipe()).Write(backup[:len(backup)-100]))
		interrupt(t, restore, begin(t, restore))
		if after := tree(t, node.Dir()); after != before {
			t.Errorf("with %s there was\n%s\nand is\n%s", to, before, after)
		}
	}
}
