//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	xterm "golang.org/x/term"

	"flipside/internal/rig"
)

// A console is an 80×24 pseudo-terminal, and an emulator that shows what a person would see on it.
type console struct {
	t        *testing.T
	cmd      *exec.Cmd
	pty, tty *os.File
	mode     *xterm.State
	raw      rig.Output

	mu     sync.Mutex
	screen *vt.Emulator
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.Write(p)
}

func startConsole(t *testing.T, env []string, args ...string) *console {
	c := &console{t: t, cmd: command(t, t.TempDir(), args...), screen: vt.NewEmulator(80, 24)}
	var err error
	c.pty, c.tty, err = pty.Open()
	rig.Check(t, err)
	t.Cleanup(func() { _, _ = c.tty.Close(), c.pty.Close() })
	rig.Check(t, pty.Setsize(c.pty, &pty.Winsize{Rows: 24, Cols: 80}))
	c.mode = rig.Must(xterm.GetState(int(c.tty.Fd())))
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = c.tty, c.tty, c.tty
	c.cmd.Env = append(append(c.cmd.Env, "TERM=xterm-256color", "NO_COLOR=", "CI="), env...)
	rig.Check(t, c.cmd.Start())
	go func() { _, _ = io.Copy(io.MultiWriter(&c.raw, c), c.pty) }()
	go func() { _, _ = io.Copy(c.pty, c.screen) }() // its answers to queries
	c.shows("Your turn|'s turn|Press Enter")
	return c
}

func (c *console) text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.String()
}

// shows waits until a pattern is on the screen, and returns its groups.
func (c *console) shows(pattern string) (groups []string) {
	c.t.Helper()
	defer func() {
		if c.t.Failed() {
			c.t.Log("\n" + c.text())
		}
	}()
	rig.Eventually(c.t, "the screen shows "+pattern, func() bool {
		groups = regexp.MustCompile(pattern).FindStringSubmatch(c.text())
		return groups != nil
	})
	return groups
}

func (c *console) press(keys string) { rig.Must(c.pty.WriteString(keys)) }

// restored waits for the end, and checks that the terminal is as it was, with no card left on it.
func (c *console) restored() {
	c.t.Helper()
	_ = c.cmd.Wait() // a signal's exit code is not 0
	rig.Eventually(c.t, "the main screen is back", func() bool {
		return strings.Contains(c.raw.String(), ansi.ResetModeAltScreenSaveCursor) && !strings.Contains(c.text(), "│")
	})
	raw := c.raw.String()
	if *rig.Must(xterm.GetState(int(c.tty.Fd()))) != *c.mode || strings.LastIndex(raw, ansi.ShowCursor) < strings.LastIndex(raw, ansi.HideCursor) ||
		strings.LastIndex(raw, ansi.ResetModeMouseButtonEvent) < strings.LastIndex(raw, ansi.SetModeMouseButtonEvent) {
		c.t.Errorf("the terminal is not restored: %q", raw[max(0, len(raw)-200):])
	}
}

func TestTheFullScreenGameIsPlayedByArrowsMouseAndTyping(t *testing.T) {
	t.Parallel()
	c := startConsole(t, nil, "play")
	var m memory
	for _, row := range "ABCD" {
		m.see(string(row), strings.Fields(strings.Repeat("xxxx ", 5)))
	}
	flips, pairs := 0, 0
	for ; pairs < 10; flips++ {
		first := m.first
		place := m.choose(flips%2 == 1)
		row, col := int(place[0]-'A'), int(place[1]-'1')
		c.press([]string{
			strings.ToLower(place) + "\r",
			fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", 10+15*col, 5+4*row),
			strings.Repeat("\x1b[A", 3) + strings.Repeat("\x1b[D", 4) + strings.Repeat("\x1b[B", row) + strings.Repeat("\x1b[C", col) + "\r",
		}[flips%3])
		if pairs == 9 && flips%2 == 1 {
			pairs++
			continue
		}
		said := c.shows(map[int]string{0: "You (flipped) ", 1: "You (missed|found a pair): " + first + ` \w+ and `}[flips%2] + place + ` (\w+)\.`)
		if m.faces[place] = said[2]; said[1] == "found a pair" {
			m.grid[first], m.grid[place], pairs = said[2], said[2], pairs+1
		}
	}
	c.shows(fmt.Sprintf(`Solved in %d turns; par is 15\.6`, flips/2))
	for line := range strings.Lines(c.text()) { // the pictures are two cells wide
		if line = strings.TrimRight(line, " \n"); strings.Contains(line, "│") && ansi.StringWidth(line) != 78 {
			t.Errorf("this line is %d wide: %s", ansi.StringWidth(line), line)
		}
	}
	c.press("q")
	c.restored()
	c.shows(fmt.Sprintf(`Solved in %d turns`, flips/2))
}

func TestAListsNotesAreReadBeforeTheFullScreenCoversThem(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "words.csv")
	rig.Check(t, os.WriteFile(file, []byte("English,Spanish\ndog,perro\ncat,gato\n"), 0o600))
	c := startConsole(t, nil, "play", "--deck", file)
	c.shows(`(?s)heading.*Press Enter to play`)
	c.press("\r")
	c.shows("Your turn")
	c.press("q")
	c.restored()
}

func TestTheLargestGridFitsAndTheTerminalIsRestoredHoweverItEnds(t *testing.T) {
	t.Parallel()
	colour := regexp.MustCompile(`\x1b\[([0-9]+;)*(3[0-8]|9[0-7])[;m]`)
	for name, end := range map[string]func(*console){
		"ctrl-c":  func(c *console) { c.press("\x03") },
		"SIGTERM": func(c *console) { rig.Check(t, c.cmd.Process.Signal(syscall.SIGTERM)) },
		"SIGHUP":  func(c *console) { rig.Check(t, c.cmd.Process.Signal(syscall.SIGHUP)) },
	} {
		noColour := map[bool]string{true: "1"}[name == "SIGTERM"]
		c := startConsole(t, []string{"NO_COLOR=" + noColour}, "play", "--rows", "10", "--cols", "10")
		c.press("j10")
		c.shows(`(?s)flipside.* J .*You flipped J10.*q quit`)
		end(c)
		if c.restored(); colour.MatchString(c.raw.String()) != (noColour == "") {
			t.Errorf("with NO_COLOR=%q, colour is %v", noColour, noColour != "")
		}
	}
}

func TestTheFullScreenOffersABotWhenTheOtherHasLeft(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t)
	ben := node.Player("Ben")
	sock := node.Join(node.Room(ben, `{}`), ben)
	c := startConsole(t, nil, "play", node.URL+"/r/"+sock.Room.Code)
	sock.Send(`{"type":"leave"}`)
	c.shows("p play a bot instead")
	c.press("p")
	c.shows("Medium bot")
	c.press("q")
	c.restored()
}

func TestTheFullScreenGivesHelpAndShowsItsReminders(t *testing.T) {
	t.Parallel()
	c := startConsole(t, nil, "play", "--seed", "7", "--deck", "colours")
	c.press("?")
	c.shows("Enter for you")
	c.press("\r")
	c.shows("0 turns, helped")
	c.press("a1a2b1")
	c.shows(`A │ +\(yellow +││\(black heart\)││ +xxxx`)
	c.press("q")
	c.restored()
}
