package web_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

var shots = flag.String("shots", "", "save a picture of every screen in this folder")

const (
	settled = "document.getAnimations().every((a) => a.effect.getTiming().iterations === Infinity)"
	drawn   = "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))"
)

func picture(t *testing.T, p *browser.Page, file string) {
	p.Until(drawn)
	p.Until(settled)
	rig.Check(t, os.WriteFile(file, rig.Must(p.Rod.Screenshot(false, &proto.PageCaptureScreenshot{})), 0o600))
}

func shoot(t *testing.T, p *browser.Page, name string) {
	if *shots != "" {
		picture(t, p, filepath.Join(*shots, name+".png"))
	}
}

// cutOff lists the texts that reach past the screen, or past a box that hides or frames them, where no scrolling helps.
const cutOff = `(() => {
	const found = [], texts = document.createTreeWalker($('dialog[open]') ?? $('#app'), NodeFilter.SHOW_TEXT);
	for (let text; text = texts.nextNode();) {
		const holder = text.parentElement, range = document.createRange();
		if (!text.data.trim() || !holder.checkVisibility({visibilityProperty: true}) || holder.closest('.unseen, option, svg, .picture, .tag, .wins, .turns li + li, [data-name=bot] legend, .crowd small > :first-child, .name bdi')) continue;
		range.selectNode(text);
		const box = range.getBoundingClientRect(), slack = parseFloat(getComputedStyle(holder).fontSize) / 3;
		for (let frame = holder, scrolls = !$('.room'); frame; frame = frame.parentElement) {
			const overflow = getComputedStyle(frame).overflowY, whole = frame === document.documentElement;
			if (frame.matches('.slips, .ranked')) break; // they scroll sideways
			scrolls ||= overflow === 'auto';
			if (!whole && overflow === 'visible' && !frame.matches('button, .button, .choice, .players li, .panel')) continue;
			const edge = whole ? new DOMRect(0, 0, frame.clientWidth, innerHeight) : frame.getBoundingClientRect();
			const upright = whole || overflow === 'auto' ? !scrolls : !scrolls || !frame.matches('.panel');
			if (box.left < edge.left - 1 || box.right > edge.right + 1 || upright && (box.top < edge.top - slack || box.bottom > edge.bottom + slack)) found.push('cut off: ' + text.data);
		}
	}
	return document.documentElement.scrollWidth > innerWidth ? [...found, 'it scrolls sideways'] : found;
})()`

// covered lists a room's controls that its banner or its offer to stop waiting lies over, and the parts of a chip that meet or hang off it.
const covered = `(() => {
	const box = (e) => e.getBoundingClientRect(), shown = (e) => e.checkVisibility({visibilityProperty: true}) && box(e).width > 0;
	const meet = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
	const found = $$('.banner:not(:empty), .absence').filter(shown).flatMap((over) => $$('.room .tool, .room .logo img').filter((control) =>
		shown(control) && !over.contains(control) && meet(box(over), box(control))).map((control) => over.className + ' covers ' + control.ariaLabel));
	for (const wins of $$('.players .wins').filter(shown)) {
		const chip = wins.closest('li');
		if (box(wins).bottom > box(chip).bottom || [...chip.querySelectorAll('.help, .score b, small > :last-child')].some((e) => shown(e) && meet(box(e), box(wins))))
			found.push('the trophy is out of place for ' + chip.innerText);
	}
	return found;
})()`

const violations = `axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], preload: false}).then((result) =>
	result.violations.map((v) => v.id + ': ' + v.nodes[0].html + v.nodes[0].failureSummary))`

type look struct {
	scheme        string
	width, height int
	axe           bool
}

var looks = []look{{"dark", 1920, 1080, false}, {"light", 1280, 720, true}, {"light", 568, 320, false}, {"dark", 320, 568, true}, {"light", 390, 844, false}}

// An inspector looks at screens at some sizes, light and dark.
type inspector struct {
	t        *testing.T
	chromium *browser.Browser
	axe      string
	looks    []look
	// tag and words are its language, if that isn't English.
	tag   string
	words browser.Words
	// further, if not empty, is an expression that lists more faults.
	further string
	// clock is that of its node's store, on a tour that has to skip some time.
	clock *storeClock
}

func axe(t *testing.T) string {
	script, err := os.ReadFile("node_modules/axe-core/axe.min.js")
	if err != nil {
		rig.Skip(t, "axe-core is missing; install it with: npm ci --prefix client/web")
	}
	return string(script)
}

func (in inspector) person() *browser.Page {
	in.chromium.Lively = in.chromium.Lively || *shots != ""
	return in.equip(in.chromium.Person())
}

func (in inspector) equip(p *browser.Page) *browser.Page {
	rig.Check(in.t, proto.EmulationSetScrollbarsHidden{Hidden: true}.Call(p.Rod)) // a phone's take no room
	if in.words != nil {
		p.Speak(in.tag, in.words)
	}
	return p
}

// check fails the test if anything is cut off, or axe finds anything.
func (in inspector) check(p *browser.Page, name string) {
	in.t.Helper()
	p.Until("!$('.room :is([data-look=missed], [data-look=down] .text, .fresh, .confetti i)') || testClock.skip(1000)")
	if in.words != nil {
		name = in.tag + "-" + name
	}
	for _, look := range in.looks {
		p.Screen(look.width, look.height).Prefer("prefers-color-scheme", look.scheme)
		p.Until("innerWidth === %d && %s", look.width, drawn)
		p.Until(settled)
		shoot(in.t, p, fmt.Sprintf("%s-%d", name, look.width))
		faults := slices.Concat(browser.Eval[[]string](p, cutOff), browser.Eval[[]string](p, covered))
		if in.further != "" {
			faults = append(faults, browser.Eval[[]string](p, in.further)...)
		}
		if look.axe && in.axe != "" {
			if !browser.Eval[bool](p, "'axe' in window") {
				rig.Must(proto.RuntimeEvaluate{Expression: in.axe}.Call(p.Rod))
			}
			p.Do("$('.saving') && !$('dialog[open]') && scrollTo(0, 1e6)") // where the bar that sticks covers nothing
			faults = append(faults, browser.Eval[[]string](p, violations)...)
		}
		for _, fault := range faults {
			in.t.Errorf("%s, %v: %s", name, look, fault)
		}
	}
}
