package web_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

const weekdays = "Monday\tlunes\nTuesday\tmartes\nWednesday\tmiércoles\nThursday\tjueves\nFriday\tviernes\nSaturday\tsábado\nSunday\tdomingo\n" +
	"today\thoy\nweek\tsemana\nspeed limit\tGeschwindigkeitsbegrenzung"

// playList starts a game alone with a list's pairs.
func playList(node *server, p *browser.Page, list string) *browser.Match {
	match := alone(node, p, fmt.Sprintf(`,"deck":%q`, saveList(node, list)))
	match.Partners = partners(list, "\t")
	return match
}

func saveList(node *server, list string) (id string) {
	return node.Deck(node.Player("Maker"), "%s", rig.JSON(protocol.PastedList{Items: list}))
}

// showList opens the page of somebody who has found all of a list's pairs.
func showList(node *server, p *browser.Page, list string) {
	ada := node.Player("Ada")
	table := rig.Seated(node.Join(node.Room(ada, fmt.Sprintf(`{"seats":1,"deck":%q}`, saveList(node, list))), ada))
	table[0].Referee.Partners = partners(list, "\t")
	table.Finish()
	as(p, ada).Go(node.URL + "/r/" + table[0].Room.Code)
	p.Until("$('.room').dataset.phase === 'over' && $('.rematch').offsetWidth && %s", drawn)
}

// brokenWords lists the faces that go on to a new line with neither a space nor a hyphen, or reach past their card.
const brokenWords = `$$('.card .text').filter((text) => {
	const range = document.createRange(), top = (node, i) => (range.setStart(node, i), range.setEnd(node, i + 1), [...range.getClientRects()].at(-1)?.top);
	return text.scrollWidth > text.clientWidth || text.offsetHeight > text.parentNode.clientHeight || [...text.childNodes].some((node) =>
		[...node.data ?? ''].some((letter, i) => i > 0 && !(node.data[i - 1] + letter).includes(' ') && top(node, i) > top(node, i - 1) + 2));
}).map((text) => text.textContent)`

func TestWordsAreOneSizeWholeOrHyphenatedAndAPairsSidesDifferAndShareANumber(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person()
	showList(node, p, weekdays)
	for _, size := range [][2]int{{320, 568}, {390, 844}, {568, 320}, {1280, 720}} {
		p.Screen(size[0], size[1]).Until("innerWidth === %d && %s", size[0], drawn)
		shoot(t, p, fmt.Sprint("weekdays-", size[0]))
		is(t, "the longest word has hyphens", browser.Eval[bool](p, "$$('.soft').some((soft) => soft.offsetWidth > 0)"), true)
		is(t, "broken words", browser.Eval[[]string](p, brokenWords), "[]")
		sizes := browser.Eval[map[string]int](p, "$$('.card .text').reduce((n, {style}) => ({...n, [style.fontSize]: (n[style.fontSize] ?? 0) + 1}), {})")
		if slices.Max(slices.Collect(maps.Values(sizes))) < 16 {
			t.Errorf("at %v the 20 faces have the sizes %v", size, sizes)
		}
	}
	cards := browser.Eval[map[string][2]string](p, `Object.fromEntries($$('.card .front').map((front) =>
		[front.querySelector('.text').textContent, [front.querySelector('b').dataset.pair, getComputedStyle(front).color]]))`)
	numbers := map[string]bool{}
	for line := range strings.SplitSeq(weekdays, "\n") {
		one, other, _ := strings.Cut(line, "\t")
		if numbers[cards[one][0]] = true; cards[one][0] != cards[other][0] || cards[one][1] != cards["Monday"][1] || cards[one][1] == cards[other][1] {
			t.Errorf("%s has %v, and %s %v", one, cards[one], other, cards[other])
		}
	}
	is(t, "different numbers", len(numbers), 10)
}

func TestShortTermsStayReadableBesideLongDefinitions(t *testing.T) {
	node, chromium := start(t)
	var lines []string
	for n := range 10 {
		lines = append(lines, fmt.Sprintf("term %d\t%s%[1]d", n, strings.Repeat("the high ground between two rivers ", 3)))
	}
	p := chromium.Person().Phone(360, 640)
	showList(node, p, strings.Join(lines, "\n"))
	is(t, "broken words", browser.Eval[[]string](p, brokenWords), "[]")
	is(t, "large terms", browser.Eval[int](p, "$$('.card [data-side=\"0\"] .text').filter((text) => parseFloat(text.style.fontSize) >= 14).length"), 10)
}

func TestACardThatIsDownTellsNothingOfItsFaceOrItsSide(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(320, 568)
	playList(node, p, weekdays).Miss()
	p.Until(`!$('[data-look=missed]') && new Set($$('[data-look=down] .front').map((front) => front.outerHTML)).size === 1 && !$('.spotlight .front')`)
}

func TestACardTooSmallToReadIsShownLargeWhileItIsUp(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(320, 568)
	alone(node, p, `,"rows":10,"cols":10`).Play(1)
	p.Until("$('.card').offsetWidth < 32 && $('.spotlight .picture').offsetHeight > 45 && $('[data-look=up]').ariaLabel.endsWith($('.spotlight .text').innerText)")
	p.Screen(1920, 1080).Until("!$('.spotlight').offsetHeight")
}

