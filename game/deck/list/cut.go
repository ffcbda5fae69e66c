package list

import (
	"slices"
	"strings"
	"unicode"
)

// cut splits lines into the rows that have anything in them, and says what each is worth. An empty one sets the row before
// it apart. In a mixed list, as lists typed by hand are, a line may have another separator, unless it could be the title.
func (r *reader) cut(s separator, lines []string, mixed bool) (rows []row) {
	for at, taken := 0, 0; at < len(lines); at += taken {
		w := row{line: at + 1, plain: r.plain[at+1], head: r.heads[at+1], worth: s.worth}
		w.cells, taken = s.record(lines[at:])
		if w.cells[0] == lines[at] {
			s.cutOtherwise(&w, mixed && (len(rows) > 0 || lowerCase(w.cells[0])))
		}
		switch filled := count(w.cells, notBlank); {
		case filled == 1 && (len(w.cells) > 1 || s.name == "tab" || s.name == "none"):
			w.worth = min(whole, s.worth)
		case filled == 1, strings.Count(w.cells[0], "(") > strings.Count(w.cells[0], ")"):
			w.worth = 0
		}
		w.worth *= taken
		if slices.ContainsFunc(w.cells, notBlank) {
			rows = append(rows, w)
		} else if len(rows) > 0 {
			rows[len(rows)-1].apart = true
		}
	}
	if s.name == "lines" {
		return twoAtATime(rows)
	}
	usual := usualWidth(rows)
	for i, w := range rows {
		switch {
		case r.Columns != "" || len(w.cells) <= usual || !slices.ContainsFunc(w.cells[usual:], notBlank):
		case s.typed:
			rows[i].cells, rows[i].rejoined = s.cutLine(lines[w.line-1], usual), true
		case s.name == "comma" || s.name == "semicolon":
			w.cells[usual-1] = strings.Join(row{cells: w.cells[usual-1:]}.filled(), ", ")
			rows[i].cells, rows[i].overfull = w.cells[:usual], true
		}
	}
	return rows
}

// usualWidth is how many cells a heading has, or else most of the rows that have two or more.
func usualWidth(rows []row) int {
	widths := []int{maxColumns + 1}
	for i, w := range rows {
		if len(w.cells) > 2 && i <= maxPreamble && w.named() {
			return len(w.cells)
		} else if len(w.cells) > 1 {
			widths = append(widths, len(w.cells))
		}
	}
	slices.Sort(widths)
	return widths[max(len(widths)-2, 0)/2]
}

func lowerCase(cell string) bool { return strings.IndexFunc(cell, unicode.IsLower) == 0 }
func isEmpty(cell string) bool   { return cell == "" }
func notBlank(cell string) bool  { return strings.TrimSpace(cell) != "" }

// twoAtATime makes a row of each two. An empty line begins afresh, unless there is one after every line.
func twoAtATime(rows []row) (paired []row) {
	spaced := count(rows, func(w row) bool { return !w.apart }) <= 1
	for i := 0; i < len(rows); i++ {
		w := rows[i]
		if i+1 < len(rows) && (spaced || !w.apart) {
			w.cells, w.worth, w.apart = append(w.cells, rows[i+1].cells...), 2*doubtful, rows[i+1].apart
			if !spaced && len(rows) > 2 && (i == 0 || rows[i-1].apart) && (w.apart || i+2 == len(rows)) {
				w.worth = 2 * likely
			}
			i++
		}
		paired = append(paired, w)
	}
	return paired
}

// span is a line whose only colon or dash is in a time of day, some years or an address.
var span = pattern(`^[^:–—]*(\d[:–—]\d|://)[^:–—]*$`)

// cutOtherwise splits a line that lacks the separator's usual signs: at a tight one, or else at another separator.
func (s separator) cutOtherwise(w *row, mixed bool) {
	line := w.cells[0]
	if strings.ContainsAny(line, s.marks) {
		sides := slices.DeleteFunc(s.tight.FindStringSubmatch(line), isEmpty)
		if len(sides) == 3 && sides[1] != sides[2] && (s.name != "colon" && s.name != "dash" || !span.MatchString(line)) {
			w.cells, w.worth, w.by = sides[1:], min(likely, s.worth), s.name
			return
		}
	}
	if !mixed {
		return
	}
	if other, found := sureIn(line); found && len(other.cutLine(line, 3)) == 2 {
		w.cells, w.worth, w.by = other.cutLine(line, 2), doubtful, other.name
	}
}

// sureIn returns the first separator whose usual signs are in a line.
func sureIn(line string) (s separator, found bool) {
	at := slices.IndexFunc(separators, func(s separator) bool { return s.worth == sure && s.signs.MatchString(line) })
	return separators[max(at, 0)], at >= 0
}

// record reads the first row, and says how many lines that took. What isn't CSV is a line as it stands, so that a stray
// quotation mark swallows no others. Quizlet quotes nothing, so two of its lines can look like one cell.
func (s separator) record(lines []string) (cells []string, taken int) {
	const most = 20
	for marks := 0; taken == 0 || !s.typed && marks%2 == 1 && taken < min(len(lines), most); taken++ {
		marks += strings.Count(lines[taken], `"`)
	}
	record := strings.Join(lines[:taken], "\n")
	cells = s.cutLine(record, maxColumns+1)
	stray := func(cell string) bool {
		inQuotes := `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		return strings.Contains(cell, "\n") && (strings.Contains(cell, "\t") || !strings.Contains(record, inQuotes))
	}
	if taken > 1 && slices.ContainsFunc(cells, stray) {
		return s.cutLine(lines[0], maxColumns+1), 1
	}
	return cells, taken
}

var quoted = pattern(`^ *"((?:[^"]|"")*)"`)

// cutLine splits a line into so many cells at most. One that is wholly in quotation marks may hold the separator; in any other
// they are text.
func (s separator) cutLine(line string, most int) (cells []string) {
	sign := func(from int) (start, end int) {
		if at := s.signs.FindStringIndex(line[from:]); at != nil && len(cells) < most-1 {
			return from + at[0], from + at[1]
		}
		return len(line), -1
	}
	for {
		start, end := sign(0)
		cell := line[:start]
		if inside := quoted.FindStringSubmatch(line); inside != nil {
			if after, next := sign(len(inside[0])); !notBlank(line[len(inside[0]):after]) {
				cell, end = strings.ReplaceAll(inside[1], `""`, `"`), next
			}
		}
		if end < 0 {
			return append(cells, cell)
		}
		cells, line = append(cells, cell), line[end:]
	}
}
