package web_test

import (
	"flag"
	"path"
	"slices"
	"testing"
	"time"

	"flipside/game/deck"
	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

var tourLanguage = flag.String("language", "en", "go through every screen in this language")

// tours go through every screen between them.
var tours = map[string]func(*server, inspector){
	"AMatch":                 tourOfAMatch,
	"ADeckAndOfMyOwn":        tourOfADeckAndOfMyOwn,
	"ALesson":                tourOfALesson,
	"ADeckOfPhotos":          tourOfADeckOfPhotos,
	"ACrowdOnTheLargestGrid": tourOfACrowdOnTheLargestGrid,
	"ALivingRoom":            tourOfALivingRoom,
	"ADrawAndOfTheTVsBots":   tourOfADrawAndOfTheTVsBots,
}

// tourAll makes each tour on a node of its own.
func tourAll(t *testing.T, binary string, in inspector) {
	for name, tour := range tours {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := in
			in.t, in.chromium = t, browser.Start(t)
			flags := []string{"--no-rate-limits"}
			if name == "ACrowdOnTheLargestGrid" {
				in.clock = startStoreClock(t)
				flags = append(flags, "--redis", in.clock.URL)
			}
			tour(spawned(rig.StartNodeAt(t, binary, "127.0.0.1:"+rig.FreePort(), nil, flags...)), in)
		})
	}
}

func TestEveryScreenIsWholeAndAccessible(t *testing.T) {
	t.Parallel()
	in := inspector{axe: axe(t), looks: looks}
	if *tourLanguage != "en" {
		in.tag, in.words = *tourLanguage, browser.WordsOf(*tourLanguage)
	}
	if rig.Long || *shots != "" || in.words != nil {
		tourAll(t, rig.Binary(t), in)
		return
	}
	in.t, in.chromium = t, browser.Start(t)
	node := serve(t, hub.Config{})
	p := in.person().Go(node.URL + "/")
	in.check(p, "home")
	browser.NewMatch(p.Start("alone")).Play(3)
	in.check(p, "alone")
}

// longName has the most characters that a name can, and nowhere to break.
const longName = "Wilhelmina_Montgomery_MW"

func tourOfAMatch(node *server, in inspector) {
	ada := in.person().Host(node.URL, "Ada")
	in.check(ada, "home")
	ada.Press("More choices")
	ada.Click("[name=public]")
	ada.Choose("way", "bot")
	in.check(ada, "options")
	ada.Start("device")
	in.check(ada, "device")
	ada.Press("Close")
	link := ada.Invite()
	in.check(ada, "invite")
	projector := in.person().Go(node.URL + "/w/" + codeOf(ada))
	in.check(projector, "watch-waiting")
	tab := in.equip(ada.Tab()).Go(link)
	in.check(tab, "second-tab")
	tab.Rod.MustClose()
	bo := in.person().Go(link)
	in.check(bo, "invited")
	bo.Fill("[name=name]", longName)
	bo.Press("Play")
	match := browser.NewMatch(ada, bo)
	match.Miss()
	match.Miss()
	// Most likely a slip, for the review.
	match.Flip(match.Mover(), browser.Eval[int](ada, "+$('.card:not([data-look=matched])').dataset.card"))
	match.Flip(match.Mover(), 19)
	match.Play(15)
	in.check(ada, "playing")
	in.check(projector, "watching")
	eve := in.person().Tolerate("404").Go(node.URL + "/")
	eve.Until("$('.lobby .mini')")
	eve.Do("$('.lobby').scrollIntoView()")
	in.check(eve, "lobby")
	in.check(eve.Go(node.URL+"/tv"), "tv")
	in.check(eve.Go(node.URL+"/r/222222"), "trouble")
	ada.Press("Menu")
	in.check(ada, "menu")
	ada.Press("Close")
	match.Finish()
	bo.Press("Play again")
	ada.Says("would like to play again")
	in.check(ada, "result")
	in.check(bo, "other-result")
	in.check(projector, "watched")
	ada.Press("Keep this room")
	in.check(ada, "keep")
	ada.Press("Keep this room")
	ada.Press("Change cards")
	ada.Says("Cards for the next game")
	in.check(ada, "choose")
	ada.Press("Close")
	in.check(ada, "kept")
	ada.Press("Look back")
	ada.Press("Show that turn")
	ada.Do("$('dialog').scrollTo(0, 0)")
	in.check(ada, "review-in-room")
	in.check(ada.Go(browser.Eval[string](ada, "$('.result [href*=\"/g/\"]').href")), "review")
	ada.Press(longName)
	ada.Says("Recent games")
	in.check(ada, "profile")
	in.check(ada.Go(node.URL+"/leaderboards"), "leaderboards")
}

