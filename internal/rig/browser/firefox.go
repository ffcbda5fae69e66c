package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"flipside/internal/rig"
)

// StartFirefox runs a headless Firefox, and drives it over WebDriver BiDi. Its pages are for one goroutine.
func StartFirefox(t testing.TB) *Browser {
	t.Helper()
	program, port, profile := rig.Need(t, "firefox-esr", "firefox"), rig.FreePort(), t.TempDir()
	// Loopback is never proxied, so this only stops Firefox calling home.
	const offline = `user_pref("network.proxy.type", 1); user_pref("network.proxy.http", "127.0.0.1"); user_pref("network.proxy.http_port", 1);
		user_pref("network.proxy.ssl", "127.0.0.1"); user_pref("network.proxy.ssl_port", 1); user_pref("network.dns.disabled", true);`
	rig.Check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(offline), 0o600))
	rig.Run(t, "127.0.0.1:"+port, []string{"HOME=" + t.TempDir()}, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port)
	b := &bidi{t: t}
	rig.Eventually(t, "Firefox takes a session", func() bool {
		var err error
		//nolint:bodyclose // Dial closes it
		b.conn, _, err = websocket.Dial(t.Context(), "ws://127.0.0.1:"+port+"/session", nil)
		return err == nil
	})
	b.conn.SetReadLimit(1 << 22)
	t.Cleanup(func() {
		_, _ = b.call("browser.close", object{}) // it may go before it answers
		<-b.conn.CloseRead(context.Background()).Done()
	})
	b.must("session.new", object{"capabilities": object{}})
	b.must("session.subscribe", object{"events": []string{"log.entryAdded"}})
	return &Browser{t: t, Person: b.person}
}

type object = map[string]any

type bidi struct {
	t     testing.TB
	conn  *websocket.Conn
	id    int
	pages []*Page
}

type bidiResult struct {
	Context, UserContext string
	Result               struct{ Value string }
	ExceptionDetails     struct{ Text string }
}

func (b *bidi) call(method string, params object) (bidiResult, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*rig.Patience)
	defer cancel()
	b.id++
	err := wsjson.Write(ctx, b.conn, object{"id": b.id, "method": method, "params": params})
	for err == nil {
		var m struct {
			ID      int
			Message string
			Result  json.RawMessage
			Params  struct{ Level, Text string }
		}
		var result bidiResult
		switch err = wsjson.Read(ctx, b.conn, &m); {
		case m.Params.Level == "error":
			b.pages[0].complain(m.Params.Text)
		case m.ID == b.id && m.Message != "":
			return result, errors.New(m.Message)
		case m.ID == b.id:
			err = json.Unmarshal(m.Result, &result)
			return result, err
		}
	}
	return bidiResult{}, fmt.Errorf("%s: %w", method, err)
}

func (b *bidi) must(method string, params object) bidiResult {
	result, err := b.call(method, params)
	rig.Check(b.t, err)
	return result
}

func (b *bidi) person() *Page {
	user := b.must("browser.createUserContext", object{}).UserContext
	tab := b.must("browsingContext.create", object{"type": "window", "userContext": user}).Context
	p := newPage(b.t)
	b.pages = append(b.pages, p)
	p.navigate = func(url string) {
		b.must("browsingContext.navigate", object{"context": tab, "url": url, "wait": "complete"})
	}
	p.evaluate = func(js string) (string, error) {
		answer, err := b.call("script.evaluate", object{"expression": js, "target": object{"context": tab}, "awaitPromise": true})
		if answer.ExceptionDetails.Text != "" {
			err = errors.New(answer.ExceptionDetails.Text)
		}
		return answer.Result.Value, err
	}
	p.pressAt = func(x, y float64) {
		b.must("input.performActions", object{"context": tab, "actions": clickAt(x, y)})
	}
	return p
}

// clickAt is a click as WebDriver's actions.
func clickAt(x, y float64) []object {
	return []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}
}
