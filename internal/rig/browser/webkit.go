package browser

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"flipside/internal/rig"
)

// StartWebKit runs WebKitGTK, which is Safari's engine, on a screen of its own. Each person is a browser of their own,
// driven over WebDriver. That doesn't pass the console on, so its errors fail no test.
func StartWebKit(t testing.TB) *Browser {
	t.Helper()
	driver, display := rig.Need(t, "WebKitWebDriver"), startScreen(t)
	return &Browser{t: t, Person: func() *Page {
		port := rig.FreePort()
		env := []string{"DISPLAY=" + display, "HOME=" + t.TempDir(), "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1"}
		rig.Run(t, "127.0.0.1:"+port, env, driver, "--port="+port)
		site := rig.NewSite(t, "http://127.0.0.1:"+port)
		opened := rig.Ask[struct{ Value struct{ SessionID string } }](site, "POST /session", "", `{"capabilities":{}}`)
		site.URL += "/session/" + opened.Value.SessionID
		t.Cleanup(func() { site.Call("DELETE ", "", "") })
		return webDriverPage(t, site)
	}}
}

// startScreen runs Xvfb, and returns its display.
func startScreen(t testing.TB) string {
	xvfb := exec.CommandContext(context.Background(), rig.Need(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
	rig.Tether(xvfb)
	out := rig.Must(xvfb.StdoutPipe())
	rig.Check(t, xvfb.Start())
	t.Cleanup(func() {
		_ = xvfb.Process.Signal(os.Interrupt) // it may have ended already
		_ = xvfb.Wait()
	})
	return ":" + strings.TrimSpace(rig.Must(bufio.NewReader(out).ReadString('\n')))
}

func webDriverPage(t testing.TB, session *rig.Site) *Page {
	p := newPage(t)
	p.navigate = func(url string) { rig.Ask[any](session, "POST /url", "", rig.JSON(object{"url": url})) }
	p.evaluate = func(js string) (string, error) {
		answer := session.Call("POST /execute/sync", "", rig.JSON(object{"script": "return " + js, "args": []any{}}))
		if answer.Status != 200 {
			return "", errors.New(answer.Body)
		}
		return rig.Decode[struct{ Value string }](answer.Body).Value, nil
	}
	p.pressAt = func(x, y float64) {
		rig.Ask[any](session, "POST /actions", "", rig.JSON(object{"actions": clickAt(x, y)}))
	}
	return p
}