func TestColoursAreDrawnAndNeedNoFont(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Screen(1600, 1000)
	for deck, grid := range map[string]string{"colours": "6x8", "shapes": "6x6", "animals": "10x10"} {
		ada := node.Player("Ada")
		rows, cols, _ := strings.Cut(grid, "x")
		end := rig.Seated(node.Join(node.Room(ada, fmt.Sprintf(`{"seats":1,"deck":%q,"rows":%s,"cols":%s}`, deck, rows, cols)), ada)).Finish()
		p.Go(node.URL + "/w/" + end.Code)
		p.Until("$$('.card .picture').length === %d", len(end.Grid))
		shoot(t, p, deck)
		is(t, deck+" has emoji", browser.Eval[bool](p, "$$('.card .picture').some((picture) => picture.textContent)"), deck == "animals")
	}
}

func TestAWinIsCelebratedALossIsNotAndNoCardMovesForEither(t *testing.T) {
	node, chromium := start(t)
	chromium.Lively = true
	_, pages := seat(node, chromium, 2, "", "Ada", "Ben") // three pairs can't be drawn
	match := browser.NewMatch(pages...)
	var before [2]string
	for i, p := range pages {
		p.Do(`new MutationObserver(() => { window.pairs ||= !!$('.fresh'); window.confetti ||= !!$('.confetti i') }).observe($('.room'), {subtree: true, attributes: true})`)
		before[i] = browser.Eval[string](p, places)
	}
	match.Finish()
	for i, p := range pages {
		won := strings.Contains(p.Text(".verdict"), "You win!")
		is(t, "the mood, the confetti and a pair's cheer", browser.Eval[[]any](p, "[$('.result').dataset.mood, confetti, pairs]"),
			[]any{map[bool]string{true: "win", false: "loss"}[won], won, true})
		is(t, "the cards' places", browser.Eval[string](p, places), before[i])
		p.Press("Show the cards")
		p.Until("$('.result').offsetHeight < 60")
		p.Press("Show the cards")
		p.Press("Play again")
	}
	browser.NewMatch(pages...)
	for i, p := range pages {
		p.Until("!$('.confetti i') && $$('.wins').length === 2")
		is(t, "the cards' places in the next game", browser.Eval[string](p, places), before[i])
	}
}

func TestWithReducedMotionNothingMoves(t *testing.T) {
	node, chromium := start(t)
	chromium.Lively = true
	p := chromium.Person()
	p.Prefer("prefers-reduced-motion", "reduce")
	p.Host(node.URL, "Ada").Choose("grid", "2x3")
	p.Do(`(window.moved = [], ['animationstart', 'transitionrun'].forEach((kind) => addEventListener(kind, (e) => moved.push(e.target.className))))`)
	browser.NewMatch(p.Start("alone")).Finish()
	p.Until("$('[data-mood=win] .mascot')")
	p.Until(drawn)
	p.Until(settled) // an animation that is to begin later would be there already
	p.Skip(time.Minute)
	p.Until("!$('.celebrating') && %s", drawn)
	is(t, "what moved", browser.Eval[[]any](p, "moved"), "[]")
}

func TestGentlePlayAndTheCardsNamesAreRememberedOnTheDevice(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 844)
	const place = "getComputedStyle($('[data-card=\"19\"] .back'), '::before').content"
	alone(node, p, "")
	is(t, "a card's name, unasked", browser.Eval[string](p, place), `""`)
	p.Press("Menu")
	p.Choose("pace", "tap")
	p.Click("[name=places]")
	p.Reload()
	browser.NewMatch(p).Miss()
	is(t, "a card's name", browser.Eval[string](p, place), `"D5"`)
	p.Skip(time.Minute)
	p.Until("!$('.card.settling') && $$('[data-look=missed]').length === 2") // so it has been drawn a minute later
	p.Click("[data-look=missed]")
	p.Until("!$('[data-look=missed], [data-look=up], [data-look=lifted]')")
}

func TestTheScreenStaysOnDuringAGameAndNoLonger(t *testing.T) {
	node, chromium := start(t)
	// A browser with no screen refuses a real lock.
	p := chromium.Person().Before(`window.locks = 0; navigator.wakeLock.request = async () => (locks++, {release: () => locks--})`).Host(node.URL, "Ada")
	p.Choose("grid", "2x2")
	is(t, "locks at home", browser.Eval[int](p, "locks"), 0)
	match := browser.NewMatch(p.Start("alone"))
	p.Until("locks === 1")
	match.Finish()
	p.Until("locks === 0")
	p.Press("Play again")
	p.Until("locks === 1")
	p.Skip(10 * time.Minute)
	p.Until("locks === 0")
	browser.NewMatch(p).Play(1)
	p.Until("locks === 1")
	p.Do("history.back()")
	p.Until("locks === 0")
}

func TestAWakeLockThatWasRefusedIsAskedForAgainAtTheNextTap(t *testing.T) {
	node, chromium := start(t)
	const likeWebKit = `window.locks = window.refusals = 0; navigator.wakeLock.request = async () => {
		if (!window.event?.isTrusted || event.type !== 'click') throw refusals++;
		return locks++, {release: () => locks--};
	}`
	p := chromium.Person().Before(likeWebKit)
	match := alone(node, p, "")
	p.Until("refusals === 1")
	match.Play(2)
	p.Until("locks === 1 && refusals === 1")
}

func TestALoneEmojiFillsItsCardAndASharedFaceGetsItsPartnersNumber(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person()
	const list = "👩🏽\u200d🚀\tastronaut\n🇳🇴\tNorway\n❤️\tlove\n7\tseven\n🍎🍎\ttwo\n3×4\t12\n2×6\t12"
	playList(node, p, list).Finish()
	is(t, "the emoji", browser.Eval[[]string](p, "$$('.card .lone').map((emoji) => emoji.textContent).sort()"), []string{"❤️", "🇳🇴", "👩🏽\u200d🚀"})
	is(t, "the numbers", browser.Eval[string](p, "$$('[data-pair]').map((b) => b.dataset.pair).sort().join('')"), "112233445566")
}
