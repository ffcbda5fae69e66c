package web_test

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

func TestTheModulesThatTouchNoPage(t *testing.T) {
	t.Parallel()
	args := append([]string{"--test"}, rig.Must(filepath.Glob("test/*.test.js"))...)
	out, err := exec.CommandContext(t.Context(), rig.Need(t, "node"), args...).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "fail 0") {
		t.Errorf("%v\n%s", err, out)
	}
}

// seat opens a small room with so many seats and these options, and has people join it on phones, in order.
func seat(node *server, chromium *browser.Browser, seats int, options string, names ...string) (link string, pages []*browser.Page) {
	link = node.URL + "/r/" + node.Room(node.Player("Creator"), fmt.Sprintf(`{"rows":2,"cols":3,"seats":%d%s}`, seats, options))
	for _, name := range names {
		p := chromium.Person().Phone(360, 640).Accept(link, name)
		p.Until("$('.players').innerText.includes('you') || $('.room').dataset.phase === 'playing'")
		pages = append(pages, p)
	}
	return link, pages
}

func viewOf(node *server, link string) room.View {
	return rig.Get[room.View](node.Site, "rooms/"+link[strings.LastIndex(link, "/")+1:])
}

func fromMenu(p *browser.Page, label, cost string) {
	p.Press("Menu")
	p.Press(label)
	p.Says(cost)
	p.Press(label)
}

// beside seats people on phones, and then one more on a bare socket.
func beside(node *server, chromium *browser.Browser, names ...string) ([]*browser.Page, *rig.Sock) {
	link, pages := seat(node, chromium, len(names), "", names[:len(names)-1]...)
	return pages, node.Join(path.Base(link), node.Player(names[len(names)-1]))
}

func TestWhoeverStaysIsOfferedTheWinToCallItOffOrToWait(t *testing.T) {
	t.Parallel()
	chromium, clock := browser.Start(t), startStoreClock(t)
	node := serve(t, hub.Config{Redis: clock.URL})
	link, two := seat(node, chromium, 2, "", "Ada", "Ben")
	other, ed := beside(node, chromium, "Di", "Ed")
	three, hal := beside(node, chromium, "Flo", "Gus", "Hal")
	ada, ben := two[0], two[1]
	browser.NewMatch(two...).Play(2)
	staying := []*browser.Page{ada, other[0], three[0], three[1]}
	for _, p := range staying {
		browser.NewMatch(p.StopClock())
	}
	ben.CloseTab()
	ed.Close()
	hal.Close()
	for _, p := range staying {
		p.Until("$('.players').innerText.includes('away')")
	}
	ada.Skip(2 * time.Second)
	ada.Says("Ben is away. After 30 seconds you can stop waiting.")
	shoot(t, ada, "away")
	ada.Skip(10 * time.Second)
	ada.Until(`/away · 1\d s/.test($('.players').innerText) && $('.absence').hidden`)
	ada.Skip(18 * time.Second)
	for _, p := range staying[1:] {
		p.Skip(30 * time.Second)
	}
	clock.outwait(t, node)
	ada.Says("Ben has been away for over 30 seconds.")
	shoot(t, ada, "claim")
	ada.Press("Go on waiting")
	ada.Press("Stop waiting")
	ada.Press("Take the win")
	ada.Says("You win!")
	ada.Says("Ben was away for too long. Ben isn't here just now.")
	shoot(t, ada, "claimed")
	ben.Go(link).Says("You were away for too long.")
	ada.Press("Look back")
	ada.Says("Ben was away for too long.")

	other[0].Press("End with no winner")
	other[0].Says("Nobody wins")
	other[0].Press("Play a bot")
	browser.NewMatch(other[0])
	other[0].Says("Medium bot")

	three[0].Press("Play on without them")
	three[1].Says("Flo stopped waiting.")
	browser.NewMatch(three...).Finish()
	three[0].Press("Play on")
	three[1].Press("Play again")
	browser.NewMatch(three...).Finish()
	three[1].Press("Look back")
	three[1].Until("$$('tbody tr').length === 2")
}