func tourOfADeckAndOfMyOwn(node *server, in inspector) {
	ada, bo, eve := in.person(), in.person(), in.person()
	ada.Go(node.URL+"/new-deck").Fill("textarea", vocabulary)
	ada.Says("6 pairs")
	in.check(ada, "new-deck")
	ada.Press("Save the deck")
	ada.Says("Start a class")
	in.check(ada, "deck")
	link := openClass(ada, "Ms Lee", "")
	ada.Press("Start")
	match := spanish(join(eve.Go(link), "Eve"), join(bo.Go(link), longName))
	match.Play(11)
	in.check(eve, "words")
	in.check(ada.Go(node.URL+"/me"), "me")
	ada.Press("Devices and signing out")
	in.check(ada, "me-devices")
	for button, name := range map[string]string{"Use another device": "code", "Keep my key": "key", "Delete my player": "delete"} {
		ada.Press(button)
		ada.Until("$('dialog[open] :is(.qr path, li)')")
		in.check(ada, name)
		ada.Press("Close")
	}
	in.check(ada.Go(node.URL+"/key"), "sign-in")
	in.check(ada.Go(node.URL+"/d/food"), "deck-built-in")
	ada.Choose("partner", "uk")
	ada.Press("Make the deck")
	ada.Says("Delete")
	in.check(ada, "deck-vocabulary")
	ada.Go(node.URL+"/new-deck").Fill("textarea", "dog;perro\ndog;perro\nred;\ncat;gato\ncat;minino\nsun;sol")
	ada.Until("$('.marked')")
	in.check(ada, "editor-notes")
	ada.Fill("textarea", "水;mar;sea\n火;sol;The garden in winter")
	ada.Until("$$('.readings button').length === 3")
	ada.Press("More ways to read it")
	in.check(ada, "editor-readings")
	ada.Tolerate("400").Fill("textarea", "{\n\"sun\": \"sol\"\n}")
	ada.Until("$('[role=status] .alert')")
	in.check(ada, "editor-refusal")
	ada.Go(node.URL + "/").Start("alone")
	in.check(browser.NewMatch(ada).Mover(), "alone")
	in.check(ada.Go(node.URL+"/"), "home-again")
	gone := playerOf(ada)
	node.Call("DELETE /api/v1/players/"+gone.ID, gone.Token, "")
	ada.Tolerate("401").Go(node.URL + "/").Says("Your player has been deleted")
	in.check(ada, "home-deleted")
}

// inSight holds if all that a projector shows is on its screen at once.
const inSight = `$$('.screen *').filter((e) => e.offsetWidth).every((e) => {
	const box = e.getBoundingClientRect(), frame = (e.closest('.floor, .finale') ?? $('.screen')).getBoundingClientRect();
	return box.top >= frame.top && box.bottom <= Math.min(frame.bottom, innerHeight) && box.right <= innerWidth;
}) && !$('.screen a')`

