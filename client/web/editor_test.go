package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"flipside/game/deck"
	"flipside/hub"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// hasRows waits until the editor's table has these rows above its empty one.
func hasRows(p *browser.Page, want string) {
	p.Until(`$$('.rows tbody tr').slice(0, -1).map((row) => [...row.querySelectorAll('input')].map((f) => f.value).join('|')).join(', ') === %s`, rig.JSON(want))
}

func cell(pair int, side string) string {
	return fmt.Sprintf(".rows tr:nth-child(%d) td:nth-child(%d) input", pair, map[string]int{"first": 1, "second": 2}[side])
}

func paste(p *browser.Page, selector, text string) {
	p.Click(selector)
	p.Do(fmt.Sprintf(`((clipboardData) => (clipboardData.setData('text/plain', %s),
		$(%q).dispatchEvent(new ClipboardEvent('paste', {clipboardData, cancelable: true}))))(new DataTransfer())`, rig.JSON(text), selector))
}

// saveDeck returns the deck that the editor has saved.
func saveDeck(p *browser.Page, node *server) deck.Deck {
	p.Press("Save the deck")
	p.Says("Link to this deck")
	return rig.Get[deck.Deck](node.Site, "decks/"+browser.Eval[string](p, "location.pathname.split('/').pop()"))
}

func TestAFileIsPreviewedBeforeAnythingIsSaved(t *testing.T) {
	redis := rig.StartRedis(t)
	node, chromium := startWith(t, hub.Config{Redis: redis.URL})
	p := chromium.Person().Go(node.URL + "/new-deck")
	chooseFile(t, p, "words.csv", "year;a\xf1o\r\nbird;p\xe1jaro\r\n")
	hasRows(p, "year|año, bird|pájaro")
	p.Says("Windows-1252")
	is(t, "decks before saving", len(redis.Keys("*:deck:*")), 0)
	p.Press("Save the deck")
	p.Start("alone")
	p.Until("$$('.card').length === 4")
}

// chooseFile has the editor read a list from a file.
func chooseFile(t *testing.T, p *browser.Page, name, content string) (path string) {
	path = filepath.Join(t.TempDir(), name)
	rig.Check(t, os.WriteFile(path, []byte(content), 0o600))
	p.Until("$('[name=file]')")
	p.Rod.MustElement("[name=file]").MustSetFiles(path)
	return path
}

func TestAFileThatIsMisreadIsPutRightByAPreviewOrAMenu(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Phone(390, 664).Tolerate("400").Go(node.URL + "/new-deck")
	chooseFile(t, p, "words.pdf", "%PDF-1.7")
	p.Until("$('[role=status] .alert').getBoundingClientRect().bottom < $('.saving').getBoundingClientRect().top")
	file := chooseFile(t, p, "words.txt", "\xea\xee\xf2~kot~cat\n\xe4\xee\xec~dom~house\n\xea\xee\xf8\xea\xe0~koshka~cat\n\xf1\xee\xea~sok~juice")
	p.Says("Windows-1252")
	rig.Check(t, os.WriteFile(file, []byte("edited since"), 0o600))
	p.Choose("encoding", "windows-1251")
	hasRows(p, "кот|kot, дом|dom, кошка|koshka, сок|sok")
	p.Click(".readings button:nth-child(2)")
	hasRows(p, "кот|cat, дом|house, кошка|cat, сок|juice")
	p.Choose("second", "twins")
	hasRows(p, "кот|, дом|, кошка|, сок|")
	p.Press("Undo")
	p.Fill("[name=name]", strings.Repeat("x", 61))
	p.Press("Save the deck")
	p.Says("A name can have 60 characters")
	p.Fill("[name=name]", "Russian")
	p.Until("!document.body.innerText.includes('A name can have 60 characters')")
	p.Press("Save the deck")
	match := browser.NewMatch(p.Start("alone"))
	is(t, "the cards", browser.Eval[int](p, "$$('.card').length"), 6)
	match.Play(1)
	p.Go(node.URL + "/").Click(".choice.long")
	is(t, "the grids on offer", browser.Eval[[]string](p, "$$('[name=grid] option').map((o) => o.value)"), "[2x2 2x3]")
}

func TestEachListAddsToTheTableAndIsOverOnceItsRowsAreWorkedOn(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Tolerate("400").Go(node.URL + "/new-deck")
	p.Fill("textarea", "dog - perro\ncat - gato")
	chooseFile(t, p, "more.csv", "owl,búho\ndog,perro")
	p.Says("Added: 1 pair. There already: 1.")
	chooseFile(t, p, "wrong.pdf", "%PDF-1.7")
	p.Says("PDF")
	p.Fill("textarea", "b")
	p.Fill("textarea", "bee, abeja")
	hasRows(p, "dog|perro, cat|gato, owl|búho")
	p.Press("Save the deck") // what is still in the box is shown first
	hasRows(p, "dog|perro, cat|gato, owl|búho, bee|abeja")

	chooseFile(t, p, "three.csv", "ox,buey,Ochse\nant,hormiga,Ameise")
	p.Until("$('.readings').offsetWidth")
	p.Press("Remove pair 6")
	p.Until("!$('.readings').offsetWidth")
	p.Press("Undo")
	p.Click(".readings button:nth-child(2)")
	const all = "dog|perro, cat|gato, owl|búho, bee|abeja, ox|Ochse, ant|Ameise"
	hasRows(p, all)

	paste(p, cell(7, "first"), "red\r\n\r\nblue\r\ngreen\r\n")
	hasRows(p, all+", red|, |, blue|, green|")
	paste(p, cell(7, "second"), "rojo\r\n\r\nazul\r\nverde\r\n")
	p.Reload()
	hasRows(p, all+", red|rojo, |, blue|azul, green|verde")
	for range 7 {
		p.Press("Undo")
	}
	hasRows(p, "")
	p.Press("Redo")
	hasRows(p, "dog|perro, cat|gato")
}

