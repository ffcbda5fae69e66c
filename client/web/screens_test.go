package web_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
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
		if (!text.data.trim() || !holder.checkVisibility({visibilityProperty: true}) || holder.closest('.unseen, option, svg, .picture, .tag, .wins, .turns li + li, [data-name=level] legend, .crowd small')) continue;
		range.selectNode(text);
		const box = range.getBoundingClientRect(), slack = parseFloat(getComputedStyle(holder).fontSize) / 3;
		for (let frame = holder, scrolls = !$('.room'); frame; frame = frame.parentElement) {
			const overflow = getComputedStyle(frame).overflowY, whole = frame === document.documentElement;
			if (frame.matches('.slips')) break; // it scrolls both ways
			scrolls ||= overflow === 'auto';
			if (!whole && overflow === 'visible' && !frame.matches('button, .button, .choice, .players li, .panel')) continue;
			const edge = whole ? new DOMRect(0, 0, frame.clientWidth, innerHeight) : frame.getBoundingClientRect();
			const upright = whole || overflow === 'auto' ? !scrolls : !scrolls || !frame.matches('.panel');
			if (box.left < edge.left - 1 || box.right > edge.right + 1 || upright && (box.top < edge.top - slack || box.bottom > edge.bottom + slack)) found.push('cut off: ' + text.data);
		}
	}
	return document.documentElement.scrollWidth > innerWidth ? [...found, 'it scrolls sideways'] : found;
})()`

const violations = `axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], preload: false}).then((result) =>
	result.violations.map((v) => v.id + ': ' + v.nodes[0].html + v.nodes[0].failureSummary))`

// An inspector looks at screens at every size, light and dark.
type inspector struct {
	t        *testing.T
	chromium *browser.Browser
	axe      string
}

func newInspector(t *testing.T, flags ...string) (*rig.Node, inspector) {
	axe, err := os.ReadFile("node_modules/axe-core/axe.min.js")
	if err != nil {
		rig.Skip(t, "axe-core is missing; install it with: npm ci --prefix client/web")
	}
	node, chromium := start(t, flags...)
	return node, inspector{t, chromium, string(axe)}
}

func (in inspector) person() *browser.Page {
	p := in.chromium.Person().Before(in.axe)
	rig.Check(in.t, proto.EmulationSetScrollbarsHidden{Hidden: true}.Call(p.Rod)) // a phone's take no room
	return p
}

// check fails the test if anything is cut off, or axe finds anything.
func (in inspector) check(p *browser.Page, name string) {
	in.t.Helper()
	p.Until("!$('.room :is([data-look=missed], .fresh, .confetti i)')")
	for _, look := range []struct {
		scheme        string
		width, height int
		axe           bool
	}{{"dark", 1920, 1080, false}, {"light", 1280, 720, true}, {"light", 568, 320, false}, {"dark", 320, 568, true}, {"light", 390, 844, false}} {
		p.Screen(look.width, look.height).Prefer("prefers-color-scheme", look.scheme)
		p.Until("innerWidth === %d && %s", look.width, drawn)
		p.Until(settled)
		shoot(in.t, p, fmt.Sprintf("%s-%d", name, look.width))
		faults := browser.Eval[[]string](p, cutOff)
		if look.axe {
			p.Do("$('.saving') && !$('dialog[open]') && scrollTo(0, 1e6)") // where the bar that sticks covers nothing
			faults = append(faults, browser.Eval[[]string](p, violations)...)
		}
		for _, fault := range faults {
			in.t.Errorf("%s, %v: %s", name, look, fault)
		}
	}
}

// longName has the most characters that a name can, and nowhere to break.
const longName = "Wilhelmina_Montgomery_MW"

func TestEveryScreenOfAMatchIsWholeAndAccessible(t *testing.T) {
	node, in := newInspector(t)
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
	tab := ada.Tab().Before(in.axe).Go(link)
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
	ada.Do("scrollTo(0, 0)")
	in.check(ada, "review")
	ada.Press(longName)
	ada.Says("Recent games")
	in.check(ada, "profile")
	in.check(ada.Go(node.URL+"/leaderboards"), "leaderboards")
}

func TestEveryScreenOfADeckAndOfMyOwnIsWholeAndAccessible(t *testing.T) {
	node, in := newInspector(t)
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
	for button, name := range map[string]string{"Use another device": "code", "Keep my key": "key", "Delete my player": "delete"} {
		ada.Press(button)
		ada.Until("$('dialog[open] :is(.qr path, li)')")
		in.check(ada, name)
		ada.Press("Close")
	}
	in.check(ada.Go(node.URL+"/key"), "sign-in")
	ada.Go(node.URL + "/").Start("alone")
	in.check(browser.NewMatch(ada).Mover(), "alone")
	in.check(ada.Go(node.URL+"/"), "home-again")
}

// inSight holds if all that a projector shows is on its screen at once.
const inSight = `$$('.screen *').filter((e) => e.offsetWidth).every((e) => {
	const box = e.getBoundingClientRect(), frame = (e.closest('.floor, .finale') ?? $('.screen')).getBoundingClientRect();
	return box.top >= frame.top && box.bottom <= Math.min(frame.bottom, innerHeight) && box.right <= innerWidth;
}) && !$('.screen a')`

func TestEveryScreenOfALessonIsWholeAndAccessible(t *testing.T) {
	node, in := newInspector(t, "--no-rate-limits")
	teacher, eve, bo := in.person(), in.person(), in.person()
	teacher.Go(node.URL + "/").Press("Start a class")
	teacher.Says("Name of the class")
	in.check(teacher, "new-class")
	const list = vocabulary + "\nto go for a walk;dar un paseo\nred;rojo\nsun;sol\nsea;mar"
	teacher.Go(node.URL + "/d/" + node.Deck(node.Player("Maker"), `{"items":%q}`, list))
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
	shoot(t, teacher.Screen(1280, 720), "teacher-slips")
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
	eve.Says("Look at your teacher")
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
}

func TestEveryScreenOfADeckOfPhotosIsWholeAndAccessible(t *testing.T) {
	node, in := newInspector(t)
	ada := in.person().Before(voices).Go(node.URL + "/new-deck")
	in.check(ada, "editor")
	ada.Rod.MustElement("[name=photos]").MustSetFiles(photos(t, 6)...)
	ada.Says("6 pairs")
	ada.Fill(cell(2, "second"), "The garden in winter")
	ada.Fill(cell(7, "first"), "🦔")
	ada.Fill(cell(8, "first"), "🦔")
	ada.Choose("language1", "es")
	ada.Click(cell(1, "first"))
	in.check(ada, "editor-photos")
	ada.Press("Change the picture: pair 1, first card")
	in.check(ada, "editor-picture")
	ada.Press("Close")
	saveDeck(ada, node)
	in.check(ada, "deck-photos")
	match := browser.NewMatch(ada.Start("alone"))
	is(t, "the cards for seven pairs", browser.Eval[int](ada, "$$('.card').length"), 12)
	match.Partners = map[string]string{"Picture 1": "The garden in winter"}
	match.Play(11)
	in.check(ada, "photos")
}

func TestEveryScreenOfACrowdOnTheLargestGridIsWholeAndAccessible(t *testing.T) {
	node, in := newInspector(t)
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
	others[1].Close()
	ada.Until(`/away · 1\d s/.test($('.players').innerText)`)
	ada.Says("has been away for over 30 seconds")
	in.check(ada, "claim")
	ada.Press("End with no winner")
	ada.Says("Invite somebody")
	in.check(ada, "called-off")
}

func TestEveryScreenOfADrawAndOfTheTVsBotsIsWholeAndAccessible(t *testing.T) {
	node, in := newInspector(t)
	in.check(in.person().Before("performance.now = () => 0").Go(node.URL+"/tv"), "bots") // whose clock stands still
	ada, bo := node.Player("Ada"), node.Player(longName)
	code := node.Room(ada, `{"rows":3,"cols":4,"turnSeconds":120,"deck":"colours"}`)
	table := rig.Seated(node.Join(code, ada), node.Join(code, bo))
	for len(table.Finish().Winners) == 1 {
		table.Rematch()
	}
	p := in.person().Before(fmt.Sprintf("localStorage['flipside.player'] = %q", rig.JSON(ada))).Go(node.URL + "/r/" + code)
	p.Says("It's a draw")
	in.check(p, "draw")
	table[1].Send(`{"type":"rematch"}`)
	p.Press("Play again")
	browser.NewMatch(p)
	in.check(p, "clock")
}