func tourOfALesson(node *server, in inspector) {
	teacher, eve, bo := in.person(), in.person(), in.person()
	teacher.Go(node.URL + "/").Press("Start a class")
	teacher.Says("Name of the class")
	in.check(teacher, "new-class")
	const list = vocabulary + "\nto go for a walk;dar un paseo\nred;rojo\nsun;sol\nsea;mar"
	teacher.Go(node.URL + "/d/" + node.Deck(node.Player("Maker"), `{"name":"Spanish","items":%q}`, list))
	link := openClass(teacher, longName, "Year 5 Spanish, Tuesdays after lunch, with the second group.")
	teacher.Press("Keep my key")
	screen := in.person().Go(teacher.Text("dialog .share input"))
	teacher.Press("Close")
	screen.Says("on this device now")
	screen.Go(link + "/screen")
	project := func(name string) {
		in.check(screen, name)
		screen.Screen(1280, 720).Until(inSight)
	}
	in.check(eve.Go(link), "pupil")
	join(eve, longName).Says("You are in")
	in.check(eve, "pupil-lobby")
	eve.Press("That isn't me")
	eve.Says("or somebody else?")
	in.check(eve, "pupil-who")
	eve.Press("I am " + longName)

	class, crowd := path.Base(link), make([]protocol.Identity, 52)
	for i := range crowd {
		crowd[i] = node.Player([]string{"Hugo", "Fatima", "Sam", "Oleksandra", longName}[i%5])
		rig.Ask[any](node.Site, "POST /api/v1/classes/"+class+"/pupils", crowd[i].Token, `{}`)
	}
	screen.Says("53 here")
	screen.Screen(1280, 720).Until(settled)
	screen.Until(inSight)
	project("screen-lobby")
	teacher.Choose("limit", "1200")
	teacher.Press("Start")
	eve.Says("Waiting for a classmate")
	in.check(eve, "searching")
	browser.NewMatch(eve, join(bo.Go(link), "Bo"))
	var tables []rig.Table
	for pair := range slices.Chunk(crowd, 2) {
		sit := func(i int) *rig.Sock { return node.Join(node.Match(pair[i], `{"class":"`+class+`"}`), pair[i]) }
		table := rig.Seated(sit(0), sit(1))
		for _, sock := range table {
			sock.Referee.Partners = partners(list, ";")
		}
		tables = append(tables, table)
	}
	screen.Says("and 3 more")
	for i, table := range tables {
		if table.Play(i); i < 10 {
			table.Slip()
			table.Finish()
		}
	}
	screen.Says("In the lead")
	project("screen-wall")
	teacher.Until("$('.slips td')")
	in.check(teacher, "teacher")
	teacher.Do("$('.slips').scrollIntoView()")
	shoot(in.t, teacher.Screen(1280, 720), "teacher-slips")
	teacher.Click(".roster button")
	in.check(teacher, "teacher-pupil")
	teacher.Press("Close")
	teacher.Press("Change its name or cards")
	teacher.Until("$('dialog[open]')")
	in.check(teacher, "teacher-cards")
	teacher.Press("Close")
	screen.Click(".wall button:not([hidden])")
	screen.Until("$('.room .card')")
	in.check(screen, "screen-game")
	screen.Press("All games")

	teacher.Press("Pause")
	eve.Says("The host has paused")
	in.check(eve, "paused")
	teacher.Press("End the lesson")
	teacher.Press("End the lesson")
	screen.Says("Well done, everybody!")
	project("screen-podium")
	in.check(eve, "lesson-ended")
	eve.Press("Back to the class")
	eve.Until("$('.doorway h2')")
	in.check(eve, "pupil-over")
	in.check(eve.Go(node.URL+"/"), "home-pupil")

	teacher.Press("Next lesson or homework")
	teacher.Choose("seats", "1")
	teacher.Choose("lie", "both")
	teacher.Choose("grid", "4x5")
	in.check(teacher, "next-lesson")
	teacher.Press("Open it")
	teacher.Says("The homework is open")
	in.check(eve.Go(link), "pupil-homework")
	eve.Press("I am " + longName)
	matchFaceUp(eve, list, "dog", "cat", "to go for a walk", "red", "sun")
	eve.Says("Now play again")
	in.check(eve, "missed-pairs")
	for _, pupil := range crowd[:30] { // they all tie
		table := rig.Seated(node.Join(node.Match(pupil, `{"class":"`+class+`"}`), pupil))
		table[0].Referee.Partners = partners(list, ";")
		table.Finish()
	}
	teacher.Until("$$('.ranked tbody tr').length === 31")
	project("screen-ties")
	teacher.Press("End the homework")
	teacher.Press("End the homework")
	teacher.Says("The homework is closed")
	in.check(teacher, "teacher-afterwards")
	screen.Until("$$('.podium bdi').length === 30")
	project("screen-podium-ties")
}

func tourOfADeckOfPhotos(node *server, in inspector) {
	ada := in.person().Before(voices).Go(node.URL + "/new-deck")
	in.check(ada, "editor")
	addPhotos(in.t, ada, 6)
	ada.Until("$$('.thumb img').length === 6")
	ada.Fill(cell(2, "second"), "The garden in winter")
	ada.Fill(cell(7, "first"), "🦔")
	ada.Fill(cell(8, "first"), "🦔")
	ada.Choose("language1", "es")
	ada.Click(cell(1, "first"))
	in.check(ada, "editor-photos")
	ada.Click(".thumb")
	in.check(ada, "editor-picture")
	ada.Press("Close")
	id := saveDeck(ada, node).ID
	in.check(ada, "deck-photos")
	ada.Press("Edit")
	ada.Fill("[name=name]", "The garden")
	photos := rig.Get[deck.Deck](node.Site, "decks/"+id)
	again := rig.JSON(map[string]any{"pairs": photos.Pairs, "images": photos.Images, "wordless": photos.Wordless, "replaces": id})
	node.Deck(playerOf(ada), "%s", again)
	ada.Reload()
	ada.Says("Keep both decks")
	in.check(ada, "editor-changed")
	ada.Go(node.URL + "/d/" + id).Says("Link to this deck")
	ada.Do("window.first = $$('.faces li')[1].querySelector('img').alt")
	match := browser.NewMatch(ada.Start("alone"))
	is(in.t, "the cards for seven pairs", browser.Eval[int](ada, "$$('.card').length"), 12)
	match.Partners = map[string]string{browser.Eval[string](ada, "window.first"): "The garden in winter"}
	match.Play(11)
	in.check(ada, "photos")
}

