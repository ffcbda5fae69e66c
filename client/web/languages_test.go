package web_test

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// madeUp puts English into Greek letters, a third longer, with each message between marks.
func madeUp() (words browser.Words, file string) {
	greek, words, tree := []rune("αβςδεφγηιζκλμνοπθρστυξωχψζ"), browser.WordsOf("en"), map[string]any{}
	for key, message := range words {
		message = regexp.MustCompile(`\{\{\w+\}\}|[A-Za-z]`).ReplaceAllStringFunc(message, func(part string) string {
			if len(part) > 1 {
				return part
			}
			letter := string(greek[strings.ToLower(part)[0]-'a'])
			return strings.Repeat(letter, 1+strings.Count("aeiou", part))
		})
		if key != "names.suggested" {
			message = "‹" + message + "›"
		}
		words[key], tree[key] = message, message
	}
	return words, rig.JSON(tree)
}

// withMoreLanguages builds a flipside that also has the made-up language, as Greek, and a little Hebrew.
var withMoreLanguages = sync.OnceValues(func() (string, error) {
	_, greek := madeUp()
	return rig.BinaryWith(map[string]string{
		browser.MessagesFile("el"): greek, browser.MessagesFile("he"): `{"page":{"invite":"בואו לשחק","tagline":""}}`,
	})
})

// englishLeft lists the Latin words that a page shows or says, but for those that the tours have typed, and for codes.
var englishLeft = fmt.Sprintf(`(() => {
	const own = new Set(%q.match(/[a-z]+/gi)), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), said = [document.title];
	for (let text; text = texts.nextNode();) if (!text.parentElement.closest('.short-code, .on-paper, [name=lang] [lang], textarea')) said.push(text.data);
	for (const e of $$('body *')) said.push(e.ariaLabel, e.alt, e.placeholder, e.name === 'name' && e.value);
	const left = said.filter(Boolean).filter((text) => /{{|undefined/.test(text) ||
		(text.replace(/\b[A-Z\d]{6}\b/g, '').match(/[a-z]{2,}/gi) ?? []).some((word) => !own.has(word)));
	return left.map((text) => 'in English: ' + text);
})()`, vocabulary+" "+longName+` flipside UTF JSON Ada Bo Cy Di Eve Ms Lee Hugo Fatima Sam Oleksandra Grandma Josephine Okafor M Oma
	Year Spanish Tuesdays after lunch with the second group to go for walk dar un paseo red rojo sun sol sea mar minino The garden in winter`)

// The smallest screen and the longest words are the hardest case, so this is the tour of the short run.
func TestAMadeUpLanguageLeavesNoEnglishAndNothingCutOffOrInaccessible(t *testing.T) {
	rig.InCI(t)
	t.Parallel()
	words, _ := madeUp()
	in := inspector{looks: []look{{"light", 320, 568, true}}, tag: "el", words: words, further: englishLeft} // so dates are in Greek too
	t.Run("axe is installed", func(t *testing.T) { in.axe = axe(t) })                                        // the rest can do without
	tourAll(t, rig.Must(withMoreLanguages()), in)
}

const speaksAll = `window.spoken = [];
	window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
	Object.defineProperty(window, 'speechSynthesis', {value: {
		getVoices: () => ['de-DE', 'ar-SA', 'en-GB'].map((lang) => ({lang, localService: true})),
		speak: ({text, lang}) => text.trim() && spoken.push(lang + ' ' + text), cancel() {}}});
	localStorage['flipside.speak'] = true`

func TestAGermanPhoneAndAnArabicOnePlayTheSameGame(t *testing.T) {
	node, chromium := start(t)
	german := inspector{t: t, chromium: chromium, axe: axe(t), looks: []look{{"light", 360, 740, true}}, tag: "de-AT", words: browser.WordsOf("de")}
	arabic := german
	arabic.tag, arabic.words = "ar", browser.WordsOf("ar")
	oma := german.person().Before(speaksAll).Phone(360, 740).Host(node.URL, "Oma")
	oma.Choose("grid", "3x4")
	german.check(oma, "home")
	child := arabic.person().Before(speaksAll).Phone(360, 740).Go(oma.Invite())
	arabic.check(child, "invited")
	child.Press("Play")
	match := browser.NewMatch(oma, child)
	match.Flip(match.Mover(), 6)

	face := rig.Get[struct{ Grid []string }](node.Site, "rooms/"+codeOf(oma)).Grid[6]
	const places = "$$('.card').map((card) => Math.round(card.getBoundingClientRect().x) + card.querySelector('.back').dataset.place)"
	is(t, "where the cards lie, and their places' names", browser.Eval[[]string](child, places), browser.Eval[[]string](oma, places))
	for _, c := range []struct {
		in          inspector
		p           *browser.Page
		html, voice string
	}{{german, oma, "de ltr", "de-DE"}, {arabic, child, "ar rtl", "ar-SA"}} {
		name := c.in.words["faces.animals."+face]
		is(t, "the page", browser.Eval[string](c.p, "document.documentElement.lang + ' ' + document.dir"), c.html)
		c.p.Until("$('[data-look=up] .text').textContent === %q && $('[data-look=up]').ariaLabel.includes(%[1]q) && spoken[0] === %q", name, c.voice+" "+name)
		c.in.check(c.p, "playing")
	}
	match.Finish()
	german.check(oma, "result")
	arabic.check(child, "result")
	child.Press("Look back")
	child.Says("Show that turn")
	arabic.check(child, "review")
}

