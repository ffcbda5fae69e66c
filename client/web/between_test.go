package web_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"flipside/hub"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

func TestABotOnlyStandsIn(t *testing.T) {
	node, chromium := start(t)
	link, pages := seat(node, chromium, 2, "", "Ada", "Ben")
	ada, ben := pages[0], pages[1]
	browser.NewMatch(pages...).Play(1)
	fromMenu(ben, "Leave the room", "Ada wins")
	ada.Press("Play a bot")
	browser.NewMatch(ada)
	ada.Until("!$('.wins')")

	ben.Go(link).Says("You will play in the next one.")
	ada.Says("Ben is waiting for the next game.")
	shoot(t, ada, "stand-in")
	ben.CloseTab()
	ada.Until("!$('#app').innerText.includes('Ben')")
	ben.Go(link).Says("next: Ben")
	shoot(t, ben, "stand-in-waiting")
	fromMenu(ada, "Give up", "Medium bot wins")
	ada.Says("Medium bot wins!")
	ben.Says("Playing as Ben.")
	shoot(t, ben, "stand-in-back")
	ada.Press("Play again")
	browser.NewMatch(pages...)
	is(t, "the series", ben.Scores(), "Ada 0 0 1, Ben 0 0 0")
}

func TestThoseWhoHaveAskedGoOnWithoutOneWhoLeavesTheResultOpen(t *testing.T) {
	t.Parallel()
	chromium, clock := browser.Start(t), startStoreClock(t)
	node := serve(t, hub.Config{Redis: clock.URL})
	_, pages := seat(node, chromium, 3, "", "Ada", "Ben", "Cy")
	ada, ben, cy := pages[0], pages[1], pages[2]
	browser.NewMatch(pages...).Finish()
	ada.Press("Play again")
	ben.Press("Play again")
	ada.Says("Waiting for Cy.")
	clock.outwait(t, node)
	ada.Skip(31 * time.Second)
	ada.Says("Play on")
	shoot(t, ada, "silent")
	ada.Press("Play on")
	match := browser.NewMatch(ada, ben)

	cy.Says("The others have gone on without you. A game is on. You will play in the next one.")
	shoot(t, cy, "gone-on")
	cy.Press("Play")
	ben.Says("Cy is waiting for the next game.")
	match.Finish()
	ada.Says("Cy would like to play again.")
	ada.Press("Play again")
	ben.Press("Play again")
	browser.NewMatch(pages...)
}

func TestTwoWhoRemainInAKeptRoomNeedOnlyAsk(t *testing.T) {
	node, chromium := start(t)
	pages, cy := beside(node, chromium, "Ada", "Ben", "Cy")
	cy.Send(`{"type":"keep"}`)
	browser.NewMatch(pages...)
	cy.Send(`{"type":"resign"}`)
	fromMenu(pages[0], "Give up", "")
	for _, p := range pages {
		p.Press("Play again")
	}
	cy.Until(func(v room.View) bool { return v.Players[0].Rematch && v.Players[1].Rematch })
	cy.Send(`{"type":"leave"}`)
	browser.NewMatch(pages...)
}

func TestTheReviewOpensInsideTheRoom(t *testing.T) {
	node, chromium := start(t)
	link, pages := seat(node, chromium, 2, "", "Sam", "Sam")
	sam, other := pages[0], pages[1]
	browser.NewMatch(pages...).Finish()
	sam.Until("/luck|memory/.test($('.news').innerText)")
	shoot(t, sam, "verdict")
	sam.Press("Look back")
	sam.Until("$('.news').innerText.startsWith($('dialog .why').innerText) && $('dialog table').innerText.includes('Sam 2')")
	other.Press("Play again")
	sam.Until("$('dialog').innerText.includes('Sam 2 would like to play again.')")
	shoot(t, sam, "review-in-room")
	seq := node.Watch(path.Base(link)).Seq

	sam.Do("history.back()")
	sam.Until("!$('dialog') && $('.result')")
	sam.Press("Look back")
	sam.Press("Close")
	is(t, "the room's changes meanwhile", node.Watch(path.Base(link)).Seq-seq, 0)
	sam.Press("Change cards")
	sam.Choose("grid", "2x2")
	sam.Press("Use these")
	other.Says("Next game")
	other.Press("Look back")
	other.Until("$('dialog .replay')")
	sam.Press("Play again")
	other.Until("!$('dialog') && $$('.card').length === 4")
	fromMenu(other, "Give up", "")

	sam.Says("You win!")
	sam.Go(node.URL + "/p/" + viewOf(node, link).Players[0].ID)
	rig.Eventually(t, "the profile names the opponent", func() bool {
		sam.Reload()
		return strings.Contains(sam.Text("main"), "Against Sam")
	})
}

