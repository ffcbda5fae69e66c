package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"flipside/hub"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

func TestAnInviteTakesOneTapAndItsPreviewNoSeat(t *testing.T) {
	node, chromium := start(t)
	ada := chromium.Person().Host(node.URL, "Ada")
	link, code := ada.Invite(), codeOf(ada)
	ada.Says("This link works on this computer only")
	ada.Until("$('.qr').naturalWidth > 0 && $('.qr').src.endsWith(encodeURIComponent(%q))", link)
	preview := node.Call("GET /r/"+code, "", "").Body
	if !strings.Contains(preview, `og:title" content="Come and play`) || !strings.Contains(preview, node.URL+"/preview.png") || node.Call("GET /preview.png", "", "").Header.Get("Content-Type") != "image/png" {
		t.Errorf("the preview is %s", preview)
	}
	watcher := chromium.Person().Go(node.URL + "/w/" + code)
	watcher.Says("Waiting for players")
	granny := chromium.Person().Phone(320, 568).Go(link)
	name := granny.Text("[name=name]")
	is(t, "the free seat", rig.Get[room.View](node.Site, "rooms/"+code).Players[1] == nil, true)
	granny.Press("Play")
	browser.NewMatch(ada, granny, watcher).Play(2)
	ada.Says(name)
	is(t, "the name has two words", len(strings.Fields(name)), 2)
}

// askedForLeaders holds once an empty site's home page has found that out.
const askedForLeaders = "performance.getEntriesByType('resource').some(({name}) => name.endsWith('leaderboards/match'))"

func TestOptionsACodeInAnyCaseAndTheListsOnTheHomePage(t *testing.T) {
	node, chromium := start(t)
	passerBy := chromium.Person().Go(node.URL + "/")
	passerBy.Until(askedForLeaders)
	is(t, "what an empty site offers", browser.Eval[[]string](passerBy, "$('#app').innerText.match(/Watch|Top players|Playing now|My page/g)"), "[My page]")
	ada := chromium.Person().Host(node.URL, "Ada")
	ada.Press("More choices")
	for name, value := range map[string]string{"deck": "food", "grid": "3x4", "clock": "120"} {
		ada.Choose(name, value)
	}
	ada.Click("[name=public]")
	ada.Invite()
	code := codeOf(ada)
	bo := chromium.Person().Go(node.URL + "/")
	bo.Fill("[name=code]", " "+strings.ToLower(code))
	bo.Press("Join")
	bo.Says("Play with Ada.")
	bo.Fill("[name=name]", "Bo")
	bo.Press("Play")
	browser.NewMatch(ada, bo)
	is(t, "the room", rig.Lacks(rig.JSON(rig.Get[any](node.Site, "rooms/"+code)), `{"deck":"food","rows":3,"cols":4,"turnSeconds":120,"public":true}`), "")

	passerBy.Until("$$('.lobby bdi').map((name) => name.innerText).join() === 'Ada,Bo'")
	passerBy.Click("a[href$='/w/" + code + "']")
	bo.Says("1 watching")
	reacted := passerBy.Catch("$('.players [data-seat=\"0\"] .reaction')?.innerText === '👍'")
	ada.Press("Good one")
	reacted()
	ada.Click(".logo")
	ada.Says("after 30 seconds Bo can end the game and win. The clock runs on")
	ada.Press("Go home")
	bo.Says("away")
	ada.Says("Your games")
	ada.Click("a[href$='/r/" + code + "']")
	browser.NewMatch(ada, bo, passerBy).Play(1)
	bo.Press("Menu")
	bo.Press("A link for people to watch")
	is(t, "the watch link", bo.Text("dialog .share input"), node.URL+"/w/"+code)
	bo.Press("Give up")
	bo.Press("Give up")
	ada.Says("You win!")
}

// heights says how far down the page some elements lie.
func heights(p *browser.Page, selector string) string {
	p.Until("$(%q)?.offsetWidth", selector)
	return browser.Eval[string](p, fmt.Sprintf("$$(%q).map((e) => e.getBoundingClientRect().y + scrollY).join()", selector))
}

func TestListsThatComeLateMoveNoControlOnTheHomePage(t *testing.T) {
	node, chromium := start(t)
	slow := rig.StartProxy(t, node.Addr)
	ada := chromium.Person().Host("http://"+slow.Addr, "Ada")
	ada.Invite()
	ada.Says("you")
	slow.Delay.Store(int64(300 * time.Millisecond))
	ada.Click(".logo")
	const controls = ".home :is(button, input, summary)"
	before := heights(ada, controls)
	node.Duel(node.Site, `{"public":true}`)
	ada.Says("Your games")
	ada.Until("$('a[href*=\"/w/\"]')")
	is(t, "the controls' places", heights(ada, controls), before)
}

func TestThreeShareOneDevice(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 844).Host(node.URL, "Ada")
	p.Choose("grid", "3x4")
	p.Start("device")
	p.Press("Add a player")
	p.Fill("dialog label:nth-child(3) input", "Cy")
	p.Press("Play")
	match := browser.NewMatch(p)
	match.Play(6)
	p.Reload()
	p.Until("$('.mine') && !$('.players').innerText.includes('away')")
	match.Finish()
	p.Says("Cy")
	p.Press("Play again")
	browser.NewMatch(p).Play(4)
}

