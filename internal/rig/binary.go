package rig

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

// Race reports whether this test binary has the race detector. If so, the flipside that it builds has it too.
var Race = func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

// WatchRaces returns the variables with which a process reports its races to a test, and fails it. Call it before starting the
// process, so that the reports are read after that has ended.
func WatchRaces(t testing.TB) []string {
	if !Race {
		return nil
	}
	dir := t.TempDir()
	t.Cleanup(func() {
		for _, report := range Must(os.ReadDir(dir)) {
			t.Errorf("a process has a race:\n%s", Must(os.ReadFile(filepath.Join(dir, report.Name()))))
		}
	})
	return []string{fmt.Sprintf(`GORACE=log_path="%s" atexit_sleep_ms=0`, filepath.Join(dir, "race"))}
}

// build returns the path of a new flipside, which Main removes.
func build(race bool, flags ...string) (string, error) {
	dir, err := os.MkdirTemp("", "flipside-test")
	if err != nil {
		return "", err
	}
	AtExit(func() { _ = os.RemoveAll(dir) }) // it is a temporary folder anyway
	flags = append(flags, fmt.Sprint("-race=", race))
	binary := filepath.Join(dir, "flipside")
	// Go's cache keeps a program that go run has linked, and none that go build has.
	args := slices.Concat([]string{"run", "-C", Root(), "-exec", "cp"}, flags, []string{"./cmd/flipside", binary})
	if runtime.GOOS == "windows" {
		binary += ".exe"
		args = slices.Concat([]string{"build", "-C", Root(), "-o", binary}, flags, []string{"./cmd/flipside"})
	}
	if out, err := exec.CommandContext(context.Background(), "go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building flipside: %w\n%s", err, out)
	}
	return binary, nil
}

var (
	plainBinary = sync.OnceValues(func() (string, error) { return build(false) })
	racedBinary = sync.OnceValues(func() (string, error) { return build(true) })
)

// Binary builds flipside, once, and returns its path.
func Binary(t testing.TB) string {
	t.Helper()
	if !Race {
		return PlainBinary(t)
	}
	binary, err := racedBinary()
	Check(t, err)
	return binary
}

// PlainBinary is Binary without the race detector, for a test of memory, which the detector multiplies.
func PlainBinary(t testing.TB) string {
	t.Helper()
	binary, err := plainBinary()
	Check(t, err)
	return binary
}

// BinaryWith builds flipside as if the repository had some more files, which are given by their paths.
func BinaryWith(files map[string]string) (string, error) {
	dir, err := os.MkdirTemp("", "flipside-overlay")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	replace := map[string]string{}
	for path, content := range files {
		replace[path] = filepath.Join(dir, fmt.Sprint(len(replace)))
		if err := os.WriteFile(replace[path], []byte(content), 0o600); err != nil {
			return "", err
		}
	}
	overlay := filepath.Join(dir, "overlay.json")
	if err := os.WriteFile(overlay, []byte(JSON(map[string]any{"Replace": replace})), 0o600); err != nil {
		return "", err
	}
	return build(Race, "-overlay", overlay)
}
