package web_test

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

// openClass has a teacher on a deck's page open a class that plays from memory, and returns its link.
func openClass(p *browser.Page, teacher, name string) string {
	p.Press("Start a class")
	p.Fill("[name=class]", name)
	p.Fill("[name=name]", teacher)
	p.Choose("lie", "memory")
	p.Press("Open the class")
	return p.Text(".door .share input")
}

func join(p *browser.Page, name string) *browser.Page {
	p.Tolerate("409 (Conflict)") // a pupil who waits may ask for a partner just as the lesson ends
	p.Fill("[name=name]", name)
	p.Press("Join")
	return p
}

func spanish(pages ...*browser.Page) *browser.Match {
	match := browser.NewMatch(pages...)
	match.Partners = partners(vocabulary, ";")
	return match
}

func spanishDeck(node *server) string {
	return node.URL + "/d/" + node.Deck(node.Player("Maker"), `{"name":"Spanish","items":%q}`, vocabulary)
}

// partnerOf waits until one of some pages plays a new game with p, and returns it and the others.
func partnerOf(t *testing.T, p *browser.Page, among ...*browser.Page) (*browser.Page, []*browser.Page) {
	const playing = "$('.room[data-phase=playing]')?.dataset.code ?? ''"
	i := -1
	rig.Eventually(t, "a pupil has a partner", func() bool {
		code := browser.Eval[string](p, playing)
		i = slices.IndexFunc(among, func(other *browser.Page) bool { return code != "" && browser.Eval[string](other, playing) == code })
		return i >= 0
	})
	return among[i], slices.Delete(slices.Clone(among), i, i+1)
}

// A markbook is the test's own count: each pupil's games, wins, draws, pairs and turns.
type markbook map[string][5]int

// mark counts a game as a page's scoreboard has it. Most pairs win, unless somebody is put out.
func (m markbook) mark(p *browser.Page, out string) {
	type score struct {
		Name         string
		Pairs, Turns int
	}
	seats := browser.Eval[[2]score](p, `$$('.players li').map((seat) => {
		const [pairs, turns] = seat.querySelector('.score').innerText.match(/\d+/g).map(Number);
		return {name: seat.querySelector('bdi').innerText, pairs, turns};
	})`)
	for i, own := range seats {
		row, other := m[own.Name], seats[1-i]
		row[0], row[3], row[4] = row[0]+1, row[3]+own.Pairs, row[4]+own.Turns
		if other.Name == out || own.Pairs > other.Pairs {
			row[1]++
		} else if own.Pairs == other.Pairs {
			row[2]++
		}
		m[own.Name] = row
	}
	delete(m, out)
}

// lines has one for each pupil, by name.
func (m markbook) lines(spell func(row [5]int) string) (lines []string) {
	for name := range maps.Keys(m) {
		lines = append(lines, name+"|"+spell(m[name]))
	}
	slices.Sort(lines)
	return lines
}

// catchDownloads keeps the last file that the page saves, in place of saving it.
const catchDownloads = `URL.createObjectURL = (file) => (file.text().then((text) => window.saved = text), '#');
	HTMLAnchorElement.prototype.click = () => {}`

