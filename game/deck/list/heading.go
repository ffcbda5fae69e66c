package list

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"flipside/internal/reason"
)

// maxPreamble is how many lines may stand above a heading.
const maxPreamble = 6

// columnNames are what people call a list's columns.
var columnNames = strings.Fields(`
	term terms definition definitions word words translation translations meaning meanings front back question
	questions answer answers item items name names face card cards side left right prompt response vocabulary vocab
	phrase expression source target original foreign native country countries capital capitals symbol element sum
	result problem solution column col no # id number notes note comment example hint tags category animals
	english spanish french german italian portuguese dutch polish russian ukrainian turkish arabic hebrew persian
	hindi chinese japanese korean latin greek swedish welsh irish en es fr de it pt
	español inglés palabra traducción término definición pregunta respuesta français anglais mot traduction définition
	réponse deutsch englisch französisch spanisch wort begriff übersetzung frage antwort vorderseite rückseite
	italiano inglese parola traduzione português inglês palavra nederlands engels русский английский слово перевод
	العربية الإنجليزية كلمة الترجمة עברית אנגלית 中文 英文 日本語 英語 한국어 영어 hanzi kanji 漢字 汉字 単語 单词 意味 意思 释义 단어 뜻 bedeutung significado`)

// countNames head a column that only numbers the lines, and asideNames one that says something about a pair.
var (
	countNames = strings.Fields("no nr # id n° nº № rank")
	asideNames = strings.Fields(`
		notes note comment example examples sentence hint tags category topic lesson unit week chapter level gender article plural
		type class wortart translit romanized romanised pos speech audio image pronunciation reading transcription transliteration romanization romanisation phonetic phonetics
		ipa pinyin jyutping romaji kana hiragana furigana aussprache lautschrift pronunciación prononciation pronuncia pronúncia
		woche lektion thema artikel semana lección tema semaine leçon урок 課 wymowa транскрипция произношение вимова النطق 読み 読み方 よみ ふりがな 発音 拼音 音标 读音 발음`)
)

func wordsIn(cell string) []string {
	return strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return strings.ContainsRune(" _/().:*", r) })
}

// hasName reports whether a heading has one of some names, and not just in a remark: "German (with article)" is no article.
func hasName(cell string, names []string) bool {
	cell = cell[:strings.IndexAny(cell+"/", "(/")]
	return slices.ContainsFunc(wordsIn(cell), func(word string) bool { return slices.Contains(names, word) })
}

func isSideName(cell string) bool { return isColumnName(cell) && !hasName(cell, asideNames) }

// listNames are those that head a single column even in lower case. "face" or "back" there is more likely an item.
var listNames = strings.Fields("word words term terms item items name names vocabulary")

func isColumnName(cell string) bool {
	words := wordsIn(cell)
	for i, word := range words {
		if !slices.Contains(columnNames, word) && (i == 0 || len(word) > 1) { // "Side A", "Column 2"
			return false
		}
	}
	return len(words) > 0
}

// named reports whether a row reads like the names of columns.
func (w row) named() bool {
	cells := w.filled()
	names := count(cells, isColumnName)
	if names > 0 { // alone, these are more likely words to learn
		names = count(cells, func(cell string) bool { return isColumnName(cell) || hasName(cell, asideNames) })
	}
	return names >= min(len(cells), 2) || cells[0] == exportHeading[0]
}

// headsNumbers reports whether a row of a table has a word above a column of numbers.
func (w row) headsNumbers(rest []row) bool {
	for column, cell := range w.cells {
		numbers := count(rest, func(w row) bool {
			return notBlank(w.cell(column)) && strings.Trim(w.cell(column), "0123456789.#)") == ""
		})
		if w.width() > 2 && strings.ContainsFunc(cell, unicode.IsLetter) && !hasDigit(cell) && 4*numbers > 3*len(rest) {
			return true
		}
	}
	return false
}

func hasDigit(cell string) bool  { return strings.ContainsFunc(cell, unicode.IsDigit) }
func isSection(cell string) bool { return len(cell) > 2 && strings.HasSuffix(cell, ":") }

