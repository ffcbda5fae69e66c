package rig

import (
	"flag"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"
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

// Overlap is for a TestMain whose tests spend much of their time waiting for other processes. Unless -parallel says otherwise,
// three then run for each core.
func Overlap() {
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
