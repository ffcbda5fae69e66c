package web_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

const places = "JSON.stringify($$('.card').map((c) => c.getBoundingClientRect()))"

func TestTheBoardFillsEveryScreenWithoutScrolling(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person()
	for _, grid := range []string{"2x2", "4x5", "10x10"} {
		p.Screen(1280, 800).Go(node.URL+"/").Choose("grid", grid)
		p.Start("bot")
		browser.NewMatch(p)
		// 640×400 is a laptop at 200% zoom.
		for _, size := range [][2]int{{320, 568}, {568, 320}, {390, 844}, {844, 390}, {640, 400}, {820, 1180}, {1280, 800}, {3840, 2160}} {
			p.Screen(size[0], size[1])
			p.Until(`(() => {
				const [first, last] = [$$('.card')[0], $$('.card').at(-1)].map((c) => c.getBoundingClientRect());
				const page = document.documentElement, seen = $$('.room > *').filter((e) => e.offsetWidth).map((e) => e.getBoundingClientRect());
				return innerWidth === %d && page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight && Math.min(first.width, first.height) >= 24 &&
					Math.max(first.width / first.height, first.height / first.width) <= 2.05 &&
					[first, last, ...seen].every((b) => b.left >= 0 && b.top >= 0 && b.right <= innerWidth + 1 && b.bottom <= innerHeight + 1) &&
					(last.right - first.left > 0.85 * innerWidth || last.bottom - first.top > 0.85 * innerHeight || last.right - first.left > 0.9 * $('.board').clientWidth ||
						last.bottom - first.top > 0.9 * $('.board').clientHeight);
			})()`, size[0])
		}
	}
}

// unused is the share of the table that the grid of cards leaves empty.
const unused = `((first, last, table) => 1 - (last.right - first.left) * (last.bottom - first.top) / table.width / table.height)(
	...[$$('.card')[0].parentElement, $$('.card').at(-1).parentElement, $('.board')].map((e) => e.getBoundingClientRect()))`

var screens = [][2]int{{320, 568}, {568, 320}, {360, 800}, {390, 844}, {844, 390}, {412, 915}, {640, 360}, {820, 1180}, {1180, 820}, {1280, 720}, {1920, 1080}}

// resize waits until the cards have followed.
func resize(p *browser.Page, size [2]int) {
	p.Screen(size[0], size[1]).Until("innerWidth === %d && %s", size[0], drawn)
	p.Until(drawn)
}

func TestNoScreenLeavesASixthOfItsTableEmptyOnTheGridThatItPicks(t *testing.T) {
	node, chromium := start(t)
	maker := node.Player("Maker")
	var words, photos, images []string
	for i := range 10 {
		words = append(words, fmt.Sprintf(`["Geschwindigkeitsbegrenzung %d","speed limit %[1]d"]`, i))
		photos = append(photos, fmt.Sprintf(`["%d","%[1]d"]`, i))
		images = append(images, fmt.Sprintf(`"%d":%q`, i, node.Picture(maker, rig.Photo(rig.Drawing(90+30*i, 200, color.Gray{Y: uint8(20 * i)}), 1))))
	}
	p := chromium.Person()
	for name, path := range map[string]string{
		"pictures": "/", "words": "/d/" + node.Deck(maker, `{"pairs":[%s]}`, strings.Join(words, ",")),
		"photos": "/d/" + node.Deck(maker, `{"pairs":[%s],"images":{%s}}`, strings.Join(photos, ","), strings.Join(images, ",")),
	} {
		for _, upright := range []bool{true, false} {
			own := slices.DeleteFunc(slices.Clone(screens), func(size [2]int) bool { return size[1] > size[0] != upright })
			p.Screen(own[0][0], own[0][1]).Go(node.URL+path).Choose("kind", "open")
			browser.NewMatch(p.Start("bot"))
			for _, size := range own {
				resize(p, size)
				shoot(t, p, fmt.Sprint("fill-", name, "-", size[0]))
				empty := browser.Eval[float64](p, unused)
				if t.Logf("%s at %v: %.0f%%", name, size, 100*empty); empty > 1.0/6 {
					t.Error("that is more than a sixth")
				}
			}
			is(t, "every photo is as wide as its card, and covers its place", browser.Eval[bool](p, `$$('.card .photo').every((photo) =>
				photo.offsetWidth >= photo.parentElement.clientWidth - 1 && getComputedStyle(photo).objectFit === 'cover')`), true)
		}
	}
}

func TestAQuickMatchFillsAnUprightPhoneThoughItsGridIsWide(t *testing.T) {
	node, chromium := start(t)
	bo := node.Player("Bo")
	node.Join(node.Match(bo, `{}`), bo)
	p := chromium.Person().Host(node.URL, "Ada")
	browser.NewMatch(p.Start("anyone"))
	for _, size := range screens {
		resize(p, size)
		empty := browser.Eval[float64](p, unused)
		if t.Logf("at %v: %.0f%%", size, 100*empty); empty > 1.0/6 {
			t.Error("that is more than a sixth")
		}
	}
}

