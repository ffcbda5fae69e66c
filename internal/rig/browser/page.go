// Package browser drives real browsers through the pages, as a person would: by what is on the screen, with a mouse,
// a finger or a keyboard. Only tests import it.
package browser

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod"

	"flipside/internal/rig"
)

// A Page is a tab. Any error on its console fails the test.
type Page struct {
	// Rod is the tab in Chromium, and nil in any other.
	Rod *rod.Page

	t testing.TB
	// evaluate returns the value of a JavaScript expression that gives a string, or a promise of one.
	evaluate func(js string) (string, error)
	pressAt  func(x, y float64)
	navigate func(url string)
	// words are those that it speaks, or nil for English.
	words  Words
	lively bool
	// latestContext is the last that scripts were given to run in: a frame's, if there is one.
	latestContext atomic.Int64

	mu        sync.Mutex
	errors    []string
	tolerated []string
}

func newPage(t testing.TB) *Page {
	p := &Page{t: t}
	t.Cleanup(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, message := range p.errors {
			t.Errorf("on the console: %s", message)
		}
	})
	return p
}

// Tolerate lets pass the console's errors that hold any of these texts, for a test that causes them on purpose.
func (p *Page) Tolerate(texts ...string) *Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tolerated = append(p.tolerated, texts...)
	return p
}

func (p *Page) complain(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, text := range p.tolerated {
		if strings.Contains(message, text) {
			return
		}
	}
	p.errors = append(p.errors, message)
}

const helpers = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];`

func (p *Page) try(js string) (string, error) {
	return p.evaluate("(async () => {" + helpers + "return JSON.stringify(await (" + js + ")) ?? 'null'})()")
}

// Eval returns the value of an expression, in which $ and $$ select elements.
func Eval[T any](p *Page, js string) (value T) {
	p.t.Helper()
	result, err := p.try(js)
	rig.Check(p.t, err)
	rig.Check(p.t, json.Unmarshal([]byte(result), &value))
	return value
}

// Do evaluates an expression for its effect. That may be to leave the page, which then gives no answer.
func (p *Page) Do(js string) {
	p.t.Helper()
	if _, err := p.try(js); err != nil && !strings.Contains(err.Error(), "navigated or closed") {
		p.t.Fatal(err)
	}
}

// Until waits until an expression is truthy, and returns it as JSON.
func (p *Page) Until(format string, args ...any) string {
	p.t.Helper()
	js := fmt.Sprintf(format, args...)
	began := time.Now()
	for {
		result, err := p.try("(window.testClock?.hurry(), " + js + ") || null")
		if err == nil && result != "null" {
			return result
		}
		if time.Since(began) > rig.Patience {
			text, _ := p.try("document.body.innerText")
			p.t.Fatalf("gave up waiting for %s (%v) on a page that says %s", js, err, text)
		}
		time.Sleep(min(10*time.Millisecond+time.Since(began)/3, 100*time.Millisecond)) // each look costs the browser some work
	}
}

// Go opens an address, and waits until the page has drawn itself.
func (p *Page) Go(url string) *Page {
	p.t.Helper()
	p.Do("window.left = true")
	p.navigate(url)
	p.Until("!window.left && $('main')")
	return p
}

// CloseTab ends the page with no word to the server. The person keeps their storage, and can Go somewhere again.
func (p *Page) CloseTab() {
	p.t.Helper()
	p.navigate("about:blank")
	p.Until("location.href === 'about:blank'")
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.Do("(window.left = true, void setTimeout(() => location.reload()))")
	p.Until("!window.left && $('main')")
}

// Says waits until some text can be seen.
func (p *Page) Says(text string) {
	p.t.Helper()
	p.Until("%s", p.saying(text))
}

func (p *Page) saying(text string) string {
	return fmt.Sprintf("new RegExp(%s).test($('#app').innerText)", rig.JSON(p.sayings(text, false)))
}

// Text waits for an element, and returns its text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.Until("$(%q)", selector)
	return Eval[string](p, fmt.Sprintf("$(%q).value ?? $(%[1]q).innerText", selector))
}