// holdBack has a page's requests to a path wait, until its script calls release.
const holdBack = `{
	const ask = fetch, released = new Promise((done) => window.release = done);
	window.fetch = (url, options) => String(url).match(%q) ? (window.held = true, released.then(() => ask(url, options))) : ask(url, options);
}`

func TestWhatIsPastedWhileTheServerIsSlowIsNeitherLostNorMixedUp(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Before(fmt.Sprintf(holdBack, "preview")).Go(node.URL + "/new-deck")
	paste(p, cell(1, "first"), "dog\ncat")
	paste(p, cell(1, "second"), "perro\ngato")
	for _, list := range []string{"red,rojo\nblue,azul", "ox,buey\nant,hormiga"} {
		p.Fill("textarea", list)
		p.Until("$('textarea').value === ''")
	}
	p.Do("release()")
	const all = "dog|perro, cat|gato, red|rojo, blue|azul, ox|buey, ant|hormiga"
	hasRows(p, all)

	p.Reload()
	paste(p, cell(7, "first"), "owl\tbúho\nbee\tabeja")
	p.Until("window.held")
	p.Reload()
	p.Until("$('textarea').value === %q", "owl\tbúho\nbee\tabeja")
	hasRows(p, all)
}

func TestAFirstColumnStaysWholeBesideItsSecond(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Go(node.URL + "/new-deck")
	paste(p, cell(1, "first"), "10 - 3\n9 - 4")
	hasRows(p, "10|3, 9|4")
	paste(p, cell(1, "second"), "7\n5")
	hasRows(p, "10 - 3|7, 9 - 4|5")
	p.Fill(cell(3, "first"), "dog")
	paste(p, cell(4, "first"), "red\ndog\nblue")
	p.Until("!$('.saving .primary').disabled")
	paste(p, cell(4, "second"), "rojo\nperro\nazul")
	hasRows(p, "10 - 3|7, 9 - 4|5, dog|, red|rojo, dog|perro, blue|azul")
	paste(p, cell(1, "second"), "seven\nfive")
	p.Says("Replaced: 2.")
	p.Do("document.activeElement.blur()")
	p.Rod.KeyActions().Press(input.ControlLeft).Type(input.KeyZ).MustDo()
	p.Until("$(%q).value === '7'", cell(1, "second"))
}

func TestTheLongestListIsEditedAPageAtATime(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Go(node.URL + "/new-deck")
	chooseFile(t, p, "long.txt", longList(7000)+"\tlone\n"+strings.TrimPrefix(longList(9999), longList(7000)))
	p.Says("9,999 pairs")
	p.Press("1 left out")
	p.Until("document.activeElement.ariaLabel === 'Pair 7,001, first card'")
	p.Rod.MustInsertText("found")
	p.Press("The next pairs")
	p.Until("$('.rows input').value === 'word 7199'")
	p.Fill("textarea", "one,more\nand,another")
	p.Says("more than 10,000 pairs")
	p.Do("($('textarea').select(), document.execCommand('delete'))")
	saved := saveDeck(p, node)
	is(t, "the deck", []any{len(saved.Pairs), saved.Pairs[7000]}, "[10000 [found lone]]")
}

func longList(pairs int) string {
	var list strings.Builder
	for n := range pairs {
		fmt.Fprintf(&list, "word %d\tpalabra %d\n", n, n)
	}
	return list.String()
}

func TestTheEditorLosesNothingToAReloadBackOrASlipOfTheFinger(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Go(node.URL + "/new-deck")
	p.Fill("[name=name]", "Spanish")
	p.Click(cell(1, "first"))
	for _, face := range []string{"dog", "perro", "cta", "gato"} {
		p.Rod.MustInsertText(face).Keyboard.MustType(input.Enter)
	}
	paste(p, cell(3, "first"), "owl;búho\nbee;abeja\n"+strings.Repeat("x", 121)+";long\nox;buey")
	p.Says("1 left out")
	p.Choose("language2", "es")
	p.Fill(cell(2, "first"), "cat")
	p.Fill(cell(5, "first"), "ant")
	p.Press("Remove pair 4")
	p.Press("Undo")
	p.Press("Remove pair 6")
	const all = "dog|perro, cat|gato, owl|búho, bee|abeja, ant|long"
	hasRows(p, all)

	p.Reload()
	hasRows(p, all)
	p.Click(".logo")
	p.Says("Who will you play?")
	p.Do("history.back()")
	hasRows(p, all)
	tab := p.Tab().Go(node.URL + "/new-deck")
	tab.Fill(cell(5, "second"), "hormiga")
	tab.Rod.MustClose()
	hasRows(p, strings.Replace(all, "long", "hormiga", 1))

	saved := saveDeck(p, node)
	is(t, "the deck", fmt.Sprint(saved.Name, saved.Pairs, saved.Languages), "Spanish[[dog perro] [cat gato] [owl búho] [bee abeja] [ant hormiga]] [ es]")
	hasRows(p.Go(node.URL+"/new-deck"), "")
}