func TestALessonOfSevenPupilsIsCountedAsItWasPlayed(t *testing.T) {
	node, chromium := start(t)
	teacher := chromium.Person().Before(catchDownloads).Go(spanishDeck(node))
	link, book := openClass(teacher, "Ms Lee", "5b Spanish"), markbook{}
	person := func() *browser.Page { return chromium.Person().Phone(390, 740) }

	tablet := person().Go(node.URL + "/")
	tablet.Fill("[name=code]", strings.ToLower(teacher.Text(".short-code")))
	tablet.Press("Join")
	tablet.Says("Ms Lee's class")
	is(t, "the name that is filled in", tablet.Text("[name=name]"), "")
	join(tablet, "Fatima").Says("Hello, Fatima!")
	others := []*browser.Page{person(), person(), person()}
	for i, name := range []string{"Sam", "Sam", "Ines"} {
		join(others[i].Go(link), name).Says("You are in")
	}
	others[1].Reload()
	others[1].Says("Hello, Sam 2!")
	teacher.Says("0 playing, 4 waiting, 0 away")
	teacher.Press("Start")
	first, rest := partnerOf(t, tablet, others...)
	slow := spanish(rest...)

	lena, pest := join(person().Go(link), "Lena"), join(person().Tolerate("403").Go(link), "Pest") // they come late
	spanish(lena, pest).Play(4)
	teacher.Says("6 playing, 0 waiting, 0 away")

	slow.Play(5)
	room, scores := codeOf(rest[0]), rest[0].Scores()
	rest[0].CloseTab()
	teacher.Says("5 playing, 0 waiting, 1 away")
	rest[0].Go(link).Says("or somebody else?")
	rest[0].Click(".panel .primary")
	rest[1].Do("history.back()")
	rest[1].Click(".panel .primary")
	for _, p := range rest {
		is(t, "the room that a pupil comes back to", codeOf(p), room)
		is(t, "its scores", p.Scores(), scores)
	}

	teacher.Press("Pause")
	for _, p := range append(others, tablet, lena, pest) {
		p.Until("$('.pause').offsetWidth && !$('.card').checkVisibility({visibilityProperty: true})")
	}
	teacher.Press("Go on")
	spanish(tablet, first).Finish()
	book.mark(tablet, "")

	tablet.Press("Back to the class")
	tablet.Says("Fatima, or somebody else?")
	tablet.Press("Somebody else")
	join(tablet, "Hugo").Says("Waiting for a classmate")
	first.Press("Somebody new")
	partnerOf(t, tablet, first)
	spanish(tablet, first).Play(5)

	book.mark(lena, "Pest")
	teacher.Press("Pest\nplaying")
	teacher.Press("Remove from the class")
	teacher.Press("Remove from the class")
	pest.Says("The host has taken you out")
	lena.Says("You win!")

	slow.Finish()
	book.mark(rest[0], "")
	for _, p := range rest {
		p.Press("Somebody new")
		p.Says("Waiting for a classmate") // and not each other
	}
	lena.Press("Somebody new")
	third, idle := partnerOf(t, lena, rest...)
	spanish(lena, third).Play(4)

	book.mark(lena, "")
	book.mark(tablet, "")
	teacher.Press("End the lesson")
	teacher.Press("End the lesson")
	tablet.Says("so the game ends here")
	idle[0].Says("has played 1 game")

	is(t, "the pupils with results", len(book), 6)
	teacher.Until("$$('.ranked tbody tr').map((row) => [...row.cells].slice(1).map((cell) => cell.innerText).join('|')).sort().join() === %q",
		strings.Join(book.lines(func(row [5]int) string {
			perPair := "–"
			if row[3] > 0 {
				perPair = browser.Eval[string](teacher, fmt.Sprintf("(%d / %d).toFixed(2)", row[4], row[3]))
			}
			return fmt.Sprint(row[0], "|", row[1], "|", perPair)
		}), ","))
	teacher.Press("Download CSV")
	var saved []string
	for _, row := range rig.Must(csv.NewReader(strings.NewReader(rig.Decode[string](teacher.Until("window.saved")))).ReadAll())[1:] {
		saved = append(saved, fmt.Sprint(row[1], "|", row[2:7]))
	}
	is(t, "the CSV", slices.Sorted(slices.Values(saved)), book.lines(func(row [5]int) string { return fmt.Sprint(row) }))

	teacher.Press("Run it again")
	idle[0].Says("or somebody else?")
	tablet.Says("Hello, Hugo!") // he was still looking at the result
	tablet.Press("That isn't me")
	tablet.Press("I am Fatima")
	tablet.Says("Hello, Fatima!")
	tablet.Go(node.URL + "/leaderboards").Press("Back to the class")
	tablet.Press("I am Hugo") // for it may have changed hands since
	tablet.Says("Hello, Hugo!")
}

func TestAPupilWhoWaitsIsOfferedTheLastOpponentAndOneWhoIsLeftANewPartner(t *testing.T) {
	t.Parallel()
	chromium, clock := browser.Start(t), startStoreClock(t)
	node := serve(t, hub.Config{Redis: clock.URL})
	teacher := chromium.Person().Go(spanishDeck(node))
	link := openClass(teacher, "Ms Lee", "")
	teacher.Press("Start")
	arrive := func(name string) *browser.Page { return join(chromium.Person().Go(link), name) }
	ada, bo := arrive("Ada"), arrive("Bo")
	first := spanish(ada, bo)
	cy, di := arrive("Cy"), arrive("Di")
	spanish(cy, di).Play(2)
	di.CloseTab()
	first.Finish()
	ada.Press("Somebody new")
	bo.Press("Somebody new")
	bo.Says("Waiting for a classmate")
	ada.Says("Waiting for a classmate")
	ada.Skip(20 * time.Second)
	ada.Press("Play Bo again")
	bo.Says("Ada would like to play again")
	bo.Press("Play Ada again")
	partnerOf(t, ada, bo)

	cy.Until("$('.players').innerText.includes('away')")
	clock.outwait(t, node)
	cy.Skip(30 * time.Second)
	cy.Press("Find a new partner")
	cy.Says("Waiting for a classmate")
	teacher.Until("$$('.ranked tbody tr').some((row) => /Cy\\s+1\\s+1\\s/.test(row.innerText))")
	di.Go(link).Press("I am Di")
	di.Says("Waiting for a classmate")
}

