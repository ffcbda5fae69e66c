package rig

import (
	"flag"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

var atExit struct {
	sync.Mutex
	work []func()
}

// AtExit has Main end something that the tests of a package share. What was begun last is ended first.
func AtExit(end func()) {
	atExit.Lock()
	defer atExit.Unlock()
	atExit.work = append(atExit.work, end)
}

// turn locks the folder in which one run of go test has built its packages, until this process ends.
var turn = flock.New(filepath.Dir(filepath.Dir(os.Args[0])), flock.SetFlag(os.O_RDONLY))

// Overlap is for a TestMain whose tests spend much of their time waiting for other processes. Unless -parallel says otherwise,
// three then run for each core.
//
// With the race detector, such packages take turns: two at once can keep a node from the processor for longer than it waits for Redis.
func Overlap() {
	if Race {
		_ = turn.Lock() // where a folder can't be locked, they don't
	}
	Must(0, flag.Set("test.parallel", strconv.Itoa(3*runtime.GOMAXPROCS(0)))) // m.Run parses the command line after this
}

// Main runs a package's tests so that they overlap, and then ends what they have shared.
func Main(m *testing.M) {
	if signal.Ignored(syscall.SIGHUP) { // under nohup, the processes that tests hang up on would inherit that
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	Overlap()
	code := m.Run()
	for _, end := range slices.Backward(atExit.work) {
		end()
	}
	os.Exit(code)
}
