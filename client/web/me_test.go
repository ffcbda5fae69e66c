package web_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// teach has a newcomer save a deck and start a class with it, and returns the address of the class's page.
func teach(p *browser.Page, url string) string {
	p.Go(url+"/new-deck").Fill("[name=name]", "Spanish")
	p.Fill("textarea", vocabulary)
	p.Press("Save the deck")
	p.Says("With a key you can get back to it")
	openClass(p, "Ms Lee", "")
	p.Says("With a key you can open this class")
	return browser.Eval[string](p, "location.href")
}

// purge deletes all that scripts have stored, as Safari does after a week.
func purge(p *browser.Page) {
	p.Until("localStorage['flipside.cookie']")
	p.Do("(localStorage.clear(), sessionStorage.clear())")
	p.CloseTab()
}

func hasHerThings(p *browser.Page) {
	p.Until(`$('h1').innerText === 'My page' && $('a[href*="/d/"]')?.innerText.includes('Spanish') && $('[name=name]').value === 'Ms Lee'`)
	p.Click(`a[href$="/teacher"]`)
	p.Says("How pupils join")
}

func TestATeacherLosesHerStorageAndHasHerThingsAgainAndOnOtherDevices(t *testing.T) {
	node, chromium := start(t)
	home := chromium.Person()
	class := teach(home, node.URL)
	is(t, "the cookies that a script can read", browser.Eval[string](home, "document.cookie"), "")
	purge(home)
	home.Go(class).Says("How pupils join")
	purge(home)
	home.Go(node.URL + "/").Press("My page")
	hasHerThings(home)

	var addresses rig.Output
	go home.Rod.EachEvent(func(e *proto.NetworkRequestWillBeSent) { rig.Must(fmt.Fprintln(&addresses, e.Request.URL)) })()
	home.Press("Keep my key")
	home.Until("$('dialog .qr path')")
	key := home.Text("dialog input")
	home.Go(node.URL + "/me").Press("Devices and signing out")
	home.Press("Use another device")
	code := home.Text(".short-code")
	if _, secret, _ := strings.Cut(key, "#"); strings.Contains(addresses.String(), secret[15:]) || !strings.Contains(addresses.String(), "/qr") {
		t.Errorf("the page asked for\n%s", &addresses)
	}

	school := chromium.Person().Tolerate("403", "401").Go(class)
	school.Says("Only the host")
	school.Press("I have a key or a code")
	school.Fill("[name=key]", "2222 2222")
	school.Press("Sign in")
	school.Says("wrong, or no longer works")
	school.Go(node.URL+"/").Fill("[name=code]", strings.ToLower(code))
	school.Press("Join")
	school.Says("You are Ms Lee on this device now")
	hasHerThings(school)

	laptop := chromium.Person().Tolerate("401").Go(key)
	laptop.Says("You are Ms Lee")
	is(t, "the address", browser.Eval[string](laptop, "location.href"), node.URL+"/me")
	hasHerThings(laptop)

	home.Press("Close")
	home.Press("Sign out of all other devices")
	home.Press("Sign out of all other devices")
	home.Says("Only this device is signed in")
	school.Go(node.URL + "/me").Says("signed out")
	school.Go(key).Says("no longer works")
}

func TestSigningOutHandsTheDeviceBackAndBackShowsNothing(t *testing.T) {
	node, chromium := start(t)
	teacher := node.Player("Ms Lee")
	key := rig.Ask[protocol.Key](node.Site, "POST /api/v1/me/keys", teacher.Token, `{}`).Key
	tablet := chromium.Person().Host(node.URL, "Fatima")
	tablet.Invite()
	tablet.Go(node.URL + "/key#" + key).Press("Play as Fatima")
	tablet.Says("Waiting for players")
	tablet.Press("Play as Ms Lee")
	tablet.Says("You are Ms Lee")
	tablet.Press("Sign out of this device")
	tablet.Press("Sign out of this device")
	tablet.Until("$('.home [name=name]').value === 'Fatima'")
	tablet.Do("history.back()")
	tablet.Says("Invite a friend")
	purge(tablet)
	tablet.Go(node.URL + "/me").Until("$('[name=name]').value === 'Fatima' && !document.body.innerText.includes('Ms Lee')")

	tablet.Press("Devices and signing out")
	tablet.Press("Sign out of this device")
	tablet.Says("You have no key")
	tablet.Press("Sign out of this device")
	tablet.Says("Who will you play?")
	tablet.Press("My page")
	tablet.Says("Nobody has played on this device")
}

