package web_test

import (
	"fmt"
	"slices"
	"testing"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

// helpShown lists the level on each bulb that is lit.
const helpShown = `$$('.help[aria-pressed=true]').filter((bulb) => bulb.offsetWidth).map((bulb) => bulb.ariaLabel).join()`

// giveAway has some pages miss on every turn for as long as they can, and the rest play with a perfect memory.
func giveAway(match *browser.Match, givers ...*browser.Page) {
	for mover := match.Mover(); mover != nil; mover = match.Mover() {
		if !slices.Contains(givers, mover) || !match.Spoil() {
			match.Play(2)
		}
	}
	match.Finish()
}

// openTable has a television open a room for so many, and returns its code.
func openTable(tv *browser.Page, players int) string {
	tv.Press("Use this screen as the table")
	tv.Press(fmt.Sprint(players, " players"))
	tv.Says("Scan this to play")
	return tv.Text(".short-code")
}

func TestATelevisionAHelpedChildAndAnAdultPlayThreeGames(t *testing.T) {
	node, chromium := start(t)
	tv := chromium.Person().Screen(1920, 1080).Go(node.URL + "/")
	tv.Choose("size", "5x6")
	link := node.URL + "/r/" + openTable(tv, 2)
	tv.Do("history.back()")
	tv.Click(".list a")
	tv.Says("Scan this to play")
	child := chromium.Person().Phone(320, 568).Accept(link, "Mia")
	tv.Says("Mia")
	adult := chromium.Person().Phone(390, 844).Accept(link, "Gran")
	pages := []*browser.Page{child, adult, tv}
	again := func() {
		child.Press("Play again")
		adult.Press("Play again")
	}
	allSee := func(level int) {
		t.Helper()
		for _, p := range pages {
			p.Until("%s === 'Help for Mia: level %d of 4'", helpShown, level)
		}
	}

	giveAway(browser.NewMatch(pages...), child)
	tv.Says("Gran wins!")
	child.Says("Give me some help")
	is(t, "the result's first buttons", browser.Eval[[]string](child, "$$('.result button').filter((b) => b.offsetWidth).slice(0, 2).map((b) => b.innerText)"), "[Play again Give me some help]")
	adult.Press("Give Mia some help")
	allSee(3)
	tv.Says("Missed cards show through for Mia.")
	again()

	match := browser.NewMatch(pages...)
	if match.Miss() == child {
		match.Miss()
	}
	seen := rig.Get[room.View](node.Site, "rooms/"+codeOf(tv)).Reminders
	for _, p := range []*browser.Page{child, tv} {
		p.Until("$$('[data-look=reminded]').length === %d || testClock.skip(500) && false", len(seen.Cards))
		for i, card := range seen.Cards {
			is(t, "a reminder", browser.Eval[string](p, fmt.Sprintf("$$('.card')[%d].ariaLabel", card)), fmt.Sprintf("%c%d, face down, was %s", 'A'+card/6, card%6+1, seen.Faces[i]))
		}
	}
	adult.Until("!$('[data-look=missed]') && $$('.front').every((front) => !front.textContent || front.closest('[data-look=matched]')) || testClock.skip(500) && false")
	giveAway(match, adult)
	child.Says("You win!")
	allSee(1)
	tv.Reload()
	child.Reload()
	again()

	giveAway(browser.NewMatch(pages...), child)
	allSee(3)
	tv.Says("Gran wins!")
	is(t, "the series", browser.Eval[[]string](tv, "$$('.players li').map((li) => li.querySelector('bdi').innerText + ' ' + li.querySelector('.wins').innerText)"), "[Mia 1 Gran 2]")
	child.Press("Look back")
	child.Says("The lead, turn by turn")
	is(t, "anything is said of memory", browser.Eval[bool](child, "/forg[oe]t|memory|chance/i.test($('#app').innerText)"), false)
	adult.Press("Home")
	tv.Says("type " + codeOf(tv))
}

func TestTogetherOnOneScreenEverybodyWinsAndHelpIsOneTap(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 844).Host(node.URL, "Ada")
	p.Choose("kind", "team")
	p.Choose("size", "3x4")
	p.Says("Take turns, and everybody wins.")
	p.Start("device").Press("Play")
	match := browser.NewMatch(p)
	p.Press("Help for Ada")
	p.Says("Missed cards show through for Ada.")
	p.Press("Help for Ada: level 3 of 4")
	p.Says("Help is off.")
	match.Finish()
	p.Says("Everybody wins!")
	p.Says("All found in")
	is(t, "the room", rig.Lacks(rig.JSON(rig.Get[any](node.Site, "rooms/"+codeOf(p))), `{"team":true,"rows":4,"cols":3,"winners":[0,1]}`), "")
	is(t, "the mood, and the trophies", browser.Eval[[]any](p, "[$('.result').dataset.mood, $$('.wins').length]"), "[win 0]")
}

// pickPair taps two cards that lie face up and look alike.
func pickPair(p *browser.Page) {
	pair := rig.Decode[[]int](p.Until(`$('.mine') && ((cards) => cards.filter((c) => c.innerText === cards[0].innerText).map((c) => +c.dataset.card))($$('.card:not([data-look=matched])'))`))
	p.Click(fmt.Sprintf("[data-card='%d']", pair[0]))
	p.Until("$('[data-look=picked]')")
	p.Click(fmt.Sprintf("[data-card='%d']", pair[1]))
	p.Until("$('[data-card=\"%d\"]').dataset.look === 'matched'", pair[1])
}

func TestAGameFaceUpIsFollowedByOneFromMemory(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Host(node.URL, "Ada")
	p.Choose("kind", "open")
	p.Choose("size", "2x3")
	browser.NewMatch(p.Start("alone"))
	is(t, "cards face up, and bulbs", browser.Eval[[]int](p, "[$$('[data-look=open] .picture').length, $$('.help:not([hidden])').length]"), "[6 0]")
	for range 2 {
		pickPair(p)
	}
	p.Click("[data-look=open]")
	p.Until("$('[data-look=picked]').ariaLabel.endsWith(', picked')")
	p.Click("[data-look=open]")
	p.Says("All found in 3 turns!")
	p.Press("Look back")
	p.Until("$('dialog [data-look=open]')")
	is(t, "anything is said of memory", browser.Eval[bool](p, "/forg[oe]t|memory|face down/i.test($('#app').innerText)"), false)
	p.Press("Close")
	p.Press("Change cards")
	p.Choose("kind", "usual")
	p.Press("Use these")
	p.Says("Next game")
	p.Press("Play again")
	p.Until("$$('[data-look=down]').length === 6 && $$('.front').every((front) => !front.textContent)")
	browser.NewMatch(p).Finish()
	p.Says("A perfect memory needs")
}

func TestGentlePlayCountsNothingThatWasForgotten(t *testing.T) {
	node, chromium := start(t)
	ada := node.Player("Ada")
	table := rig.Seated(node.Join(node.Room(ada, `{"seats":1,"rows":10,"cols":10}`), ada))
	table.Slip()
	review := node.URL + "/g/" + table.Finish().Game
	const measured = "/forg[oe]t|memory/i.test($('#app').innerText)"
	p := chromium.Person().Go(review)
	p.Until(measured)
	p.Go(node.URL + "/").Press("More choices")
	p.Choose("pace", "longer")
	p.Go(review).Says("All found in")
	is(t, "in gentle play, memory is measured", browser.Eval[bool](p, measured), false)
}