func TestAResultAndTheSeriesOutlastLeavingAndComingBack(t *testing.T) {
	node, chromium := start(t)
	link, pages := seat(node, chromium, 2, "", "Ada", "Ben")
	ada, ben := pages[0], pages[1]
	browser.NewMatch(pages...).Play(1)
	fromMenu(ada, "Give up", "You lose this game, and Ben wins.")
	ben.Says("Ada gave up.")
	want := ada.Scores()
	ada.StopClock()
	ben.Press("Well played")
	ada.Until("$('.reaction span').innerText === '👏'")
	ada.Skip(3 * time.Second)
	ada.StartClock()
	ada.Until("!$('.reaction span')")
	ben.Press("Home")
	ada.Says("Ben has left.")
	is(t, "the result with Ben gone", ada.Scores(), want)
	shoot(t, ada, "left")

	ben.Go(link).Press("Play")
	ben.Says("You win!")
	ada.Says("Ben wins!")
	is(t, "the result with Ben back", ben.Scores(), want)
	ada.Press("Play again")
	ben.Press("Play again")
	browser.NewMatch(pages...).Play(1)
	fromMenu(ben, "Leave the room", "You lose this game, and Ada wins.")
	ada.Says("Ben has left.")
	series := "$$('.wins').map((cell) => cell.innerText).join() === '1,1'"
	ada.Until("%s", series)

	ada.Press("Invite somebody")
	cy := chromium.Person().Accept(ada.Text("dialog input"), "Cy")
	browser.NewMatch(ada, cy)
	ada.Until("!$('dialog')")
	fromMenu(cy, "Leave the room", "The game stops, and nobody wins.")
	ada.Says("Cy has left.")
	ben.Go(link).Press("Play")
	ada.Press("Play again")
	browser.NewMatch(pages...)
	is(t, "Ben's wins", viewOf(node, link).Players[1].Wins, 1)
}

func TestALeaveThatIsPressedWhileReconnectingGetsThereEvenAfterAReload(t *testing.T) {
	node, chromium := start(t)
	for _, reload := range []bool{false, true} {
		link, ada := rig.StartProxy(t, node.Addr), node.Player("Ada")
		stays := node.Join(node.Room(ada, `{}`), ada)
		ben := chromium.Person().Tolerate("WebSocket", "ERR_").Accept("http://"+link.Addr+"/r/"+stays.Room.Code, "Ben")
		browser.NewMatch(ben)
		link.Stall()
		link.Cut()
		ben.Says("Reconnecting")
		fromMenu(ben, "Leave the room", "nobody wins")
		if reload {
			ben.CloseTab()
			link.Cut()
		}
		link.Resume()
		if reload {
			ben.Go("http://" + link.Addr + "/")
		}
		stays.Until(func(v room.View) bool { return len(v.Left) == 1 })
		ben.Until("localStorage['flipside.unsent'] === '[]'")
	}
}

func TestLeavingAGameOnOneDeviceGivesNobodyAWin(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Host(node.URL, "Ada")
	p.Start("device")
	p.Press("Play")
	browser.NewMatch(p).Play(3)
	spectator := node.Watch(codeOf(p))
	p.Click(".logo")
	p.Says("The game waits for you")
	p.Press("Close")
	fromMenu(p, "Leave the room", "nobody wins.")
	spectator.Phase(room.Over)
	is(t, "the end", rig.Lacks(rig.JSON(spectator.Room), `{"winners":[],"players":[null,null]}`), "")
}

func TestAGuestWhoseHostIsAwayIsToldSo(t *testing.T) {
	node, chromium := startWhole(t) // which keeps a page that is left, for Back
	ada := chromium.Person().Host(node.URL, "Ada")
	link := ada.Invite()
	ada.CloseTab()
	ben := chromium.Person().Phone(320, 568).Accept(link, "Ben")
	ben.Says("Waiting for Ada")
	is(t, "an invitation", strings.Contains(ben.Text("#app"), "Invite a friend"), false)
	shoot(t, ben, "host-away")
	ada.Do("history.back()")
	browser.NewMatch(ada, ben)
}

func TestTimeoutsAreShownAndCounted(t *testing.T) {
	node, chromium := start(t)
	link, pages := seat(node, chromium, 2, `,"turnSeconds":1`, "Ada")
	ada := pages[0]
	told, counted := ada.CatchText("Ben ran out of time (2 of 3 in a row)."), ada.CatchText("too slow 2/3")
	node.Join(path.Base(link), node.Player("Ben"))
	told()
	counted()
	shoot(t, ada, "timeout")
	ada.Says("ran out of time three turns in a row.")
}

