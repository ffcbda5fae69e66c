package list

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"flipside/internal/reason"
	"flipside/internal/text"
)

var (
	// htmlInUse finds what Anki leaves round words, and htmlAsWord a tag that a list about HTML has for a face.
	htmlInUse  = regexp.MustCompile(`(?s)[\pL\pN.](&nbsp;|<br ?/?>|</(div|span|font|strong|em)>)|\[sound:|<hr id=|<img src=|[\pL\pN.]</[biup]>.*[\pL\pN.]</[biup]>`)
	htmlAsWord = regexp.MustCompile(`(?m)(^|[\t,;])<(a|b|i|p|ul|ol|li|h1|img|table|body|head)>([\t,;]| [-=] |$)`)
	// htmlFront is the question, which Anki repeats above the answer.
	htmlFront = regexp.MustCompile(`(?is)^.*<hr id=["']*answer[^>]*>|<style.*?</style>`)
	htmlBreak = regexp.MustCompile(`(?i)<([bh]r|/?div|/?p|/?li)\b[^>]*>`)
	htmlShift = regexp.MustCompile(`(?i)<su([pb])>([^<]{1,24})</su[pb]>`)
	htmlTag   = regexp.MustCompile(`</?[a-zA-Z][^>]*>|\[sound:[^\]]*\]`)
	cloze     = regexp.MustCompile(`\{\{c\d+::`)
	colour    = regexp.MustCompile(`\x1b\[[0-9;]*m`)
)

// clean makes each cell what a card would show, and leaves out the rows that then have nothing.
func (r *reader) clean(rows []row) (kept []row) {
	for _, w := range rows {
		if slices.ContainsFunc(w.cells, func(cell string) bool { return strings.Contains(cell, "{{c") && cloze.MatchString(cell) }) {
			r.leaveOut(w.line, reason.Say("cloze", "a cloze note has no two sides"), w.filled()...)
			continue
		}
		for column, cell := range w.cells {
			if r.metadata[column] {
				w.cells[column] = ""
				r.note(0, "anki_columns", "Anki's columns of tags, decks and note types were left out.")
			} else if cell != "" {
				w.cells[column] = r.face(w.line, cell)
			}
		}
		if w.width() > 0 {
			kept = append(kept, w)
		}
	}
	return kept
}

func (r *reader) face(line int, cell string) string {
	if r.html && strings.ContainsAny(cell, "<&[") {
		cell = r.fromHTML(line, cell)
	}
	if strings.Contains(strings.TrimSpace(cell), "\n") {
		r.note(line, "line_break", "a line break within a face became a space.")
	}
	face := text.Clean(cell)
	if strings.Contains(cell, "\x1b") {
		face = text.Clean(colour.ReplaceAllString(cell, ""))
	}
	if !text.Visible(face) {
		face = ""
	}
	if face != cell && face != text.Tidy(cell) {
		r.note(line, "invisible", "invisible, control or stacked characters were left out.")
	}
	return face
}

func (r *reader) fromHTML(line int, cell string) string {
	cell = htmlShift.ReplaceAllStringFunc(cell, func(tag string) string {
		m := htmlShift.FindStringSubmatch(tag)
		if strings.EqualFold(m[1], "p") {
			return text.Raise(html.UnescapeString(m[2]))
		}
		return text.Lower(html.UnescapeString(m[2]))
	})
	if htmlTag.MatchString(cell) {
		r.note(line, "formatting", "formatting, pictures and sounds were left out.")
	}
	return html.UnescapeString(htmlTag.ReplaceAllString(htmlBreak.ReplaceAllString(htmlFront.ReplaceAllString(cell, ""), " "), ""))
}
