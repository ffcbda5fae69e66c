package list

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"
)

// split cuts a text into rows of cells.
func (r *reader) split(content string) ([]row, error) {
	lines, err := r.prepare(content)
	if err != nil {
		return nil, err
	}
	if r.Separator == "words" {
		return wordsOf(lines)
	}
	if lines = r.unfold(lines); len(lines) > maxLines {
		return nil, errTooLong
	}
	sep, err := named(r.Separator)
	if r.Separator == "" {
		sep = r.guessSeparator(lines)
	} else if err != nil {
		return nil, err
	}
	r.ragged = sep.name != "tab" && sep.name != "pipe"
	rows := sep.cut(lines)
	for i := range rows {
		rows[i].plain, rows[i].head = r.plain[rows[i].line], r.heads[rows[i].line]
		if r.Separator == "" && sep.name != noSeparator.name && i > 0 {
			r.cutOtherwise(&rows[i], sep)
		}
		if len(rows[i].cells) > maxColumns {
			rows[i].cells = rows[i].cells[:maxColumns]
			r.noteOnce(0, tooWide)
		}
	}
	return rows, nil
}

// wordsOf makes a row of each word.
func wordsOf(lines []string) (rows []row, err error) {
	for i, line := range lines {
		for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;，、", c) }) {
			if rows = append(rows, row{line: i + 1, cells: []string{word}}); len(rows) > maxRows {
				return nil, errTooLong
			}
		}
	}
	return rows, nil
}

// unfold puts each item on a line of its own if all are on one: "dog, cat, owl", or Quizlet's "dog,perro;cat,gato".
func (r *reader) unfold(lines []string) []string {
	line := strings.TrimSpace(strings.Join(lines, "\n"))
	if strings.ContainsAny(line, "\n\"") {
		return lines
	}
	for _, between := range []string{";", ",", "\t"} {
		if strings.Contains(line, between) && (strings.Count(line, between) > 1 || between == ";" && strings.ContainsAny(line, ",\t")) {
			r.note(0, "one_line", "The list is on one line, so it was cut into items at each %q.", "sign", between)
			r.place = "item"
			return strings.SplitN(line, between, maxLines+1)
		}
	}
	return lines
}

// cutOtherwise splits a line that lacks the list's separator and has another, as lists typed by hand do. A bare hyphen
// is no other, as it is in many words.
func (r *reader) cutOtherwise(line *row, usual separator) {
	if len(line.cells) != 1 {
		return
	}
	for _, s := range separators {
		if s.name == usual.name { // if the line has one of its signs, that was in quotation marks
			s.signs, s.tight = nil, slices.DeleteFunc(slices.Clone(s.tight), func(sign string) bool { return sign == "-" })
		} else {
			s.tight = nil
		}
		if cells := s.cutLine(line.cells[0]); len(cells) == 2 {
			line.cells = cells
			r.note(line.line, "split_otherwise", "split at the %s, though other lines are written otherwise.", "separator", s.name)
			return
		}
	}
}

// cut splits lines into the rows that have anything in them. An empty one sets the row before it apart.
func (s separator) cut(lines []string) (rows []row) {
	for at := 0; at < len(lines); {
		cells, taken := s.record(lines[at:])
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			rows = append(rows, row{line: at + 1, cells: cells})
		} else if len(rows) > 0 {
			rows[len(rows)-1].apart = true
		}
		at += taken
	}
	return rows
}

// maxRecord is the most lines that one row of CSV may take.
const maxRecord = 20

// record reads the first row, and says how many lines that took. What isn't CSV is a line as it stands, so that a stray
// quotation mark swallows no others.
func (s separator) record(lines []string) (cells []string, taken int) {
	if s.typed || !strings.Contains(lines[0], `"`) || !strings.Contains(lines[0], s.signs[0]) && strings.Count(lines[0], `"`)%2 == 0 {
		return s.cutLine(lines[0]), 1
	}
	marks := 0
	for taken < min(len(lines), maxRecord) && (taken == 0 || marks%2 == 1) {
		marks += strings.Count(lines[taken], `"`)
		taken++
	}
	if marks%2 == 1 {
		return s.cutLine(lines[0]), 1
	}
	reader := csv.NewReader(strings.NewReader(strings.Join(lines[:taken], "\n")))
	reader.Comma = rune(s.signs[0][0])
	cells, err := reader.Read()
	swallowed := slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") && strings.Contains(cell, "\t") })
	if err != nil || swallowed { // Quizlet quotes nothing, so two of its lines can look like one cell
		return s.cutLine(lines[0]), 1
	}
	return cells, taken
}

// cutLine splits one line. A cell that is wholly in quotation marks may hold the separator; in any other they are text.
func (s separator) cutLine(line string) (cells []string) {
	for rest := line; len(cells) <= maxColumns; {
		cell, after, quoted := s.unquote(rest)
		end, sign := s.next(after)
		if !quoted {
			cell = after[:end]
		}
		if cells, rest = append(cells, cell), after[end+len(sign):]; sign == "" {
			break
		}
	}
	for _, sign := range s.tight {
		if before, after, found := strings.Cut(strings.TrimSpace(line), sign); found && len(cells) == 1 && cells[0] == line {
			return []string{before, after}
		}
	}
	return cells
}

// next returns where the cell at the start of a line ends, and the sign that ends it, if any.
func (s separator) next(line string) (at int, found string) {
	for at := range len(line) {
		for _, sign := range s.signs {
			if line[at] == sign[0] && strings.HasPrefix(line[at:], sign) {
				return at, sign
			}
		}
	}
	return len(line), ""
}

// unquote reads the cell at the start of a line, if it is wholly in quotation marks.
func (s separator) unquote(line string) (cell, rest string, quoted bool) {
	inside, opens := strings.CutPrefix(strings.TrimLeft(line, " "), `"`)
	for at := 0; opens; at += 2 {
		mark := strings.IndexByte(inside[at:], '"')
		if mark < 0 {
			break
		}
		if at += mark; strings.HasPrefix(inside[at:], `""`) {
			continue
		}
		rest = inside[at+1:]
		if end, _ := s.next(rest); strings.TrimSpace(rest[:end]) != "" {
			break
		}
		return strings.ReplaceAll(inside[:at], `""`, `"`), rest, true
	}
	return "", line, false
}