func TestNoControlTakesAnothersPlaceInARoomThatIsWaiting(t *testing.T) {
	node, chromium := start(t)
	link, pages := seat(node, chromium, 4, "", "Ada")
	ada := pages[0]
	const places = "$$('.waiting button').map((b) => b.innerText + b.offsetTop).join()"
	ada.Says("Start now")
	before := browser.Eval[string](ada, places)
	ada.StopClock().Press("Easy")
	ada.Says("Easy bot")
	is(t, "the buttons' places", browser.Eval[string](ada, places), before)
	ada.Do("$('[data-bot=easy]').click()")
	shoot(t, ada, "bot-added")

	ada.Skip(time.Second)
	ada.Press("Hard")
	ada.Says("Hard bot")
	is(t, "the room", rig.Lacks(rig.JSON(viewOf(node, link)), `{"phase":"waiting","players":[{},null,{"bot":"hard"},{"bot":"easy"}]}`), "")
}

func TestAButtonThatHasJustComeTakesNoTapForHalfASecond(t *testing.T) {
	node, chromium := start(t)
	pages, ben := beside(node, chromium, "Ada", "Ben")
	ada := pages[0]
	browser.NewMatch(ada)
	ben.Send(`{"type":"resign"}`)
	ada.Until("$('.rematch').offsetWidth && !$('.result .settling')")
	ada.StopClock()
	ben.Send(`{"type":"leave"}`)
	ada.Says("Play a bot")
	const takesTaps = "getComputedStyle($('.substitutes .primary')).pointerEvents !== 'none'"
	is(t, "what stands where Play again was takes a tap", browser.Eval[bool](ada, takesTaps), false)
	ada.Skip(time.Second)
	ada.Until(takesTaps)
}

func TestAFriendWhoComesAfterCancelIsToldSo(t *testing.T) {
	node, chromium := start(t)
	ada := chromium.Person().Host(node.URL, "Ada")
	link := ada.Invite()
	early, late := chromium.Person().Go(link), chromium.Person().Phone(320, 568)
	early.Says("You're invited")
	ada.Press("Cancel")
	rig.Eventually(t, "the room is cancelled", func() bool { return viewOf(node, link).Cancelled })
	late.Go(link + "/?lang=en").Says("The person who opened this room has left.")
	is(t, "an invitation", strings.Contains(late.Text("#app"), "invited"), false)
	shoot(t, late, "cancelled")
	early.Press("Play")
	early.Says("The person who opened this room has left.")
	late.Press("Join in")
	late.Press("Play")
	browser.NewMatch(early, late)
}

func TestAGameOnOneScreenIsNotTakenOverByASecondDevice(t *testing.T) {
	node, chromium := start(t)
	first := chromium.Person().Host(node.URL, "Ada")
	first.Start("device")
	first.Press("Play")
	match := browser.NewMatch(first)
	match.Play(1)
	second := chromium.Person().Phone(360, 640)
	second.Before(fmt.Sprintf("if (location.host) localStorage['flipside.player'] ??= %q", browser.Eval[string](first, "localStorage['flipside.player']")))
	second.Go(node.URL + "/r/" + codeOf(first)).Says("This game is being played on another device")
	shoot(t, second, "shared-elsewhere")
	second.Press("Just watch")
	match.Pages = append(match.Pages, browser.NewMatch(second).Pages...)
	match.Play(2)
}

func TestARoomThatWasLostByAClaimStaysOnTheHomePageUntilItIsLeft(t *testing.T) {
	t.Parallel()
	chromium, clock := browser.Start(t), startStoreClock(t)
	node := serve(t, hub.Config{Redis: clock.URL})
	pages, ben := beside(node, chromium, "Ada", "Ben")
	ada := pages[0]
	browser.NewMatch(ada)
	ada.CloseTab()
	ben.Until(func(v room.View) bool { return !v.Players[0].Online })
	clock.outwait(t, node)
	ben.Send(`{"type":"claim"}`)
	ben.Phase(room.Over)
	ada.Go(node.URL + "/").Click(".list a")
	ada.Says("You were away for too long.")
	ada.Press("Home")
	ben.Until(func(v room.View) bool { return len(v.Left) == 1 })
	ada.Go(node.URL + "/me").Says("Playing as Ada")
	is(t, "the rooms on her page", browser.Eval[int](ada, `$$('a[href*="/r/"]').length`), 0)
}
