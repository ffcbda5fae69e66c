package browser

import (
	_ "embed"
	"fmt"
	"time"
)

//go:embed clock.js
var clock string

// calm takes from a page what costs most of a browser's time, and what only a few tests look at: motion, sound, and redrawing
// ten times a second while no test is waiting for it.
const calm = `{
	const still = new CSSStyleSheet();
	still.replaceSync('*, ::before, ::after { animation: none !important; transition: none !important }');
	document.adoptedStyleSheets = [still];
	delete window.AudioContext;
	testClock.leastInterval = 1000;
}`

// StopClock has time stand still on a page in Chromium, so that what it shows for a while stays until Skip.
func (p *Page) StopClock() *Page {
	p.t.Helper()
	p.Do("testClock.stop()")
	return p
}

// StartClock undoes StopClock.
func (p *Page) StartClock() {
	p.t.Helper()
	p.Do("testClock.start()")
}

// Skip moves a page's clock on, and has it redraw and poll. Its timeouts keep their real time, so no call or socket is given up.
func (p *Page) Skip(d time.Duration) {
	p.t.Helper()
	p.Do(fmt.Sprintf("testClock.skip(%d)", d.Milliseconds()))
}

// FireTimeouts runs at once those of a page's timeouts that were set for so long or less.
func (p *Page) FireTimeouts(longest time.Duration) {
	p.t.Helper()
	p.Do(fmt.Sprintf("testClock.fire(%d)", longest.Milliseconds()))
}

// Catch has the page itself look out for a state that passes, at each of its changes from now on. It returns a function that
// waits until the expression has been truthy.
func (p *Page) Catch(format string, args ...any) (caught func()) {
	p.t.Helper()
	js := fmt.Sprintf(format, args...)
	p.Do(fmt.Sprintf(`void new MutationObserver((_, observer) => {
		if (!(%s)) return;
		window.caught = {...window.caught, [%[1]q]: true};
		observer.disconnect();
	}).observe(document, {subtree: true, childList: true, attributes: true, characterData: true})`, js))
	return func() {
		p.t.Helper()
		p.Until("window.caught?.[%q]", js)
	}
}

// CatchText is Catch for some text that can be seen.
func (p *Page) CatchText(text string) (caught func()) {
	p.t.Helper()
	return p.Catch("%s", p.saying(text))
}
