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

// Main runs a package's tests, and then ends what they have shared. They spend much of their time waiting for other processes,
// so unless -parallel says otherwise, three run for each core.
func Main(m *testing.M) {
	if signal.Ignored(syscall.SIGHUP) { // under nohup, the processes that tests hang up on would inherit that
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	Must(0, flag.Set("test.parallel", strconv.Itoa(3*runtime.GOMAXPROCS(0)))) // Run parses the command line after this
	code := m.Run()
	for _, end := range slices.Backward(atExit.work) {
		end()
	}
	os.Exit(code)
}
