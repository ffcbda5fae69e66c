package web_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// matchFaceUp has somebody who plays alone finish a game on all of a list's pairs. They first pair each of some words with a wrong card.
func matchFaceUp(p *browser.Page, list string, unknown ...string) {
	match, partner := browser.NewMatch(p), partners(list, ";")
	p.Until("$('.face-up.mine')")
	faces := browser.Eval[[]string](p, `$$('.card .text').map((text) => text.textContent.replaceAll('\u00ad', ''))`)
	turn := func(first, second string) {
		p.Click(fmt.Sprintf("[data-card='%d']", slices.Index(faces, first)))
		p.Until("$('[data-look=picked]')")
		match.Flip(p, slices.Index(faces, second))
	}
	for _, word := range unknown {
		turn(word, "helado")
	}
	for _, line := range strings.Split(list, "\n")[1:] {
		word, _, _ := strings.Cut(line, ";")
		turn(word, partner[word])
	}
	p.Until("$('.room').dataset.phase === 'over'")
}

const (
	columns  = "$$('.slips thead th').slice(1).map((pair) => pair.firstChild.innerText).join()"
	headings = "$$('main h2').map((h) => h.innerText).slice(1, 3).join()"
)

func TestATeacherSetsTwoWeeksOfHomeworkAndReadsEachByItself(t *testing.T) {
	node, chromium := start(t)
	teacher := chromium.Person().Before(catchDownloads).Go(node.URL + "/new-class")
	teacher.Fill("[name=class]", "5b")
	teacher.Fill("[name=name]", "Ms Lee")
	teacher.Choose("seats", "1")
	teacher.Until("$('[name=lie]:checked').value === 'memory'")
	teacher.Press("Make your own")
	teacher.Until("$('textarea')")
	teacher.Do("history.back()")
	teacher.Until("$('[name=class]')?.value === '5b'")
	teacher.Press("Make your own")
	teacher.Fill("textarea", vocabulary)
	teacher.Says("6 pairs")
	teacher.Press("Save the deck")
	teacher.Until("$$('[name=class], [name=name], [name=seats]:checked, [name=lie]:checked').map((field) => field.value).join() === '5b,Ms Lee,1,open'")
	teacher.Choose("lie", "both")
	teacher.Press("Open the class")
	link := teacher.Text(".door .share input")
	teacher.Until(headings+".startsWith(%q)", "How pupils join")

	sam := chromium.Person().Phone(390, 740).Go(link)
	sam.Says("It takes two games")
	matchFaceUp(join(sam, "Sam"), vocabulary, "dog", "cat", "dog")
	sam.Says("Pairs that you missed: dog – perro and cat – gato. Now play again")
	teacher.Says("0 done, 1 begun, 0 not begun")
	sam.Press("Play again")
	sam.Until("$('.room[data-phase=playing]:not(.face-up)')")
	spanish(sam).Finish()
	sam.Says("The homework is done")
	sam.Press("Back to the class")
	sam.Says("The homework is done")
	teacher.Says("1 done, 0 begun")
	teacher.Says("Words that need work")
	teacher.Says("67%")
	teacher.Until(columns+" === %q", "dog,cat")

	const weather = "English;Spanish\nsun;sol\nrain;lluvia\nice cream;helado"
	teacher.Press("Next lesson or homework")
	teacher.Press("Make your own")
	teacher.Fill("textarea", weather)
	teacher.Says("3 pairs")
	teacher.Press("Save the deck")
	teacher.Press("Open it")
	teacher.Says("0 done, 0 begun, 1 not begun")
	matchFaceUp(join(chromium.Person().Go(link), "Sam"), weather, "rain")
	teacher.Until(columns+" === %q", "rain")
	teacher.Press("Sam 2\ndone")
	teacher.Fill("dialog [name=name]", "sam")
	teacher.Press("Save")
	teacher.Says("Are Sam 2 and Sam the same pupil?")
	teacher.Press("Merge the two")
	teacher.Says("1 done, 0 begun, 0 not begun")

	teacher.Reload()
	teacher.Until(headings+" === %q", "Results,Pupils")
	for _, lesson := range [][3]string{{"1", "dog,cat", "Sam,2,"}, {"latest", "rain", "Sam,1,"}, {"all", "dog,cat,rain", "Sam,3,"}} {
		teacher.Choose("lesson", lesson[0])
		teacher.Until(columns+" === %q", lesson[1])
		teacher.Press("Download CSV")
		teacher.Until("window.saved?.includes(%q)", lesson[2])
	}
	teacher.Press("Download the workbook")
	teacher.Until("window.saved.startsWith('PK')")
	teacher.Press("Make a deck of these pairs")
	teacher.Says("5b (practice)")
	teacher.Says("3 pairs")

	teacher.Go(link + "/teacher").Press("Next lesson or homework")
	teacher.Says("This ends the open homework for good. Pupils who haven't done it: 0.")
	teacher.Choose("seats", "2")
	teacher.Press("Open it")
	teacher.Says("Waiting to start")
	rig.Holds(t, rig.Get[protocol.Class](node.Site, "classes/"+path.Base(link)), `{"lesson":3,"seats":2,"open":true}`)
}

func TestAFormThatTheClassHasOvertakenSaysWhatIsOpenAndKeepsHerChoices(t *testing.T) {
	node, chromium := start(t)
	c := node.Classroom(`{}`)
	teacher := as(chromium.Person(), c.Teacher).Tolerate("409").Go(node.URL + "/c/" + c.ID + "/next")
	teacher.Choose("deck", "food")
	c.Ask("PATCH", "", `{"nextLesson":true,"seats":1}`)
	teacher.Press("Open it")
	teacher.Says("The class had just changed")
	teacher.Says("The homework is open")
	teacher.Press("Open it")
	teacher.Says("Waiting to start")
	c.Reports(`{"lesson":3,"seats":2,"deck":"food"}`)
}