func TestWaitingForAStrangerCanBeCancelledOrEndInABot(t *testing.T) {
	node, chromium := start(t)
	search := func(name string) *browser.Page {
		p := chromium.Person().Host(node.URL, name)
		p.Start("anyone")
		p.Says("you")
		return p
	}
	ada := search("Ada")
	ada.Says("Looking for a player")
	ada.Press("Cancel")
	ada.Says("Who will you play?")
	bo, cy := search("Bo"), search("Cy")
	browser.NewMatch(bo, cy)
	cy.Says("Bo")

	di := search("Di")
	before := heights(di, ".waiting > button")
	di.Skip(10 * time.Second)
	di.Says("Nobody has come yet")
	is(t, "Cancel's place", heights(di, ".waiting > button"), before)
	di.Press("Hard")
	browser.NewMatch(di)
	di.Says("Hard bot")
}

func TestASecondTabAsksWhoIsPlaying(t *testing.T) {
	node, chromium := start(t)
	first := chromium.Person().Host(node.URL, "Ada")
	link := first.Invite()
	first.Says("you")
	second := first.Tab().Go(link)
	second.Press("Carry on here")
	first.Says("This game has moved to another tab")
	second.Says("you")

	third := first.Tab().Go(link)
	third.Press("Join as another player")
	third.Says("You're invited")
	third.Press("Play")
	browser.NewMatch(second, third)
	third.Reload()
	third.Until("$('.players [data-seat=\"1\"]').innerText.includes('you')")
}

// A browser has one clipboard, whoever copies, so this test runs beside no other.
func TestALinkIsCopiedOnPlainHTTPAndSharedWhereThatIsPossible(t *testing.T) {
	node, chromium := serve(t, hub.Config{}), browser.Start(t)
	url := strings.Replace(node.URL, "127.0.0.1", "lan.test", 1)
	p := chromium.Person().Before(`navigator.share = async (data) => { window.shared = data.url }`).Host(url, "Ada")
	link := p.Invite()
	is(t, "the clipboard API, or a warning", browser.Eval[bool](p, "'clipboard' in navigator || !!$('.notice')"), false)
	p.Press("Share…")
	p.Until("shared === %q", link)
	copied := p.CatchText("Copied")
	p.Press("Copy link")
	copied()
	p.Go(url + "/").Click("[name=code]")
	p.Rod.KeyActions().Press(input.ControlLeft).Type('v').MustDo()
	p.Until("$('[name=code]').value === %q", link)
}

func TestAHostOnLocalhostInvitesByTheLANAddress(t *testing.T) {
	t.Parallel()
	chromium, listener := browser.Start(t), rig.Must(rig.Listen("127.0.0.1:0"))
	url := "http://" + listener.Addr().String()
	lan := strings.Replace(url, "127.0.0.1", "lan.test", 1)
	serveOn(t, listener, hub.Config{LANURL: lan})

	ada := chromium.Person().Tolerate("WebSocket").Host(url, "Ada")
	link := ada.Invite()
	is(t, "the link", link, lan+"/r/"+codeOf(ada))
	browser.NewMatch(ada, chromium.Person().Tolerate("WebSocket").Accept(link, "Bo"))
}

func TestChoicesAreRememberedShownAndUsed(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 664).Host(node.URL, "Ada")
	is(t, "Play is in sight", browser.Eval[bool](p, "$('.starter .big').getBoundingClientRect().bottom <= innerHeight"), true)
	p.Choose("grid", "10x10")
	p.Choose("deck", "shapes")
	is(t, "the grid of a smaller deck", p.Text("[name=grid]"), "6x6")
	p.Choose("way", "bot")
	p.Choose("bot", "hard")
	p.Says("36 cards")
	p.Press("More choices")
	p.Choose("clock", "60")
	p.Reload()
	p.Says("60 seconds")
	p.Press("Play")
	browser.NewMatch(p)
	is(t, "the room", rig.Lacks(rig.JSON(rig.Get[any](node.Site, "rooms/"+codeOf(p))), `{"deck":"shapes","rows":6,"cols":6,"turnSeconds":60,"players":[{},{"bot":"hard"}]}`), "")
	p.Go(node.URL+"/").Choose("deck", "animals")
	is(t, "the grid that was wanted", p.Text("[name=grid]"), "10x10")
}

func TestADoubleTapOnPlayOpensOneRoomAndPressesNothingInIt(t *testing.T) {
	node, chromium := start(t)
	// The second taps come from the page itself: while the room is being fetched, and as soon as it is drawn.
	p := chromium.Person().Phone(390, 664).Before(`performance.now = () => 0;
		addEventListener('popstate', () => setTimeout(() => document.querySelector('.starter .big')?.click()));
		const real = fetch; window.opened = 0;
		window.fetch = async (url, call) => { opened += url.endsWith('/rooms') && call.method === 'POST'; await new Promise((next) => setTimeout(next)); return real(url, call) };
		new MutationObserver(() => {
			const room = document.querySelector('.room');
			if (room) window.takesTaps ??= getComputedStyle(room).pointerEvents !== 'none';
		}).observe(document, {subtree: true, childList: true})`).Host(node.URL, "Ada")
	p.Invite()
	p.Press("Copy link")
	is(t, "rooms opened, and whether the new page took a tap at once", browser.Eval[[]any](p, "[opened, takesTaps]"), "[1 false]")
}

func TestASmallDeckIsDealtWholeAndStandsOnEndOnAPhone(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 664)
	p.Go(node.URL + "/d/" + node.Deck(node.Player("Maker"), `{"items":"a,1\nb,2\nc,3\nd,4\ne,5\nf,6\ng,7\nh,8\ni,9"}`)).Says("18 cards")
	browser.NewMatch(p.Start("alone"))
	is(t, "the room", rig.Lacks(rig.JSON(rig.Get[any](node.Site, "rooms/"+codeOf(p))), `{"rows":6,"cols":3}`), "")
}
