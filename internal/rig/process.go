package rig

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// An Output collects what a process prints, and can be read meanwhile.
type Output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// A Process is a server that a test can kill and start again on the same address.
type Process struct {
	Addr   string
	Output Output

	t      testing.TB
	argv   []string
	env    []string
	races  []string
	dir    string
	cmd    *exec.Cmd
	exited chan struct{}
}

// Run starts a program in a folder of its own, and waits until it listens on addr.
func Run(t testing.TB, addr string, env []string, argv ...string) *Process {
	t.Helper()
	p := &Process{Addr: addr, t: t, argv: argv, env: env, races: WatchRaces(t), dir: t.TempDir()}
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			out := p.Output.String()
			t.Logf("%s on %s printed:\n%s", filepath.Base(argv[0]), addr, out[max(0, len(out)-500):])
		}
	})
	p.Start()
	return p
}

// DataHome returns the variables that put a node's default data folder at flipside below another, and not the user's.
func DataHome(dir string) []string { return []string{"XDG_DATA_HOME=" + dir, "FLIPSIDE_DATA="} }

// Start runs the program again after it has ended.
func (p *Process) Start() {
	p.t.Helper()
	cmd, exited := exec.CommandContext(context.Background(), p.argv[0], p.argv[1:]...), make(chan struct{})
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p.dir, slices.Concat(os.Environ(), DataHome(p.dir), p.races, p.env), &p.Output, &p.Output, Patience/10
	Tether(cmd)
	Check(p.t, cmd.Start())
	p.cmd, p.exited = cmd, exited
	go func() {
		_ = cmd.Wait() // Stop reads the exit code
		close(exited)
	}()
	Eventually(p.t, p.Addr+" listens", func() bool {
		select {
		case <-exited:
			p.t.Fatalf("%s ended as it started", p.argv[0])
		default:
		}
		return listening(p.Addr)
	})
}

// Dir is the folder that the program runs in.
func (p *Process) Dir() string { return p.dir }

// Pid is the running program's.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Signal sends a signal, unless the program has ended.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Stop sends a signal, and returns the exit code once the program has ended.
func (p *Process) Stop(signal os.Signal) int {
	if p.cmd == nil {
		return 0
	}
	p.Signal(signal)
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// Kill ends the program with no chance to clean up.
func (p *Process) Kill() { p.Stop(os.Kill) }

// A Node is flipside serving in a process of its own.
type Node struct {
	*Process
	*Site
}

// StartNode runs flipside serve with these flags, and waits until it is ready.
func StartNode(t testing.TB, flags ...string) *Node {
	t.Helper()
	return StartNodeAt(t, Binary(t), "127.0.0.1:"+FreePort(), nil, flags...)
}

// StartNodeAt is StartNode for a given binary, address and environment.
func StartNodeAt(t testing.TB, binary, addr string, env []string, flags ...string) *Node {
	t.Helper()
	n := &Node{Run(t, addr, env, append([]string{binary, "serve", "--listen", addr}, flags...)...), NewSite(t, "http://"+addr)}
	n.AwaitReady()
	return n
}