// skipHeadings leaves out what stands above the table, and the heading wherever it comes again.
func (r *reader) skipHeadings(rows []row) []row {
	if r.Separator == "words" && r.Heading == nil {
		return rows
	}
	first := rows[0].line
	return slices.DeleteFunc(r.skipTop(rows), func(w row) bool {
		again := w.head && w.line != first || r.heading.width() > 1 && slices.Equal(w.filled(), r.heading.filled())
		if again {
			r.leaveOut(w.line, reason.Say("a_heading", "another heading"), w.filled()...)
		}
		return again
	})
}

// skipTop leaves out a title, whatever else stands above the table, and the heading.
func (r *reader) skipTop(rows []row) []row {
	twoSided := 2*count(rows, row.wide) >= len(rows)
	above := preamble(rows, twoSided)
	for i, w := range rows[:above] {
		if i == 0 {
			r.list.Title = title(w)
		}
		r.leaveOut(w.line, reason.Say("title", "a title or a remark above the list"), w.filled()...)
	}
	rows = rows[above:]

	first, rest := rows[0], rows[1:]
	sure, perhaps := guessHeading(first, rest, twoSided)
	if r.list.Heading = sure; r.Heading != nil {
		r.list.Heading = *r.Heading
	}
	cut := fmt.Sprintf("%.60s", strings.Join(first.filled(), ", "))
	switch {
	case r.list.Heading:
		if first.width() == 1 && r.list.Title == "" {
			r.list.Title = title(first)
		}
		r.note(first.line, "heading", "%q was left out, as a heading.", "text", cut)
		r.keepLeftOut(first.line, reason.Say("a_heading", "a heading"), first.filled())
		if first.width() > 1 || !twoSided {
			r.heading = first
		}
		return rest
	case perhaps && r.Heading == nil:
		r.note(first.line, "perhaps_heading", "%q was read as a pair, though it may be a heading.", "text", cut)
	}
	return rows
}

func title(w row) string { return strings.Trim(w.filled()[0], "#*: ") }

// preamble counts the rows above the table: all above a row of column names, or single cells that are set apart.
func preamble(rows []row, twoSided bool) int {
	top := rows[:min(len(rows)-1, maxPreamble+1)]
	for i, w := range top {
		if i > 0 && (w.named() || w.headsNumbers(sample(rows[i+1:]))) && (twoSided && w.width() > 1 && rows[0].width() == 1 || rows[i-1].apart) &&
			!rows[i+1].named() && (!rows[0].named() || rows[0].width() == 1) {
			return i
		}
	}
	for i, w := range top {
		if !twoSided || w.width() > 1 {
			break
		}
		if w.apart && rows[i+1].width() > 1 {
			return i + 1
		}
	}
	return 0
}

// guessHeading says whether the first row is a heading, or else whether it stands out enough to mention.
func guessHeading(first row, rest []row, twoSided bool) (sure, perhaps bool) {
	if len(rest) == 0 {
		return false, false
	}
	most := func(is func(row) bool) bool { return 4*count(rest, is) > 3*len(rest) }
	capitalised := func(w row) bool {
		return !slices.ContainsFunc(w.filled(), func(cell string) bool { return !unicode.IsUpper([]rune(cell)[0]) })
	}
	lower := func(w row) bool { return lowerCase(w.filled()[0]) }
	figures := func(w row) bool { return count(w.cells, hasDigit) == w.width() }
	worded := count(first.cells, hasDigit) == 0
	single, alone := first.width() == 1, first.apart && !most(func(w row) bool { return w.apart }) && !rest[0].apart

	sure = first.plain || first.head || first.headsNumbers(sample(rest)) ||
		single && (twoSided || isSection(first.filled()[0]) || alone && !lower(first)) ||
		first.named() && !rest[0].named() && (!single || !lower(first) || slices.Contains(listNames, first.filled()[0]))
	perhaps = alone || worded && most(figures) || capitalised(first) && most(lower) ||
		slices.ContainsFunc(first.filled(), isColumnName)
	return sure, perhaps
}
