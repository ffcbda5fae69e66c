// Package rig starts the real parts that tests run against: Redis in its three shapes, flipside nodes, proxies and
// sockets. Everything listens on loopback, and ends with the test that started it. Only tests import it.
package rig

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"
)

// Patience is how long a test waits for anything. It is no measure of speed.
const Patience = 30 * time.Second

// Long is set by .ci/long. Tests that are long by nature then run in full, and otherwise one short case of each.
var Long = os.Getenv("FLIPSIDE_LONG") != ""

// InCI skips a test unless .ci/run or .ci/long runs it. It is for one that starts a slow program, tours every screen, or builds
// flipside again.
func InCI(t testing.TB) {
	t.Helper()
	if !Long && os.Getenv("CI") == "" {
		t.Skip(".ci/run runs this; here, set CI=true")
	}
}

// Scale returns long when Long is set, and otherwise short.
func Scale[T any](short, long T) T {
	if Long {
		return long
	}
	return short
}

var installs = map[string]string{
	"redis-server":    "apt-get install redis-server, or brew install redis",
	"valkey-server":   "micromamba install -c conda-forge valkey-server",
	"docker-compose":  "micromamba install -c conda-forge docker-compose",
	"weed":            "micromamba install -c conda-forge seaweedfs",
	"caddy":           "apt-get install caddy, or brew install caddy",
	"nginx":           "apt-get install nginx-light, or brew install nginx",
	"chromium":        "apt-get install chromium fonts-noto-color-emoji",
	"WebKitWebDriver": "apt-get install webkit2gtk-driver",
	"Xvfb":            "apt-get install xvfb",
	"firefox-esr":     "apt-get install firefox-esr",
}

// Need returns the path of a program, under any of its names. Without it the test is skipped.
func Need(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Skip(t, names[0]+" is not on PATH; install it with: "+cmp.Or(installs[names[0]], "your system's package manager"))
	return ""
}

// Skip skips a test that lacks something. In CI that is a failure.
func Skip(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Root returns a path within the repository.
func Root(path ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, path...)...)
}

// Eventually waits for a condition.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Must returns a value, or panics with the error that came in its place.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var handedOut sync.Map

// FreePort returns a port below those that the system gives to outgoing connections, so that a process which is
// killed can have its own again. It is above 10080, the highest of those that browsers refuse to open.
func FreePort() string {
	for {
		port := strconv.Itoa(10_081 + rand.IntN(22_000))
		if _, taken := handedOut.LoadOrStore(port, true); taken {
			continue
		}
		if l, err := Listen("127.0.0.1:" + port); err == nil && l.Close() == nil {
			return port
		}
	}
}

// Listen listens on a TCP address.
func Listen(address string) (net.Listener, error) {
	return new(net.ListenConfig).Listen(context.Background(), "tcp", address)
}

func dial(address string) (net.Conn, error) {
	return (&net.Dialer{Timeout: time.Second}).DialContext(context.Background(), "tcp", address)
}

func listening(address string) bool {
	conn, err := dial(address)
	return err == nil && conn.Close() == nil
}
