package browser

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/devices"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/launcher/flags"

	"flipside/internal/rig"
)

var wholeChromium = []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"}

// launched holds, for each program's path, the function that returns its one browser.
var launched sync.Map

func launchOnce(program string) (*rod.Browser, error) {
	once, _ := launched.LoadOrStore(program, sync.OnceValues(func() (*rod.Browser, error) { return launch(program) }))
	return once.(func() (*rod.Browser, error))()
}

// launch drives Chromium through pipes, so it ends with this process however that ends.
func launch(program string) (*rod.Browser, error) {
	profile, err := os.MkdirTemp("", "flipside-chromium")
	if err != nil {
		return nil, err
	}
	rig.AtExit(func() { _ = os.RemoveAll(profile) }) // it is a temporary folder anyway
	args := launcher.New().UserDataDir(profile).NoSandbox(os.Geteuid() == 0).
		Delete(flags.RemoteDebuggingPort).Set("remote-debugging-pipe").
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		Append("disable-features", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"). // else each window loads two pages of its own
		Set("host-resolver-rules", "MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost").
		FormatArgs()
	itsCommands, commands, err1 := os.Pipe()
	answers, itsAnswers, err2 := os.Pipe()
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	defer itsCommands.Close()
	defer itsAnswers.Close()
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.ExtraFiles = []*os.File{itsCommands, itsAnswers}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	rig.AtExit(func() {
		_ = commands.Close()
		_ = cmd.Wait() // how it ends says nothing of the pages
	})
	chromium := rod.New().Client(cdp.New().Start(pipes{commands, bufio.NewReader(answers)})).DefaultDevice(devices.Clear)
	return chromium, chromium.Connect()
}

// pipes carry DevTools messages, each of which ends in a zero byte.
type pipes struct {
	commands io.Writer
	answers  *bufio.Reader
}

func (p pipes) Send(message []byte) error {
	_, err := p.commands.Write(append(message, 0))
	return err
}

func (p pipes) Read() ([]byte, error) {
	message, err := p.answers.ReadBytes(0)
	return bytes.TrimSuffix(message, []byte{0}), err
}
