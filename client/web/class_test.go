package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

const vocabulary = "English;Spanish\ndog;perro\ncat;gato\nbird;pájaro\nhorse;caballo\n7×8;56\nice cream;helado"

func partners(list, between string) map[string]string {
	partners := map[string]string{}
	for line := range strings.SplitSeq(list, "\n") {
		a, b, _ := strings.Cut(line, between)
		partners[a], partners[b] = b, a
	}
	return partners
}

func TestATeacherPastesAListAndFivePupilsArePairedOff(t *testing.T) {
	node, chromium := start(t)
	teacher := chromium.Person().Go(node.URL + "/")
	teacher.Press("Make your own")
	teacher.Fill("textarea", "dog;noun;perro\ncat;noun;gato")
	hasRows(teacher, "dog|perro, cat|gato")
	teacher.Press("Undo")
	teacher.Fill("textarea", vocabulary)
	teacher.Says("6 pairs")
	teacher.Says("was left out, as a heading")
	teacher.Press("More ways to read it")
	for _, want := range []string{"7 pairs", "6 pairs"} {
		teacher.Click("[name=heading]")
		teacher.Says(want)
	}
	teacher.Press("Save the deck")
	link := openClass(teacher, "Ms Lee", "")
	teacher.Press("Start")

	var pupils []*browser.Page
	for i := range 5 {
		pupils = append(pupils, join(chromium.Person().Go(link), fmt.Sprint("Pupil ", i+1)))
		pupils[i].Until("$('.players').innerText.includes('you')")
	}
	browser.NewMatch(pupils[2], pupils[3])
	teacher.Says("Pupil 3 and Pupil 4")
	spanish(pupils[0], pupils[1]).Finish()
	teacher.Until("$$('.ranked tbody tr').length === 2")
	pupils[4].Skip(20 * time.Second)
	pupils[4].Says("Nobody new is free")
	pupils[4].Press("Easy")
	browser.NewMatch(pupils[4])

	p := pupils[0]
	p.Press("Look back")
	p.Says("The chance to win")
	p.Press("Next")
	p.Until(`/Turn \d, Pupil/.test($('.caption').innerText)`)
	p.Do("($('[type=range]').value = 999, $('[type=range]').dispatchEvent(new Event('input')))")
	p.Until("$$('.replay [data-look=matched]').length === 12")
	p.Tolerate("403").Go(link + "/teacher").Says("Only the host")
}

// longArabic returns ten pairs whose faces have 60 characters.
func longArabic() string {
	var lines []string
	face := func(n int, words string) string {
		return strings.TrimSpace(string([]rune(fmt.Sprint(n, " ", strings.Repeat(words, 3)))[:59])) + "ن"
	}
	for n := range 10 {
		lines = append(lines, face(n, "الشمس تشرق كل صباح فوق الجبال ")+"\t"+face(n, "القمر يضيء السماء في الليل الهادئ "))
	}
	return strings.Join(lines, "\n")
}

func TestLongRightToLeftFacesCanBeReadOnAPhone(t *testing.T) {
	node, chromium := start(t)
	deck := rig.Ask[protocol.ReadList](node.Site, "POST /api/v1/decks", node.Player("Ada").Token, rig.JSON(protocol.PastedList{Items: longArabic()}))
	p := chromium.Person().Phone(360, 740).Go(node.URL + "/d/" + deck.ID)
	p.Start("alone")
	match := browser.NewMatch(p)
	match.Partners = partners(longArabic(), "\t")
	match.Play(15)
	p.Until(`$$('.card .text').length > 1 && $$('.card .text').every((text) => {
		const style = getComputedStyle(text);
		return style.direction === 'rtl' && parseFloat(style.fontSize) >= 9 && text.scrollWidth <= text.clientWidth && text.offsetHeight <= text.parentNode.clientHeight;
	}) && $('.spotlight > :last-child').innerText === $('[data-look=up] .text').innerText && parseFloat($('.spotlight .text').style.fontSize) >= 11`)
	shoot(t, p, "long-faces-phone")
}

func TestAPlayerSeesTheirScoresRenamesAndDeletesThemselves(t *testing.T) {
	node, chromium := start(t)
	ada := node.Player("Ada")
	end := rig.Seated(node.Join(node.Room(ada, `{"seats":1}`), ada)).Finish()
	p := signedIn(node, chromium.Person(), ada).Go(node.URL + "/r/" + end.Code)
	rig.Eventually(t, "the game is ranked", func() bool { return len(rig.Get[protocol.Leaderboard](node.Site, "leaderboards/solo").Entries) == 1 })
	p.Press("Home")
	p.Press("My page")
	p.Says("My decks")
	p.Fill("[name=name]", "Lady Ada")
	p.Press("Save name")
	p.Says("You are Lady Ada")
	p.Press("My scores")
	p.Says("Alone, 4 × 5")
	p.Until("$('h1').innerText === 'Lady Ada' && $('.plot')")
	p.Click(".logo")
	p.Press("Top players")
	p.Until("$('.own').innerText.includes('Lady Ada')")
	is(t, "the two weeks look different", browser.Eval[int](p, "new Set($$('[aria-pressed]').map((week) => getComputedStyle(week).backgroundColor)).size"), 2)
	p.Press("Lady Ada")
	p.Says("Recent games")
	p.Press("My page")
	p.Press("Delete my player")
	p.Says("Your scores and rankings")
	p.Press("Delete my player")
	p.Says("Who will you play?")
	is(t, "the leaderboard", len(rig.Get[protocol.Leaderboard](node.Site, "leaderboards/solo").Entries), 0)
}