func TestZoomingInMakesTheCardsLarger(t *testing.T) {
	node, chromium := start(t)
	ada := node.Player("Ada")
	for _, bots := range []string{`"easy"`, `"easy","easy","easy"`} {
		code := node.Room(ada, fmt.Sprintf(`{"seats":%d,"bots":[%s]}`, 2+strings.Count(bots, ","), bots))
		node.Join(code, ada).Close()
		p := as(chromium.Person(), ada).Go(node.URL + "/r/" + code)
		browser.NewMatch(p)
		for _, size := range [][2]int{{1024, 768}, {1280, 720}, {1366, 650}, {1920, 1080}} {
			var area [2]float64
			for i, zoom := range []int{1, 2} {
				resize(p, [2]int{size[0] / zoom, size[1] / zoom})
				area[i] = float64(zoom*zoom) * browser.Eval[float64](p, "$('.card').offsetWidth * $('.card').offsetHeight")
			}
			if t.Logf("with %s at %v: %.2f times the area", bots, size, area[1]/area[0]); area[1] <= area[0] {
				t.Error("that is no larger")
			}
		}
	}
}

func TestCardsRespondAtOnceNeverMoveAndShowAMissOnce(t *testing.T) {
	node, chromium := start(t)
	link := rig.StartProxy(t, node.Addr)
	match := chromium.Duel("http://"+link.Addr, "4x5")
	for _, p := range match.Pages {
		p.Phone(320, 568).Until("$('.card').offsetWidth < 70")
	}
	before := browser.Eval[string](match.Pages[0], places)
	mover := match.Mover()
	is(t, "the mover's tab", browser.Eval[string](mover, "document.title + $('link[rel=icon]').href.slice(-9)"), "▶ Your turn · flipside/turn.svg")

	// Each miss is timed on the page's own clock, from when it turns up until it turns back.
	const timeMisses = `(window.missed = [], new MutationObserver((changes) => { for (const {target: card, oldValue} of changes) {
		if (card.dataset.look === 'missed') card.since = performance.now();
		else if (oldValue === 'missed') missed.push(performance.now() - card.since);
	}}).observe($('.grid'), {subtree: true, attributeFilter: ['data-look'], attributeOldValue: true}))`
	for _, p := range match.Pages {
		p.Do(timeMisses)
	}
	missed := match.Miss()
	next := match.Mover()
	link.Stall()
	for _, card := range []int{19, 19, 18, 17} { // a double tap, the second card, and one too many
		next.Click(fmt.Sprintf("[data-card='%d']", card))
	}
	next.Until("$$('[data-look=lifted]').map((c) => c.dataset.card).join() === '18,19' && !$('[data-look=missed]')")
	link.Resume()
	missed.Until("missed.length >= 2")
	if shown := browser.Eval[float64](missed, "missed[0]"); shown < 1450 {
		t.Errorf("the other's flip cut a miss short, at %.0f ms", shown)
	}
	for _, p := range match.Pages {
		p.Until("!$('[data-look=lifted], [data-look=missed], [data-look=up]') && $$('[data-look=down] .front').every((f) => !f.textContent) && !$('#live').textContent")
	}
	is(t, "the cards' places", browser.Eval[string](match.Pages[0], places), before)
	next.Reload()
	next.Says("you")
	is(t, "a miss after a reload", browser.Eval[int](next, "$$('[data-look=missed]').length"), 0)
}

func TestAPairTakesItsOwnersColourAndMark(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person()
	alone(node, p, `,"rows":2,"cols":2`).Finish()
	v := rig.Get[room.View](node.Site, "rooms/"+codeOf(p))
	p.Says(fmt.Sprintf("All found in %d turns!", v.Players[0].Turns))
	p.Says("A perfect memory needs about 3 turns.")
	is(t, "a pair's look", browser.Eval[[]any](p, `[$('.front .mark').innerHTML === $('.players .mark').innerHTML,
		getComputedStyle($('.front')).borderColor === getComputedStyle($('.players li')).borderColor]`), `[true true]`)
}

func TestSoundsCanBeMutedForGoodAndMotionReduced(t *testing.T) {
	node, chromium := start(t)
	chromium.Lively = true
	p := chromium.Person().Before(`window.notes = 0; OscillatorNode.prototype.start = () => notes++; OscillatorNode.prototype.stop = () => {}`)
	match := alone(node, p, "")
	match.Play(1)
	p.Until("notes > 0")
	p.Press("Sound off")
	p.Reload()
	p.Until("$('.mine [aria-label=\"Sound off\"]').ariaPressed === 'true'")
	match.Play(2)
	is(t, "notes while muted", browser.Eval[int](p, "notes"), 0)

	const turning = "getComputedStyle($$('.sides')[19]).transitionDuration"
	is(t, "a card's turn", browser.Eval[string](p, turning), "0.26s")
	p.Prefer("prefers-reduced-motion", "reduce")
	is(t, "with reduced motion", browser.Eval[string](p, turning), "0s")
}

func TestTheCountdownFollowsTheServersClockAndNotTheDevicesAndItsLastSecondsLookUrgent(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Before(`const real = Date.now; Date.now = () => real() + 3600e3`).Host(node.URL, "Ada")
	p.Press("More choices")
	p.Choose("clock", "120")
	p.StopClock().Start("alone")
	p.Until("parseInt($('.clock').innerText) > 60 && parseInt($('.clock').innerText) <= 120 && !$('.status.urgent')")
	left := browser.Eval[time.Duration](p, "parseInt($('.clock').innerText)") * time.Second
	p.Skip(left - 5*time.Second)
	p.Until("parseInt($('.clock').innerText) === 5 && $('.status.urgent')")
}
