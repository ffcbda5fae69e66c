package web_test

import (
	"path"
	"strings"
	"testing"

	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

// signedIn opens My page on a new device of a player's.
func signedIn(node *server, p *browser.Page, player protocol.Identity) *browser.Page {
	p.Go(node.URL + "/key#" + rig.Ask[protocol.Key](node.Site, "POST /api/v1/me/keys", player.Token, `{}`).Key).Says("You are " + player.Name)
	return p
}

func actsAs(p *browser.Page, name string) {
	p.Until("$('.acting').innerText === %q", "Playing as "+name)
}

func listsOf(node *server, player protocol.Identity) protocol.Me {
	return rig.Ask[protocol.Me](node.Site, "GET /api/v1/me", player.Token, "")
}

func TestADeviceThatIsSignedOutInAGameIsToldAndMakesNoPlayer(t *testing.T) {
	redis := rig.StartRedis(t)
	node, chromium := startWith(t, hub.Config{Redis: redis.URL})
	ada, bo := node.Player("Ada"), node.Player("Bo")
	school := signedIn(node, chromium.Person().Tolerate("401"), node.Player("Earlier"))
	idle := signedIn(node, school, ada).Tab().Tolerate("401").Go(node.URL + "/me")
	other := node.Join(node.Room(bo, `{}`), bo)
	school.Go(node.URL + "/r/" + other.Room.Code).Press("Play")
	browser.NewMatch(school)

	node.Call("DELETE /api/v1/tokens?others=true", ada.Token, "")
	school.Says("This device has been signed out")
	other.Until(func(v room.View) bool { return v.Phase == room.Playing && !v.Players[1].Online })
	idle.Press("Keep my key")
	idle.Says("This device has been signed out")
	idle.Says("Play as Earlier")
	school.Reload()
	school.Says("This device has been signed out")
	is(t, "the players", len(redis.Keys("*:player:*")), 3)

	school.Press("I have a key or a code")
	school.Fill("[name=key]", rig.Ask[protocol.Key](node.Site, "POST /api/v1/me/keys", ada.Token, `{"short":true}`).Key)
	school.Press("Sign in")
	school.Click(`.list a[href*="/r/"]`)
	other.Until(func(v room.View) bool { return v.Players[1].Online })
}

func TestBackDoesNotBringBackThePageOfSomebodyWhoIsOut(t *testing.T) {
	node, chromium := startWhole(t)
	for says, request := range map[string]string{
		"This device has been signed out": "DELETE /api/v1/tokens?others=true", "Your player has been deleted": "DELETE /api/v1/players/ID",
	} {
		ada := node.Player("Ada")
		node.Deck(ada, `{"name":"Faces of 3b","items":"a\nb"}`)
		p := signedIn(node, chromium.Person().Tolerate("401"), ada)
		p.Says("Faces of 3b")
		p.Go(node.URL + "/leaderboards") // a new document, so the browser keeps the last as it stands
		node.Call(strings.Replace(request, "ID", ada.ID, 1), ada.Token, "")
		p.Do("history.back()")
		p.Until("location.pathname === '/me'")
		p.Says(says)
		is(t, "the page has her deck", strings.Contains(p.Text("body"), "Faces of 3b"), false)
	}
}

func TestADeletedNameDoesNotComeBackIntoAKeptRoom(t *testing.T) {
	node, chromium := start(t)
	ada, bo := node.Player("Adalberta"), node.Player("Bo")
	other := node.Join(node.Room(bo, `{}`), bo)
	other.Send(`{"type":"keep"}`)
	tablet := signedIn(node, chromium.Person().Tolerate("401"), ada)
	tablet.Go(node.URL + "/r/" + other.Room.Code).Press("Play")
	browser.NewMatch(tablet)

	node.Call("DELETE /api/v1/players/"+ada.ID, ada.Token, "")
	tablet.Says("Your player has been deleted")
	tablet.Until("$('[name=name]').value !== 'Adalberta'")
	tablet.Fill("[name=name]", "Newcomer")
	tablet.Press("Play")
	other.Until(func(v room.View) bool { return strings.Contains(rig.JSON(v), "Newcomer") })
	is(t, "the room has her name", strings.Contains(rig.JSON(other.Room), "Adalberta"), false)
}

func TestADraftOutlastsASignOutAndIsSavedByANewPlayer(t *testing.T) {
	node, chromium := start(t)
	ada := node.Player("Ada")
	p := signedIn(node, chromium.Person().Tolerate("401"), ada)
	p.Go(node.URL+"/new-deck").Fill("textarea", vocabulary)
	p.Says("6 pairs")
	node.Call("DELETE /api/v1/tokens?others=true", ada.Token, "")
	p.Press("Save the deck")
	p.Press("Start as a new player")
	p.Until("!$('aside')")
	p.Says("6 pairs")
	p.Press("Save the deck")
	p.Says("With a key you can get back to it")
	is(t, "Ada's decks", len(listsOf(node, ada).Decks), 0)
}

func TestATeacherWhoTriesHerClassInASecondTabStaysHerselfInTheFirst(t *testing.T) {
	node, chromium := start(t)
	teacher := chromium.Person().Go(node.URL + "/")
	pupil := teacher.Tab().Go(openClass(teacher, "Ms Lee", "First"))
	pupil.Press("Somebody else")
	join(pupil, "Trial").Says("You are in")
	teacher.Rod.MustActivate()

	teacher.Press("Keep my key")
	teacher.Says("The flipside key of Ms Lee")
	_, key, _ := strings.Cut(teacher.Text("dialog .share input"), "#")
	her := rig.Ask[protocol.Identity](node.Site, "POST /api/v1/tokens", "", rig.JSON(protocol.Key{Key: key}))
	actsAs(teacher.Go(node.URL+"/"), "Ms Lee")
	openClass(teacher, "Ms Lee", "Second")
	is(t, "her name and classes", []any{her.Name, len(listsOf(node, her).Classes)}, "[Ms Lee 2]")
	actsAs(teacher.Tab().Go(node.URL+"/"), "Ms Lee")
	actsAs(pupil.Go(node.URL+"/"), "Trial")
}

func TestMyPageActsAsItsOwnPlayerWhateverAnotherTabDoes(t *testing.T) {
	node, chromium := start(t)
	ada, bo := node.Player("Ada"), node.Player("Bo")
	first := signedIn(node, chromium.Person().Before(catchDownloads), ada)
	signedIn(node, first.Tab(), bo)
	first.Rod.MustActivate()
	first.Fill("[name=name]", "Lady Ada")
	first.Press("Save name")
	actsAs(first, "Lady Ada")
	is(t, "the names", []string{listsOf(node, ada).Name, listsOf(node, bo).Name}, "[Lady Ada Bo]")
	first.Press("Download my data")
	first.Until("JSON.parse(window.saved).player.id === %q", ada.ID)
}

func TestANameOnOneScreenRenamesNobodyAndTheGameCanBeResumed(t *testing.T) {
	node, chromium := start(t)
	owner := node.Player("Grandma")
	phone := signedIn(node, chromium.Person().Phone(390, 844), owner)
	for _, second := range []string{"Tom", "Grandma"} {
		phone.Go(node.URL + "/").Start("device")
		phone.Fill("dialog label:nth-child(1) input", "Mia")
		phone.Fill("dialog label:nth-child(2) input", second)
		phone.Press("Play")
		match := browser.NewMatch(phone)
		match.Play(2)
		code := codeOf(phone)
		actsAs(phone.Go(node.URL+"/"), "Grandma")
		phone.Click(`.list a[href$="` + code + `"]`)
		phone.Until("$('.mine') && !$('.players').innerText.includes('away')")
		seats := rig.Get[room.View](node.Site, "rooms/"+code).Players
		is(t, "the seats", []any{seats[0].Name, seats[1].Name, seats[0].ID == owner.ID, seats[1].ID == owner.ID}, []any{"Mia", second, false, second == "Grandma"})
	}
	is(t, "the owner", listsOf(node, owner).Name, "Grandma")
}

func TestAPupilsNameDoesNotReachTheLeaderboardThatTheirNicknameIsOn(t *testing.T) {
	node, chromium := start(t)
	tablet := chromium.Person().Go(node.URL + "/").Start("alone")
	browser.NewMatch(tablet).Mover()
	rig.Seated(node.Join(codeOf(tablet), playerOf(tablet))).Finish()
	class := rig.Ask[protocol.Class](node.Site, "POST /api/v1/classes", node.Player("Ms Lee").Token, `{"phase":"waiting"}`)
	join(tablet.Go(node.URL+"/c/"+class.ID), "Fatima Khan").Says("Fatima Khan")
	rig.Eventually(t, "the game is ranked", func() bool { return len(rig.Get[protocol.Leaderboard](node.Site, "leaderboards/solo").Entries) == 1 })
	is(t, "the board has her name", strings.Contains(node.Call("GET /api/v1/leaderboards/solo", "", "").Body, "Fatima"), false)
}

func TestTheStartFormSaysWhenStrangersMaySeeAName(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person()
	warnsOf := func(url string) (ways []string) {
		p.Go(url)
		for _, way := range []string{"friend", "bot", "alone", "device", "anyone"} {
			p.Choose("way", way)
			if browser.Eval[bool](p, "$('.starter').innerText.includes('Strangers may see your name.')") {
				ways = append(ways, way)
			}
		}
		return ways
	}
	is(t, "on a built-in deck", warnsOf(node.URL+"/"), []string{"alone", "anyone"})
	is(t, "on somebody's deck", warnsOf(spanishDeck(node)), []string{"anyone"})
	private := serve(t, hub.Config{Private: true})
	is(t, "on a private server", warnsOf(private.URL+"/"), []string{"anyone"})
}

func TestAProfileListsPrivateGamesOnlyToItsPlayer(t *testing.T) {
	node, chromium := start(t)
	table := node.Duel(node.Site, `{"rows":2,"cols":2}`)
	game, ada := table.Finish().Game, table[0].Player
	rig.Eventually(t, "the game is counted", func() bool { return rig.Get[protocol.Profile](node.Site, "players/"+ada.ID).Games == 1 })
	stranger := chromium.Person().Go(node.URL + "/p/" + ada.ID)
	stranger.Says("Only public games are listed here")
	is(t, "a stranger's links", browser.Eval[int](stranger, "$$('.list a').length"), 0)
	own := signedIn(node, chromium.Person(), ada)
	own.Press("My scores")
	own.Says("Only you see all of these")
	is(t, "her link", path.Base(browser.Eval[string](own, "$('.list a').href")), game)
}
