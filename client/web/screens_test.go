package web_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

var (
	shots  = flag.String("shots", "", "save a picture of every screen in this folder")
	redraw = flag.Bool("redraw", false, "redraw the README's picture and the link preview's")
)

const settled = "document.getAnimations().every((a) => a.effect.getTiming().iterations === Infinity)"

func picture(t *testing.T, p *browser.Page, file string) {
	p.Until("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))")
	p.Until(settled)
	rig.Check(t, os.WriteFile(file, rig.Must(p.Rod.Screenshot(false, &proto.PageCaptureScreenshot{})), 0o600))
}

func shoot(t *testing.T, p *browser.Page, name string) {
	if *shots != "" {
		picture(t, p, filepath.Join(*shots, name+".png"))
	}
}

func TestEveryScreenIsAccessibleLightAndDark(t *testing.T) {
	axe, err := os.ReadFile("node_modules/axe-core/axe.min.js")
	if err != nil {
		rig.Skip(t, "axe-core is missing; install it with: npm ci --prefix client/web")
	}
	node, chromium := start(t)
	person := func() *browser.Page { return chromium.Person().Before(string(axe)) }
	check := func(p *browser.Page, name string) {
		t.Helper()
		p.Until("!$('.room [data-look=missed]') && $$('[data-look=down] .front').every((front) => !front.textContent)")
		for _, look := range []struct {
			scheme        string
			width, height int
		}{{"dark", 1280, 800}, {"light", 1280, 800}, {"dark", 320, 568}, {"light", 390, 844}} {
			p.Screen(look.width, look.height).Prefer("prefers-color-scheme", look.scheme)
			p.Until("innerWidth === %d && %s", look.width, settled)
			shoot(t, p, fmt.Sprintf("%s-%d-%s", name, look.width, look.scheme))
			for _, violation := range browser.Eval[[]string](p, `axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], preload: false}).then((result) =>
				[...result.violations.map((v) => v.id + ': ' + v.nodes[0].html + v.nodes[0].failureSummary), ...(document.documentElement.scrollWidth > innerWidth ? ['it scrolls sideways'] : [])])`) {
				t.Errorf("%s, %v: %s", name, look, violation)
			}
		}
	}

	ada := person().Host(node.URL, "Ada")
	check(ada, "home")
	ada.Press("Options")
	ada.Click("[name=public]")
	check(ada, "options")
	ada.Press("On this device")
	check(ada, "device")
	ada.Press("Close")
	link := ada.Invite()
	check(ada, "invite")
	tab := ada.Tab().Before(string(axe)).Go(link)
	check(tab, "second-tab")
	tab.Rod.MustClose()
	bo := person().Go(link)
	check(bo, "invited")
	bo.Fill("[name=name]", "Grandma Bo")
	bo.Press("Play")
	match := browser.NewMatch(ada, bo)
	match.Miss()
	match.Miss()
	// Most likely a slip, for the review.
	match.Flip(match.Mover(), browser.Eval[int](ada, "+$('.card:not([data-look=matched])').dataset.card"))
	match.Flip(match.Mover(), 19)
	match.Play(15)
	check(match.Mover(), "playing")
	eve := person().Tolerate("404").Go(node.URL + "/")
	eve.Click(".list a")
	eve.Says("watching")
	check(eve, "watching")
	ada.Press("Menu")
	check(ada, "menu")
	ada.Press("Close")
	match.Finish()
	bo.Press("Rematch")
	ada.Says("would like a rematch")
	check(ada, "result")
	ada.Press("Keep this room")
	check(ada, "keep")
	ada.Press("Keep this room")
	ada.Press("Change cards")
	ada.Says("Cards for the next game")
	check(ada, "choose")
	ada.Press("Close")
	check(ada, "kept")
	ada.Press("Review")
	for range 7 {
		ada.Press("Next")
	}
	check(ada, "review")
	ada.Press("Ada")
	ada.Says("Recent games")
	check(ada, "profile")
	check(ada.Go(node.URL+"/leaderboards"), "leaderboards")
	ada.Go(node.URL+"/new-deck").Fill("textarea", vocabulary)
	ada.Says("6 pairs")
	check(ada, "new-deck")
	ada.Press("Save the deck")
	ada.Says("Start a class")
	check(ada, "deck")
	ada.Press("Start a class")
	check(eve.Go(ada.Text(".poster input")), "pupil")
	eve.Press("Play")
	eve.Says("Waiting for a classmate")
	check(eve, "searching")
	match = browser.NewMatch(eve, bo.Accept(ada.Text(".poster input"), "Bo"))
	match.Partners = partners(vocabulary, ";")
	match.Play(9)
	check(eve, "words")
	match.Finish()
	ada.Until("$('.ranked tbody')")
	check(ada, "teacher")
	check(ada.Go(node.URL+"/me"), "me")
	for button, name := range map[string]string{"Use another device": "code", "Keep my key": "key", "Delete my player": "delete"} {
		ada.Press(button)
		ada.Until("$('dialog[open] :is(.qr path, li)')")
		check(ada, name)
		ada.Press("Close")
	}
	check(ada.Go(node.URL+"/key"), "sign-in")
	check(eve.Go(node.URL+"/r/222222"), "trouble")
}

func TestPicturesShowAMatchInFullSwing(t *testing.T) {
	node, chromium := start(t)
	match := chromium.Duel(node.URL)
	for !browser.Eval[bool](match.Pages[0], "$$('[data-look=matched]').length >= 10 && !!$('[data-look=up]')") {
		match.Play(1)
	}
	p := match.Mover()
	p.Until("!$('[data-look=missed]') && $('.turn').innerText === 'Now find its partner'")
	if *redraw {
		picture(t, p.Screen(1200, 630), rig.Root("client", "web", "src", "preview.png"))
		picture(t, p.Screen(1200, 720), rig.Root("docs", "match.png"))
	}
}