func TestNobodyIsTakenIntoAnotherKindOfGameThanThePageHasSaid(t *testing.T) {
	node, chromium := start(t)
	c := node.Classroom(`{"phase":"waiting"}`)
	p := join(chromium.Person().Tolerate("409").Go(node.URL+"/c/"+c.ID), "Ada")
	p.Says("You are in")
	c.Ask("PATCH", "", `{"nextLesson":true,"seats":1}`)
	p.Says("Homework from")
	p.Says("Ada, or somebody else?")

	c.Ask("PATCH", "", `{"nextLesson":true,"seats":2,"phase":"playing"}`)
	p.Press("I am Ada")
	p.Says("'s class")
	p.Press("I am Ada")
	p.Says("Waiting for a classmate")

	c.Ask("PATCH", "", `{"nextLesson":true,"seats":1}`)
	p.Says("Ada, or somebody else?")
	c.Reports(`{"rooms":[]}`)
}

func TestASecondPressOfEnterOrOfTheMouseDoesNothingNew(t *testing.T) {
	node, chromium := start(t)
	c := node.Classroom(`{"phase":"waiting"}`)
	teacher := as(chromium.Person(), c.Teacher).Go(node.URL + "/c/" + c.ID + "/teacher")
	teacher.Until("$('.controls .primary')")
	teacher.Do(`(() => {
		const wait = setTimeout;
		window.setTimeout = (then, ms) => ms === 500 || wait(then, ms); // so that no double tap's time runs out
		window.presses = 0;
		addEventListener('click', () => presses++, true);
		$('.controls .primary').focus();
	})()`)
	teacher.Rod.Keyboard.MustType(input.Enter)
	teacher.Until("document.activeElement.innerText.trim() === 'Pause'")
	teacher.Rod.Keyboard.MustType(input.Enter, input.Space)
	is(t, "the presses", browser.Eval[int](teacher, "presses"), 1)

	teacher.Do("$$('.controls button')[1].click()")
	teacher.Until("$$('dialog button').map((button) => getComputedStyle(button).pointerEvents).join() === 'none,none'")
}

func TestOtherCardsForHomeworkThatHasResultsMakeANewOne(t *testing.T) {
	node, chromium := start(t)
	c := node.Classroom(`{"seats":1}`)
	rig.Seated(c.Sit(node.Site, node.Player("Ada"))).Finish()
	teacher := as(chromium.Person(), c.Teacher).Go(node.URL + "/c/" + c.ID + "/teacher")
	teacher.Until("$('.ranked td')")
	teacher.Press("Change its name or cards")
	teacher.Choose("deck", "food")
	teacher.Press("Save")
	teacher.Says("1 not begun")
	c.Reports(`{"phase":"playing","lessons":[{"deck":"animals"},{"deck":"food"}]}`)
}

func TestADeadlineIsToldWithItsHourWhereItIsNotMidnight(t *testing.T) {
	node, chromium := start(t)
	until := time.Now().UTC().AddDate(0, 0, 3).Truncate(24 * time.Hour)
	c := node.Classroom(fmt.Sprintf(`{"seats":1,"until":%d}`, until.UnixMilli()))
	for zone, want := range map[string]string{"UTC": "the end of " + until.AddDate(0, 0, -1).Weekday().String(), "Asia/Karachi": "5:00"} {
		p := chromium.Person()
		rig.Check(t, proto.EmulationSetTimezoneOverride{TimezoneID: zone}.Call(p.Rod))
		p.Go(node.URL + "/c/" + c.ID).Says(want)
	}
}

func TestAPupilTakesNoSeatUntilThePicturesHaveCome(t *testing.T) {
	node, chromium := start(t)
	maker := node.Player("Maker")
	picture := node.Picture(maker, rig.Must(os.ReadFile(photos(t, 1)[0])))
	c := node.Classroom(fmt.Sprintf(`{"deck":%q,"phase":"waiting"}`, node.Deck(maker, `{"items":"cat\ndog","images":{"cat":%q}}`, picture)))
	p := chromium.Person().Before(`((send) => window.fetch = (url, how) =>
		/pictures/.test(url) ? new Promise((go) => window.go = go).then(() => send(url, how)) : send(url, how))(fetch)`)
	join(p.Go(node.URL+"/c/"+c.ID), "Ada").Says("You are in")
	p.Until("window.go !== undefined")
	c.Change(`{"phase":"playing"}`)
	p.Says("Fetching the pictures: 0 of 1")
	c.Reports(`{"rooms":[],"roster":[{"status":"waiting"}]}`)
	p.Do("go()")
	p.Says("Waiting for a classmate")
}

func TestThePageWaitsOutA429(t *testing.T) {
	node, chromium := start(t)
	c := node.Classroom(`{"phase":"waiting"}`)
	p := chromium.Person().Before(`((send) => window.fetch = async (url, how) => {
		if (!/players$/.test(url) || (window.asked = (window.asked ?? 0) + 1) > 2) return send(url, how);
		return new Response('{"code":"rate_limited","retryAfter":1}', {status: 429, headers: {'Retry-After': '1'}});
	})(fetch)`)
	join(p.Go(node.URL+"/c/"+c.ID), "Ada").Says("Hello, Ada!")
	is(t, "the calls", browser.Eval[int](p, "asked"), 3)
}