func TestInArabicALineThatBeginsWithALatinNameRunsFromTheRight(t *testing.T) {
	node, chromium := start(t)
	table := node.Duel(node.Site, `{}`)
	p := as(chromium.Person(), table[0].Player).Speak("ar", browser.WordsOf("ar")).Go(node.URL + "/")
	is(t, "the direction of the players' names", p.Until("getComputedStyle($('.list [dir=auto]')).direction"), `"rtl"`)
}

func TestAPageIsInTheLanguageThatWasAskedFor(t *testing.T) {
	t.Parallel()
	node := rig.StartNodeAt(t, rig.Must(withMoreLanguages()), "127.0.0.1:"+rig.FreePort(), nil)
	for _, c := range []struct{ accepted, cookie, query, want string }{
		{"", "", "", `en" dir="ltr`}, {"de-AT", "", "", `de" dir="ltr`}, {"fi, ar-EG;q=0.5, en;q=0.4", "", "", `ar" dir="rtl`}, {"zh-CN", "", "", "zh-Hans"},
		{"pt-PT", "", "", "pt"}, {"ko", "", "", "en"}, {";;;q=", "", "", "en"}, {"de", "uk", "", "uk"}, {"de", "uk", "ja", "ja"}, {"de", "<", `%22>`, "de"},
		{"he", "", "", `he" dir="rtl`},
	} {
		node.Header.Set("Accept-Language", c.accepted)
		node.Header.Set("Cookie", "flipside-lang="+c.cookie)
		page := node.Call("GET /r/222222?lang="+c.query, "", "")
		tag, _, _ := strings.Cut(c.want, `"`)
		want := []string{`<html lang="` + c.want + `"`, "בואו לשחק", browser.WordsOf("en")["page.tagline"]} // what a file lacks is English
		if tag != "he" {
			want[1], want[2] = "<title>"+strings.Split(browser.WordsOf(tag)["page.invite"], "'")[0], `"og:title"`
		}
		for _, text := range want {
			if !strings.Contains(page.Body, text) || !strings.Contains(fmt.Sprint(page.Header["Vary"]), "Accept-Language") {
				t.Errorf("%+v: want %s in %.600s", c, text, page.Body)
			}
		}
	}
}

func TestTheSwitchIsRememberedAndKeepsTheGame(t *testing.T) {
	node, chromium := start(t)
	const in = "document.documentElement.lang === %q && $('main') && !location.search"
	p := chromium.Person().Host(node.URL, "Ada")
	p.Start("bot").Says("Easy bot")
	code := codeOf(p)
	p.Press("Menu")
	p.Choose("lang", "pl")
	p.Until(in, "pl")
	p.Says(browser.WordsOf("pl")["bots.easy"])
	is(t, "the room", codeOf(p), code)
	purge(p)
	p.Tab().Go(node.URL+"/").Until(in, "pl")

	p.Go(node.URL+"/me?lang=ja").Until(in, "ja")
	p.Do("(window.left = true, location.reload())")
	p.Until("!window.left && "+in, "ja")
	p.Tab().Go(node.URL+"/").Until(in, "pl")
	p.Do("($('[name=lang]').value = '', $('[name=lang]').dispatchEvent(new Event('change')))")
	p.Until(in, "en")
	p.Tab().Go(node.URL+"/").Until(in, "en")
}

func TestOneTapMakesAVocabularyDeckThatSpeaks(t *testing.T) {
	node, chromium := start(t)
	p := chromium.Person().Before(speaksAll).Go(node.URL + "/")
	p.Press("Choose the languages")
	p.Choose("pictured", "de")
	p.Choose("partner", "en")
	p.Press("Make the deck")
	p.Says("Animals: German and English")
	made := rig.Get[protocol.ReadList](node.Site, "decks/"+browser.Eval[string](p, "location.pathname.split('/').pop()"))
	is(t, "the dog is among its 54 pairs", []any{len(made.Pairs), strings.Contains(fmt.Sprint(made.Pairs), "[🐶 Hund dog]")}, "[54 true]")
	p.Choose("grid", "2x2")
	match := browser.NewMatch(p.Start("alone"))
	match.Partners = map[string]string{}
	for _, pair := range made.Pairs {
		match.Partners[pair[0]] = pair[1]
	}
	match.Finish()
	shoot(t, p, "vocabulary")
	p.Until(`$$('.card .text').every((text) => !!text.previousSibling === (text.lang === 'de') &&
		spoken.includes({de: 'de-DE ', en: 'en-GB '}[text.lang] + text.textContent)) && $$('.card .picture').length === 2`)
}

func TestWhatTheServerSaysIsSaidInThePagesLanguage(t *testing.T) {
	node, chromium := start(t)
	de := browser.WordsOf("de")
	say := func(key string, values ...string) string { return strings.NewReplacer(values...).Replace(de[key]) }
	p := chromium.Person().Speak("de", de).Before(catchDownloads).Tolerate("400").Host(node.URL, strings.Repeat("n", 25))
	p.Start("alone")
	p.Until("$('.starter .alert').innerText === %q", say("errors.name_too_long", "{{most}}", "24"))
	p.Go(node.URL+"/new-deck").Fill("textarea", "dog;perro\ncat;gato\ndog;perro\ncat;gato")
	p.Until("$('.notice').innerText === %q", say("deck.places.lines", "{{numbers}}", "3, 4", "{{note}}", de["notes.repeat"]))
	p.Press("Save the deck")
	openClass(p, "Frau Lee", "")
	p.Press("Download CSV")
	p.Until("saved.includes(%q)", de["csv.rank"]+","+de["csv.name"])
}
