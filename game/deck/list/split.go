package list

import (
	"fmt"
	"slices"
	"strings"
)

// A separator is what may stand between a pair's sides.
type separator struct {
	name string
	// signs are the ways in which it is written, the usual one first.
	signs []string
	// typed separators are put in by hand, between spaces. The others are also what programs write.
	typed bool
}

// separators are in the order in which they win a tie.
var (
	separators = []separator{
		{"tab", []string{"\t"}, false},
		{"pipe", []string{"|"}, false},
		{"equals", []string{" = "}, true},
		{"dash", []string{" - ", " – ", " — ", " → "}, true},
		{"colon", []string{": ", "："}, true},
		{"semicolon", []string{";"}, false},
		{"comma", []string{",", "，"}, false},
	}
	noSeparator = separator{"none", nil, true}
)

// next returns where the cell at the start of a text ends, and what ends it: a sign, "\n", or "" at the text's end.
func (s separator) next(content string) (at int, found string) {
	for at := range len(content) {
		if content[at] == '\n' {
			return at, "\n"
		}
		for _, sign := range s.signs {
			if content[at] == sign[0] && strings.HasPrefix(content[at:], sign) {
				return at, sign
			}
		}
	}
	return len(content), ""
}

// split cuts a text into rows of cells.
func (r *reader) split(content string) ([]row, error) {
	content, plain, err := r.prepare(content)
	if err != nil {
		return nil, err
	}
	content = r.unfold(content)
	sep, err := r.separator(content)
	if err != nil {
		return nil, err
	}
	r.ragged = sep.name != "tab" && sep.name != "pipe"
	rows, unclosed := sep.cut(content)
	if unclosed != 0 {
		return nil, r.refuse(unclosed, "a quotation mark opens a face and nothing closes it")
	}
	for i := range rows {
		rows[i].plain = plain[rows[i].line]
		if r.Separator == "" && sep.name != noSeparator.name && i > 0 {
			r.cutOtherwise(&rows[i], sep)
		}
	}
	return rows, nil
}

// unfold puts each item on a line of its own if all are on one: "dog, cat, owl", or Quizlet's "dog,perro;cat,gato".
func (r *reader) unfold(content string) string {
	line := strings.TrimSpace(content)
	if strings.ContainsAny(line, "\n\"") {
		return content
	}
	for _, between := range []string{";", ",", "\t"} {
		if strings.Contains(line, between) && (strings.Count(line, between) > 1 || between == ";" && strings.ContainsAny(line, ",\t")) {
			r.note(0, fmt.Sprintf("The list is on one line, so it was cut into items at each %q.", between))
			r.place = "item"
			return strings.ReplaceAll(line, between, "\n")
		}
	}
	return content
}

// separator returns the one that was named, or else the one that cuts the most lines in two.
func (r *reader) separator(content string) (separator, error) {
	if r.Separator != "" {
		for _, s := range append([]separator{noSeparator}, separators...) {
			if r.Separator == s.name || len(s.signs) > 0 && strings.Trim(s.signs[0], " ") == r.Separator {
				if s.name == "colon" { // Anki's has no space
					s.signs = []string{":"}
				}
				return s, nil
			}
		}
		return separator{}, fmt.Errorf("separator must be tab, semicolon, comma, equals, dash, colon, pipe or none, not %.20q", r.Separator)
	}
	type fit struct {
		separator
		cut []row
	}
	var best []fit
	lines, anyCut := 0, map[int]bool{}
	for _, s := range separators {
		if s.name != "comma" && !slices.ContainsFunc(s.signs, func(sign string) bool { return strings.Contains(content, sign) }) {
			continue // the comma is always tried, so that the lines get counted
		}
		rows, _ := s.cut(content)
		lines = max(lines, len(rows))
		cut := slices.DeleteFunc(rows, func(row row) bool { return len(row.cells) < 2 })
		for _, row := range cut {
			anyCut[row.line] = true
		}
		if len(best) == 0 || len(cut) > len(best[0].cut) {
			best = []fit{{s, cut}}
		} else if len(cut) == len(best[0].cut) {
			best = append(best, fit{s, cut})
		}
	}
	winner := best[0]
	if len(winner.cut) == 0 || 2*len(anyCut) < lines && winner.name != "tab" {
		for _, row := range winner.cut {
			r.note(row.line, fmt.Sprintf("the %s was kept as part of the face, because most lines have one item.", winner.name))
		}
		return noSeparator, nil
	}
	for _, rival := range best[1:] {
		if winner.name == "tab" || rival.cut[0].line != winner.cut[0].line {
			continue
		}
		// A comma or a semicolon with a space after it is punctuation, and a sum's sign is not its equals sign.
		punctuation := !rival.typed && strings.HasPrefix(rival.cut[0].cells[1], " ")
		if winner.typed && !punctuation && (winner.name != "equals" || !rival.typed) {
			return separator{}, r.refuse(winner.cut[0].line, "the sides could be split at the %s or at the %s; choose the separator", winner.name, rival.name)
		}
		r.note(0, fmt.Sprintf("The sides were split at the %s, and not at the %s.", winner.name, rival.name))
	}
	return winner.separator, nil
}

// cutOtherwise splits a line that lacks the list's separator and has another, as lists typed by hand do.
func (r *reader) cutOtherwise(line *row, usual separator) {
	if len(line.cells) != 1 {
		return
	}
	for _, s := range separators {
		if rows, _ := s.cut(line.cells[0]); s.name != usual.name && len(rows) == 1 && len(rows[0].cells) == 2 {
			line.cells = rows[0].cells
			r.note(line.line, fmt.Sprintf("split at the %s, though other lines use the %s.", s.name, usual.name))
			return
		}
	}
}

// cut splits a text into rows, as CSV does but with any separator. encoding/csv takes only one character, and either
// refuses a stray quotation mark or swallows lines after it. Unclosed is the line of a mark that never closes, or 0.
func (s separator) cut(content string) (rows []row, unclosed int) {
	line := 1
	current := row{line: line}
	for {
		cell, rest, quoted, closed := s.unquote(content)
		if !closed && unclosed == 0 {
			unclosed = line
		}
		end, found := s.next(rest)
		if !quoted {
			cell = rest[:end]
		}
		current.cells = append(current.cells, cell)
		line += strings.Count(cell, "\n")
		if content = rest[end+len(found):]; found == "\n" || found == "" {
			rows = appendRow(rows, current)
			line++
			current = row{line: line}
		}
		if found == "" {
			return rows, unclosed
		}
	}
}

// unquote reads a cell that is wholly in quotation marks. In any other, as in `"Hi" said Jo`, they are just text.
func (s separator) unquote(content string) (cell, rest string, quoted, closed bool) {
	inside, opens := strings.CutPrefix(strings.TrimLeft(content, " "), `"`)
	if !opens {
		return "", content, false, true
	}
	for at := 0; ; at += 2 {
		mark := strings.IndexByte(inside[at:], '"')
		if mark < 0 {
			return "", content, false, false
		}
		if at += mark; strings.HasPrefix(inside[at:], `""`) {
			continue
		}
		rest = inside[at+1:]
		if end, _ := s.next(rest); strings.TrimSpace(rest[:end]) != "" {
			return "", content, false, true
		}
		return strings.ReplaceAll(inside[:at], `""`, `"`), rest, true, true
	}
}

// appendRow adds a row that has anything in it. An empty one sets the row before apart.
func appendRow(rows []row, next row) []row {
	if slices.ContainsFunc(next.cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
		return append(rows, next)
	}
	if len(rows) > 0 {
		rows[len(rows)-1].apart = true
	}
	return rows
}