func tourOfACrowdOnTheLargestGrid(node *server, in inspector) {
	code := node.Room(node.Player("Creator"), `{"seats":6,"rows":10,"cols":10}`)
	var others []*rig.Sock
	for _, name := range []string{"Bo", longName, "Grandma Josephine Okafor", "Cy", "Di"} {
		others = append(others, node.Join(code, node.Player(name)))
	}
	ada := in.person().Accept(node.URL+"/r/"+code, "Ada")
	browser.NewMatch(ada)
	for _, other := range others {
		other.Phase(room.Playing)
	}
	for watcher := others[0]; watcher.Room.Turn != 5; {
		step := watcher.Room.Step
		others[watcher.Room.Turn].Flip(watcher.Referee.Choose())
		for _, other := range others {
			other.Until(func(v room.View) bool { return v.Step > step })
		}
	}
	ada.Until("$('.mine')")
	ada.Click("[data-look=down]")
	ada.Until("$('[data-look=up]')")
	in.check(ada, "crowd")
	ada.StopClock()
	tag := ada.Text(".players li:nth-child(2) .tag")
	others[1].Close()
	ada.Until("$('.players li:nth-child(2) .tag').innerText !== %q", tag)
	ada.Skip(12 * time.Second)
	ada.Until(`/1\d/.test($('.players li:nth-child(2) .tag').innerText)`)
	ada.Skip(18 * time.Second)
	in.clock.outwait(in.t, node)
	ada.Says("has been away for over 30 seconds")
	in.check(ada, "claim")
	ada.Press("Go on waiting")
	in.check(ada, "patient")
	ada.Press("Stop waiting")
	ada.Press("End with no winner")
	ada.Says("Invite somebody")
	in.check(ada, "called-off")
}

func tourOfADrawAndOfTheTVsBots(node *server, in inspector) {
	in.check(in.person().Before("performance.now = () => 0").Go(node.URL+"/tv"), "bots") // whose clock stands still
	ada, bo := node.Player("Ada"), node.Player(longName)
	code := node.Room(ada, `{"rows":3,"cols":4,"turnSeconds":120,"deck":"colours"}`)
	table := rig.Seated(node.Join(code, ada), node.Join(code, bo))
	for len(table.Finish().Winners) == 1 {
		table.Rematch()
	}
	p := as(in.person(), ada).Go(node.URL + "/r/" + code)
	p.Says("It's a draw")
	in.check(p, "draw")
	table[1].Send(`{"type":"rematch"}`)
	p.Press("Play again")
	browser.NewMatch(p)
	in.check(p, "clock")
}

func tourOfALivingRoom(node *server, in inspector) {
	tv := in.person().Go(node.URL + "/")
	tv.Choose("kind", "team")
	in.check(tv, "home-together")
	tv.Choose("kind", "usual")
	tv.Screen(1280, 720).Press("Use this screen as the table")
	in.check(tv, "table")
	tv.Click("dialog .row button:nth-child(2)")
	tv.Says("Scan this to play")
	link := node.URL + "/r/" + tv.Text(".short-code")
	eve, gran, bo := in.person().Accept(link, "Eve"), in.person().Accept(link, "Grandma Josephine"), in.person().Accept(link, "Oleksandra")
	again := func() *browser.Match {
		for _, p := range []*browser.Page{eve, gran, bo} {
			p.Press("Play again")
		}
		return browser.NewMatch(eve, gran, bo, tv)
	}
	giveAway(browser.NewMatch(eve, gran, bo, tv), eve, bo)
	in.check(eve, "outplayed")
	gran.Click(".offer-help")
	gran.Says("Missed cards show through")
	match := again()
	for range 3 {
		match.Miss()
	}
	for mover := match.Mover(); browser.Eval[bool](mover, "!$('[aria-current=true] .help[aria-pressed=true]')"); mover = match.Mover() {
		match.Spoil()
	}
	in.check(match.Mover(), "reminded")
	in.check(tv, "reminded-table")
	gran.StopClock().Click(".help[aria-pressed=false]")
	gran.Until("$('.banner').innerText")
	in.check(gran, "banner")

	bo.Go(node.URL+"/").Choose("kind", "open")
	browser.NewMatch(bo.Start("alone"))
	pickPair(bo)
	bo.Click("[data-look=open]")
	in.check(bo, "face-up")
}