func TestANodeStartedOnceWithoutItsDataLocksNobodyOut(t *testing.T) {
	usual, chromium := spawn(t)
	p := chromium.Person().Tolerate("401", "403", "WebSocket", "ERR_CONNECTION").Host(usual.URL, "Ada")
	link := p.Invite()
	bo := usual.Player("Bo")
	usual.Join(codeOf(p), bo)
	browser.NewMatch(p)
	for _, lose := range []func(*browser.Page){(*browser.Page).CloseTab, purge} {
		p.CloseTab()
		usual.process.Stop(os.Interrupt)
		empty := rig.StartNodeAt(t, rig.Binary(t), usual.Addr, nil, "--in-memory")
		p.Go(usual.URL + "/").Start("alone")
		browser.NewMatch(p)
		lose(p)
		empty.Kill()
		usual.process.Start()
		p.Go(link).Until("$('.players li').innerText.includes('you')")
	}
}

func TestEveryDeckIsListedAndSoIsWhatTheLastReleaseRemembered(t *testing.T) {
	redis := rig.StartRedis(t)
	node, chromium := startWith(t, hub.Config{Redis: redis.URL})
	ada := node.Player("Ada")
	save := func(name string) string {
		return rig.Ask[protocol.ReadList](node.Site, "POST /api/v1/decks", ada.Token, `{"name":"`+name+`","items":"a\nb"}`).ID
	}
	old := save("Old")
	redis.Do("SET", redis.Keys("*:deck:*")[0], "\x01"+`{"name":"Old","pairs":[["a","a"],["b","b"]]}`) // which names no maker
	redis.Do("DEL", redis.Keys("*:made:*")[0])
	for i := range 13 {
		save(fmt.Sprint("New ", i))
	}
	p := chromium.Person().Go(node.URL + "/")
	p.Do(fmt.Sprintf(`(localStorage['flipside.player'] = %q, localStorage['flipside.decks'] = %q)`, rig.JSON(ada), `[{"id":"`+old+`","name":"Old","pairs":2,"picture":"📝"}]`))
	p.Go(node.URL + "/leaderboards").Until("localStorage['flipside.carried']")
	purge(p)
	p.Go(node.URL + "/me").Until(`$$('a[href*="/d/"]').length === 14`)
	p.Click(`a[href$="/d/` + old + `"]`)
	p.Until("$('h1').innerText === 'Old'")
}

func TestAFamilyKeepsItsRoomAndComesBackToOtherCards(t *testing.T) {
	node, chromium := start(t)
	match := chromium.Duel(node.URL, "2x2")
	ada, bo := match.Pages[0], match.Pages[1]
	watcher := chromium.Person().Go(node.URL + "/w/" + codeOf(ada))
	match.Finish()
	ada.Press("Keep this room")
	ada.Press("Keep this room")
	bo.Says("This room is kept")
	series := bo.Scores()
	ada.Press("Home")
	bo.CloseTab()

	bo.Go(node.URL + "/").Says("Kept")
	bo.Click(".list a")
	bo.Press("Change cards")
	bo.Choose("deck", "food")
	bo.Choose("grid", "2x3")
	bo.Press("Use these")
	bo.Press("Play again")
	ada.Click(".list a")
	ada.Says("Next game: Food, 2 × 3.")
	is(t, "the series", ada.Scores(), series)
	ada.Press("Play again")
	for _, p := range []*browser.Page{ada, bo, watcher} {
		p.Until("$$('.card').length === 6")
	}
	browser.NewMatch(ada, bo, watcher).Finish()

	bo.Go(node.URL + "/me").Press("Delete my player")
	bo.Press("Delete my player")
	ada.Says("Somebody has left")
	if page := ada.Text(".room"); strings.Contains(page, "Bo") {
		t.Errorf("the page still says %q", page)
	}
}