func TestHomeworkShowsWhoHasPlayedAndWhatNeedsWork(t *testing.T) {
	node, chromium := spawn(t, "--no-rate-limits")
	teacher := chromium.Person().Tolerate("ERR_CONNECTION", "ERR_EMPTY", "503").Go(spanishDeck(node))
	teacher.Press("Start a class")
	teacher.Says("Name of the class")
	teacher.Choose("seats", "1")
	teacher.Choose("lie", "memory")
	teacher.Fill("[name=name]", "Ms Lee")
	teacher.Press("Open the class")
	link := teacher.Text(".door .share input")

	ada := chromium.Person().Go(link)
	ada.Says("Homework from Ms Lee")
	ada.Says("It is open until the end of")
	spanish(join(ada, "Ada")).Finish()
	forgetful := node.Player("Cy")
	for range 3 {
		table := rig.Seated(node.Join(node.Match(forgetful, `{"class":"`+path.Base(link)+`"}`), forgetful))
		table[0].Referee.Partners = partners(vocabulary, ";")
		for table[0].Room.Phase == room.Playing {
			if card := rand.IntN(12); table[0].Room.Grid[card] == room.Hidden {
				table.Flip(card)
			}
		}
	}
	ada.Press("Back to the class")
	ada.Says("Ada has played 1 game. That makes 6 pairs found")
	bo := join(chromium.Person().Go(link), "Bo")
	browser.NewMatch(bo)
	bo.CloseTab()
	teacher.Says("2 done, 0 begun, 1 not begun")
	teacher.Press("Bo\nnot begun")
	teacher.Fill("dialog [name=name]", "Bo K")
	teacher.Press("Save")
	teacher.Says("Bo K")
	teacher.Click("[name=locked]")
	teacher.Until("$('[name=locked]').checked")
	late := join(chromium.Person().Go(link), "Late")
	late.Says("The door of this class is locked")
	teacher.Press("End the homework")
	teacher.Press("End the homework")
	ada.Press("I am Ada")
	ada.Says("This homework is closed")
	ada.CloseTab()

	node.process.Kill()
	teacher.Skip(5 * time.Second)
	teacher.Says("has lost touch with the server")
	node.process.Start()
	teacher.Until("!$('.lost').offsetWidth")
	slipped := browser.Eval[[]string](teacher, "$$('.slips thead th').slice(1).map((pair) => [...pair.children].map((face) => face.innerText).join(';'))")
	for _, pair := range slipped {
		is(t, pair+" lies as in the deck", strings.Contains(vocabulary, pair), true)
	}
	teacher.Press("Make a deck of these pairs")
	teacher.Says("Spanish (practice)")
	teacher.Says(fmt.Sprint(len(slipped), " pairs"))
	teacher.Go(link + "/teacher").Press("Delete the class")
	teacher.Tolerate("404 (Not Found) " + node.URL + "/api/v1/classes/") // her page asks each second, and may be asking as the class goes
	teacher.Press("Delete the class")
	teacher.Says("My classes")
	ada.Tolerate("404").Go(link).Says("There is no such class")
}

func TestAPauseThatCrossesTheEndOfALessonDoesNothingAndSaysSo(t *testing.T) {
	node, chromium := start(t)
	lee := node.Player("Ms Lee")
	class := rig.Ask[protocol.Class](node.Site, "POST /api/v1/classes", lee.Token, `{}`).ID
	teacher := as(chromium.Person(), lee).Tolerate("409").Phone(390, 740).Go(node.URL + "/c/" + class + "/teacher")
	teacher.Do(`((send) => window.fetch = (url, how) =>
		how?.method === 'PATCH' ? new Promise((go) => window.go = go).then(() => send(url, how)) : send(url, how))(fetch)`)
	teacher.Press("Pause")
	teacher.Until("window.go !== undefined")
	rig.Ask[any](node.Site, "PATCH /api/v1/classes/"+class, lee.Token, `{"phase":"over"}`)
	teacher.StopClock().Do("go()")
	teacher.Says("The class had just changed")
	teacher.Says("Run it again")
	shoot(t, teacher, "teacher-too-late")
	is(t, "the lesson", rig.Get[protocol.Class](node.Site, "classes/"+class).Lesson, 1)
}