func TestAnybodyCopiesOrExportsADeckAndOnlyItsMakerChangesIt(t *testing.T) {
	node, chromium := start(t)
	maker := chromium.Person().Tolerate("404").Go(node.URL + "/new-deck")
	maker.Fill("textarea", "=1+1\t2\n<b>a, b</b>\t\"c\" d\n-5\tminus five")
	const rows = `=1+1|2, <b>a, b</b>|"c" d, -5|minus five`
	hasRows(maker, rows)
	link := node.URL + "/d/" + saveDeck(maker, node).ID

	other := chromium.Person().Go(link)
	other.Says("<b>a, b</b>")
	is(t, "what others can do", browser.Eval[[]string](other, "$$('.pairs + .row > *').map((e) => e.innerText)"), "[Make a copy Download CSV]")
	file := filepath.Join(t.TempDir(), "export.csv")
	rig.Check(t, os.WriteFile(file, []byte(node.Call("GET "+browser.Eval[string](other, "$('[download]').pathname"), "", "").Body), 0o600))
	other.Go(node.URL + "/new-deck").Rod.MustElement("[name=file]").MustSetFiles(file)
	hasRows(other, rows)
	other.Go(link + "/edit").Says("Only the deck's maker can edit or delete it, but anybody can make a copy")
	other.Go(link).Press("Make a copy")
	hasRows(other, rows)
	copied := saveDeck(other, node)

	maker.Press("Delete")
	maker.Says("Its link stops working")
	maker.Press("Delete")
	maker.Says("You haven't made a deck yet")
	is(t, "the deleted deck", node.Call("GET /api/v1/decks/"+filepath.Base(link), "", "").Status, 404)
	is(t, "the copy", len(rig.Get[deck.Deck](node.Site, "decks/"+copied.ID).Pairs), 3)
}

// voices stands in for a device's, which a test's machine lacks, and notes what is said.
const voices = `window.spoken = [];
	window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
	Object.defineProperty(window, 'speechSynthesis', {value: {
		getVoices: () => [{lang: 'es-MX', localService: true}, {lang: 'es-ES', localService: true}, {lang: 'de-DE', localService: false}],
		speak: ({text, lang}) => text.trim() && spoken.push(lang + ' ' + text), cancel() {}}});`

func TestACardIsSpokenIfThePlayerWantsAndTheDeviceHasAVoiceOfItsOwn(t *testing.T) {
	node, chromium := start(t)
	id := node.Deck(node.Player("Ada"), `{"pairs":[["Hund","perro"],["Katze","gato"]],"languages":["de","es"]}`)
	p := chromium.Person().Before(voices).Go(node.URL + "/d/" + id).Start("alone")
	match := browser.NewMatch(p)
	match.Partners = partners("Hund;perro\nKatze;gato", ";")
	match.Finish()
	is(t, "said unasked", browser.Eval[[]string](p, "spoken"), "[]")
	is(t, "the cards' languages", browser.Eval[[]string](p, "$$('.card .text').map((t) => t.lang + ' ' + t.innerText).sort()"), "[de Hund de Katze es gato es perro]")
	p.Press("Read the cards aloud")
	p.Press("Play again")
	browser.NewMatch(p)
	match.Finish()
	is(t, "said", browser.Eval[[]string](p, "[...new Set(spoken)].sort()"), "[es-ES gato es-ES perro]")

	silent := chromium.Person().Go(node.URL + "/d/" + id).Start("alone")
	browser.NewMatch(silent)
	is(t, "offered with no voice", browser.Eval[bool](silent, "!$('[aria-label=\"Read the cards aloud\"]').hidden"), false)
}

// BenchmarkEditor measures the longest list: until its rows are drawn, and until a letter typed into one is.
func BenchmarkEditor(b *testing.B) {
	node, chromium := rig.StartNode(b), browser.Start(b)
	list := longList(10_000)
	p := chromium.Person().Go(node.URL + "/new-deck")
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			p.Do("localStorage.clear()")
			p.Reload()
			paste(p, cell(1, "first"), list)
			p.Until("$$('.rows tbody tr').length === 200 && %s", drawn)
		}
	})
	b.Run("letter", func(b *testing.B) {
		p.Click(cell(100, "first"))
		for b.Loop() {
			p.Rod.MustInsertText("x")
			p.Until(drawn)
		}
	})
}
