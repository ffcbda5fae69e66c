package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"flipside/internal/rig"
)

// A Browser opens pages, each for a person of its own.
type Browser struct {
	t testing.TB
	// Lively has the pages that are opened from now on keep their motion, their sound and a phone's fine pixels, which in
	// Chromium they otherwise do only in the long run.
	Lively bool
	// Person opens a blank page that shares nothing with any other but the clipboard.
	Person func() *Page
}

// Start returns a test's share of a headless Chromium, which all the tests of a package use and rig.Main ends. In it, the host
// lan.test is this machine, and no secure context.
func Start(t testing.TB) *Browser {
	t.Helper()
	return share(t, rig.Need(t, slices.Concat([]string{"chromium-headless-shell"}, wholeChromium)...))
}

// StartWhole is Start for a test that needs the browser around the page, which the headless shell leaves out.
func StartWhole(t testing.TB) *Browser {
	t.Helper()
	return share(t, rig.Need(t, wholeChromium...))
}

func share(t testing.TB, program string) *Browser {
	t.Helper()
	chromium, err := launchOnce(program)
	rig.Check(t, err)
	b := &Browser{t: t, Lively: rig.Long}
	b.Person = func() *Page {
		ctx, cancel := context.WithCancel(context.Background())
		profile := chromium.Context(ctx).MustIncognito()
		t.Cleanup(func() {
			defer cancel()
			rig.Check(t, profile.Close())
		})
		return openTab(t, profile, b.Lively)
	}
	return b
}

// Tab opens another tab of the same person.
func (p *Page) Tab() *Page { return openTab(p.t, p.Rod.Browser(), p.lively) }

func openTab(t testing.TB, profile *rod.Browser, lively bool) *Page {
	p := newPage(t)
	p.lively = lively
	p.Rod = profile.MustPage()
	p.navigate = func(url string) { rig.Check(t, p.Rod.Navigate(url)) }
	p.evaluate = func(js string) (string, error) { return p.evaluateIn(0, js) }
	go p.Rod.EachEvent(
		func(e *proto.RuntimeExecutionContextCreated) { p.latestContext.Store(int64(e.Context.ID)) },
		func(e *proto.RuntimeExceptionThrown) { p.complain(e.ExceptionDetails.Exception.Description) },
		func(e *proto.RuntimeConsoleAPICalled) {
			if e.Type == proto.RuntimeConsoleAPICalledTypeError {
				p.complain(e.Args[0].Description + e.Args[0].Value.Str())
			}
		},
		func(e *proto.LogEntryAdded) {
			if e.Entry.Level == proto.LogLogEntryLevelError {
				p.complain(e.Entry.Text + " " + e.Entry.URL)
			}
		},
	)()
	p.Before(clock)
	if !lively {
		p.Before(calm)
	}
	return p.Screen(1280, 800)
}

// evaluateIn takes 0 for the page itself.
func (p *Page) evaluateIn(context proto.RuntimeExecutionContextID, js string) (string, error) {
	answer, err := proto.RuntimeEvaluate{Expression: js, ContextID: context, AwaitPromise: true, ReturnByValue: true}.Call(p.Rod.Timeout(rig.Patience))
	if err != nil {
		return "", err
	} else if answer.ExceptionDetails != nil {
		return "", errors.New(answer.ExceptionDetails.Exception.Description)
	}
	return answer.Result.Value.Str(), nil
}

// Frame returns what a page's only frame shows, which must be from the same host. Its errors are the page's.
func (p *Page) Frame(selector string) *Page {
	frame := &Page{t: p.t}
	frame.evaluate = func(js string) (string, error) {
		return p.evaluateIn(proto.RuntimeExecutionContextID(p.latestContext.Load()), js)
	}
	frame.pressAt = func(x, y float64) {
		corner := Eval[[2]float64](p, fmt.Sprintf("((f, box = f.getBoundingClientRect()) => [box.x + f.clientLeft, box.y + f.clientTop])($(%q))", selector))
		p.pressAt(corner[0]+x, corner[1]+y)
	}
	frame.Until("window !== top && $('main')")
	return frame
}

// Screen sets the size of a desktop window, which has a mouse.
func (p *Page) Screen(width, height int) *Page {
	p.Rod.MustSetViewport(width, height, 1, false)
	p.pressAt = p.Mouse
	return p
}

// Mouse clicks at a point.
func (p *Page) Mouse(x, y float64) {
	for _, kind := range []proto.InputDispatchMouseEventType{"mousePressed", "mouseReleased"} {
		rig.Check(p.t, proto.InputDispatchMouseEvent{Type: kind, X: x, Y: y, Button: "left", ClickCount: 1}.Call(p.Rod))
	}
}

// Phone sets the size of a phone, which is tapped.
func (p *Page) Phone(width, height int) *Page {
	density := 1.0
	if p.lively {
		density = 2
	}
	p.Rod.MustSetViewport(width, height, density, true)
	rig.Check(p.t, proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(p.Rod))
	p.pressAt = func(x, y float64) {
		rig.Check(p.t, proto.InputDispatchTouchEvent{Type: "touchStart", TouchPoints: []*proto.InputTouchPoint{{X: x, Y: y}}}.Call(p.Rod))
		rig.Check(p.t, proto.InputDispatchTouchEvent{Type: "touchEnd", TouchPoints: []*proto.InputTouchPoint{}}.Call(p.Rod))
	}
	return p
}

// Prefer sets a media feature, such as prefers-color-scheme.
func (p *Page) Prefer(feature, value string) {
	rig.Check(p.t, proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: feature, Value: value}}}.Call(p.Rod))
}

// Before runs a script ahead of every page's own.
func (p *Page) Before(js string) *Page {
	p.Rod.MustEvalOnNewDocument(js)
	return p
}
