package browser

import (
	"fmt"

	"flipside/internal/rig"
)

// Click clicks or taps an element, once it can be seen and nothing covers it.
func (p *Page) Click(selector string) { p.t.Helper(); p.press(fmt.Sprintf("$(%q)", selector)) }

// Press clicks or taps the button or link with this label.
func (p *Page) Press(label string) {
	p.t.Helper()
	p.press(fmt.Sprintf(`$$(($('dialog[open]') ? 'dialog[open] ' : '') + ':is(button, a, summary)').find((e) =>
		e.offsetWidth && !e.disabled && new RegExp(%s).test(e.ariaLabel ?? e.querySelector('b')?.innerText ?? e.innerText))`, rig.JSON("^("+p.sayings(label, true)+")$")))
}

// aim gives the middle of an element, once nothing covers it and the page isn't waiting for the server. While a page waits,
// what it shows may be about to go, and its forms take no press. If the element moves or is replaced before the press is
// over, that press has no effect and another is aimed, as a person's finger would have followed it. An element that ignores the
// second of a double tap has its half second skipped.
const aim = `((e) => {
	if ($('#busy.on:not([hidden])')) return null;
	if (e.closest('.settling') && window.testClock) testClock.skip(500), testClock.fire(500);
	e.scrollIntoView({block: 'nearest'});
	const box = e.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
	if (!e.contains(document.elementFromPoint(...at))) return null;
	if (!window.finger) {
		addEventListener('pointerdown', ({target}) => {
			finger.state = finger.state !== 'aimed' ? 'not aimed' : finger.element.contains(target) ? 'down' : 'astray';
		}, true);
		addEventListener('pointerup', ({target}) => {
			if (finger.state === 'down' && !finger.element.contains(target)) finger.state = 'astray';
		}, true);
		for (const kind of ['mousedown', 'click']) addEventListener(kind, (event) => {
			if (finger.state === 'astray') event.preventDefault(), event.stopImmediatePropagation();
		}, true);
	}
	window.finger = {element: e, state: 'aimed'};
	return at;
})(%s)`

func (p *Page) press(element string) {
	p.t.Helper()
	rig.Eventually(p.t, "a press comes down on "+element, func() bool {
		p.t.Helper()
		at := rig.Decode[[2]float64](p.Until(aim, element))
		p.pressAt(at[0], at[1])
		return p.Until("window.finger?.state !== 'aimed' && (window.finger?.state ?? 'on another page')") != `"astray"`
	})
}

// Fill replaces a field's text, as pasting does.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.Do(fmt.Sprintf("($(%q).select(), document.execCommand('insertText', false, %s))", selector, rig.JSON(text)))
}

// Choose picks one of a list's options, or of a few radio buttons.
func (p *Page) Choose(name, value string) {
	p.t.Helper()
	if p.Until("$('[name=%s]').type", name) == `"radio"` {
		p.Click(fmt.Sprintf("[name=%s][value=%q]", name, value))
		return
	}
	p.Until(`((list) => (list.value = %q, list.dispatchEvent(new Event('change', {bubbles: true})), list.value))($('select[name=%s]'))`, value, name)
}
