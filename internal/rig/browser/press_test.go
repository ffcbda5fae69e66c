package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"flipside/internal/rig"
)

const twoButtons = `<!doctype html><link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">
	<div id="busy"></div><main><p><button id="yes">Yes</button><p><button id="no">No</button></main>
	<script>const pressed = []; document.onclick = ({target}) => pressed.push(target.innerText)</script>`

func TestMain(m *testing.M) { rig.Main(m) }

func TestAPressReachesItsButtonOnceOnAPageThatChanges(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { rig.Must(fmt.Fprint(w, twoButtons)) }))
	defer site.Close()
	browsers := map[string]func(testing.TB) *Page{
		"Chromium": func(t testing.TB) *Page { return Start(t).Person() },
		"a phone":  func(t testing.TB) *Page { return Start(t).Person().Phone(390, 664) },
	}
	if rig.Long { // these take seconds to start, and the short run has each press its way through a match
		browsers["Firefox"] = func(t testing.TB) *Page { return StartFirefox(t).Person() }
		browsers["WebKit"] = func(t testing.TB) *Page { return StartWebKit(t).Person() }
	}
	for name, open := range browsers {
		t.Run(name, func(t *testing.T) {
			p := open(t).Go(site.URL)
			pressAt := p.pressAt
			p.pressAt = func(x, y float64) {
				p.pressAt = pressAt
				p.Do("$('main').append($('#yes').parentNode)") // No takes its place under the finger
				pressAt(x, y)
			}
			p.Press("Yes")

			// The page waits until the button has been looked for three times.
			p.Do(`($('#busy').className = 'on', window.looks = 0,
				Object.defineProperty($('#no'), 'offsetWidth', {get: () => ($('#busy').classList.toggle('on', ++looks < 3), 1)}))`)
			p.pressAt = func(x, y float64) {
				if Eval[bool](p, "!!$('#busy.on')") {
					t.Error("pressed on a page that was about to go")
				}
				pressAt(x, y)
			}
			p.Press("No")

			p.Do("$('#yes').addEventListener('pointerdown', ({target}) => target.replaceWith(target.cloneNode(true)))")
			p.Press("Yes")
			if got := p.Until("pressed.length > 2 && pressed.join()"); got != `"Yes,No,Yes"` {
				t.Errorf("pressed %s", got)
			}
		})
	}
}