func TestADoubleTapPlaysNoSecondMoveAndPressesNothing(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 844).Host(node.URL, "Ada")
	p.Start("device")
	p.Press("Play")
	match, code := browser.NewMatch(p), codeOf(p)
	// The second tap comes from the page itself, as soon as it has changed, so that a slow test is no slow finger.
	const tapAgain = `new MutationObserver((_, watch) => {
		const target = $(%q), box = target?.getBoundingClientRect();
		if (!box?.width) return;
		watch.disconnect();
		document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).click();
		window.again = (window.again ?? 0) + 1;
	}).observe($('.room'), {subtree: true, attributes: true})`
	p.Do(`addEventListener('click', (e) => { window.last = e.target.closest('.card') ?? window.last; $$('.last').forEach((c) => c.classList.remove('last')); last?.classList.add('last') }, true)`)
	p.Do(fmt.Sprintf(tapAgain, ".last[data-look=missed]"))
	match.Miss()
	p.Until("again === 1")
	is(t, "a card that is up or lifted", browser.Eval[bool](p, "!!$('[data-look=up], [data-look=lifted]')"), false)

	p.Do(fmt.Sprintf(tapAgain, ".rematch"))
	match.Finish()
	p.Until("again === 2")
	p.Press("Look back") // which is later than any rematch would have been
	p.Says("How the game went")
	is(t, "the round", rig.Get[room.View](node.Site, "rooms/"+code).Round, 1)
}

func TestATapOnAStalledNetworkShowsAtOnce(t *testing.T) {
	node, chromium := start(t)
	link := rig.StartProxy(t, node.Addr)
	p := chromium.Person().Host("http://"+link.Addr, "Ada")
	link.Stall()
	p.Start("alone")
	p.Until("$('#busy').offsetHeight > 0")
	p.Until("$('#busy').innerText === 'Waiting for the server…'")
	link.Resume()
	browser.NewMatch(p)
	p.Until("$('#busy').offsetHeight === 0")
}

func fullWidth(r rune) rune { return r - 'A' + 'Ａ' }

// foreign types a code with full-width letters and Arabic digits.
func foreign(code string) string {
	return strings.Map(func(r rune) rune {
		if r <= '9' {
			return r - '0' + '٠'
		}
		return fullWidth(r)
	}, code)
}

func TestAClassCodeAndAShortKeyCanBeTypedOnAnyKeyboard(t *testing.T) {
	node, chromium := start(t)
	ada, p := node.Player("Ada"), chromium.Person()
	class := rig.Ask[protocol.Class](node.Site, "POST /api/v1/classes", ada.Token, `{"name":"Year 5"}`)
	key := rig.Ask[protocol.Key](node.Site, "POST /api/v1/me/keys", ada.Token, `{"short":true}`).Key
	for _, c := range [][2]string{{class.Code, "Year 5"}, {key, "Playing as Ada"}} {
		p.Go(node.URL+"/").Fill("[name=code]", foreign(c[0]))
		p.Press("Join")
		p.Says(c[1])
	}
}

func TestTheCodeBoxTakesALinkWithWhateverAnAppHasAdded(t *testing.T) {
	node, chromium := start(t)
	code, p := node.Room(node.Player("Ada"), `{}`), chromium.Person().Go(node.URL+"/")
	for typed, want := range map[string]string{
		node.URL + "/r/" + code + "?fbclid=x/y": "/r/", "Come! https://example.org/d/games/r/" + code + "/#top": "/r/",
		code + "?utm=1": "/r/", code[:3] + " - " + code[3:]: "/r/", node.URL + "/w/" + code + ".": "/w/",
		foreign(code): "/r/", node.URL + "/r/" + strings.Map(fullWidth, code) + "/": "/r/",
	} {
		p.Fill("[name=code]", typed)
		p.Press("Join")
		p.Until("location.pathname === %q && !$('[name=code]')", want+code)
		p.Do("history.back()")
	}
}

func TestSomebodyWaitingOnAnotherDeckIsOfferedTheOthers(t *testing.T) {
	node, chromium := start(t)
	ben := node.Player("Ben")
	waiting := node.Join(node.Match(ben, rig.JSON(protocol.Search{Deck: "food"})), ben)
	ada := chromium.Person().Phone(320, 568).Host(node.URL, "Ada")
	ada.Start("anyone")
	ada.Says("Somebody is waiting to play Food.")
	shoot(t, ada, "other-deck")
	ada.Press("Play Food with them")
	browser.NewMatch(ada)
	waiting.Phase(room.Playing)
	waiting.Send(`{"type":"leave"}`)
	ada.Says("Ben has left.")
	shoot(t, ada, "stranger-left")
	ada.Press("Somebody new")
	ada.Says("Looking for a player")
}
