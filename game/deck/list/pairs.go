package list

import (
	"errors"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"flipside/game/deck"
	"flipside/internal/text"
)

// table takes the rows down to the columns that hold faces, and to the lines that hold pairs.
func (r *reader) table(rows []row) ([]row, error) {
	for i := range rows {
		for column, cell := range rows[i].cells {
			if r.metadata[column] {
				rows[i].cells[column] = ""
				r.note(0, "Anki's columns of tags, decks and note types were left out.")
				continue
			}
			var err error
			if rows[i].cells[column], err = r.clean(rows[i].line, cell); err != nil {
				return nil, err
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(row row) bool { return row.width() == 0 })
	if len(rows) == 0 {
		return nil, errors.New("the list is empty")
	}
	rows = dropEmptyColumns(r.skipTop(rows))
	if numbered(rows) {
		r.note(0, "The first column only numbers the lines, and was left out.")
		for i := range rows {
			rows[i].cells = rows[i].cells[1:]
		}
	}
	return rows, nil
}

var (
	htmlBreak = regexp.MustCompile(`(?i)<(br|/?div|/?p|/?li)\b[^>]*>`)
	htmlTag   = regexp.MustCompile(`</?[a-zA-Z][^>]*>|\[sound:[^\]]*\]`)
	colour    = regexp.MustCompile(`\x1b\[[0-9;]*m`)
)

// clean returns a cell as a card will show it.
func (r *reader) clean(line int, cell string) (string, error) {
	if r.html {
		if strings.Contains(strings.ToLower(cell), "<img") {
			return "", r.refuse(line, "it has a picture, and cards show text only")
		}
		if htmlTag.MatchString(cell) {
			r.note(line, "formatting and sounds were left out.")
		}
		cell = html.UnescapeString(htmlTag.ReplaceAllString(htmlBreak.ReplaceAllString(cell, " "), ""))
	}
	if strings.Contains(strings.TrimSpace(cell), "\n") {
		r.note(line, "a line break within a face became a space.")
	}
	face := text.Clean(cell)
	if strings.Contains(cell, "\x1b") {
		face = text.Clean(colour.ReplaceAllString(cell, ""))
	}
	if !text.Visible(face) {
		face = ""
	}
	if face != text.Tidy(cell) {
		r.note(line, "invisible, control or stacked characters were left out.")
	}
	return face, nil
}

// width counts a row's cells that aren't empty.
func (w row) width() int { return len(w.filled()) }

func (w row) filled() []string {
	return slices.DeleteFunc(slices.Clone(w.cells), func(cell string) bool { return cell == "" })
}

func dropEmptyColumns(rows []row) []row {
	used := map[int]bool{}
	for _, row := range rows {
		for column, cell := range row.cells {
			if cell != "" {
				used[column] = true
			}
		}
	}
	for i, row := range rows {
		rows[i].cells = nil
		for column, cell := range row.cells {
			if used[column] {
				rows[i].cells = append(rows[i].cells, cell)
			}
		}
	}
	return rows
}

// numbered reports whether the first of three columns counts the rows. In a list of two, the numbers are faces.
func numbered(rows []row) bool {
	first := 0
	for i, row := range rows {
		if row.width() < 3 {
			return false
		}
		n, err := strconv.Atoi(strings.TrimRight(row.cells[0], ".)"))
		if i == 0 {
			first = n
		}
		if err != nil || n != first+i || first > 1 {
			return false
		}
	}
	return len(rows) > 1
}

// pair makes the list's pairs of the rows.
func (r *reader) pair(rows []row) error {
	twoSided := slices.ContainsFunc(rows, func(row row) bool { return row.width() > 1 })
	even := !slices.ContainsFunc(rows, func(row row) bool { return len(row.cells) < 3 && row.width() > 1 })
	type place struct {
		pair deck.Pair
		line int
	}
	places := map[string]place{}
	for _, row := range rows {
		if row.width() == 1 && isSection(row.filled()[0]) {
			r.note(row.line, "left out, as the heading of a section.")
			continue
		}
		pair, err := r.pairOf(row, twoSided, even)
		if err != nil {
			return err
		}
		if earlier := places[pair[0]].pair; earlier == pair || earlier == (deck.Pair{pair[1], pair[0]}) {
			r.note(row.line, "left out, as a repeat of an earlier pair.")
			continue
		}
		for _, face := range pair {
			if earlier, ok := places[face]; ok {
				return r.refuse(row.line, "%q is also in a different pair, on %s %d; a face can have only one partner", face, r.place, earlier.line)
			}
		}
		if len(r.list.Pairs) == maxPairs {
			return r.refuse(row.line, "%v", errTooLong)
		}
		places[pair[0]], places[pair[1]] = place{pair, row.line}, place{pair, row.line}
		r.list.Pairs = append(r.list.Pairs, pair)
	}
	if n := len(r.list.Pairs); n < minPairs {
		return errors.New("a deck needs at least 2 pairs, and the list has " + strconv.Itoa(n) + "; put each on a line of its own")
	}
	return nil
}

func (r *reader) pairOf(row row, twoSided, even bool) (deck.Pair, error) {
	cells := append(slices.Clone(row.cells), "")
	pair := deck.Pair{cells[0], cells[1]}
	extra := slices.ContainsFunc(cells[2:], func(cell string) bool { return cell != "" })
	switch {
	case !twoSided:
		pair = deck.Pair{row.filled()[0], row.filled()[0]}
	case pair[0] == "":
		return pair, r.refuse(row.line, "the first side is empty")
	case pair[1] == "" && extra:
		return pair, r.refuse(row.line, "the second side is empty")
	case pair[1] == "":
		pair[1] = pair[0]
		r.note(row.line, "there is only one side, so it makes a pair of twins.")
	case extra && r.ragged && !even:
		return pair, r.refuse(row.line, "it has %d parts where other lines have 2; put a face that holds the separator in \"quotation marks\"", row.width())
	case extra:
		r.note(0, "Only the first two columns were read. The third column, and any after it, were left out.")
	}
	for _, face := range pair {
		if n := text.Length(face); n > maxFace {
			return pair, r.refuse(row.line, "%.20q… is too long for a card: it has %d characters, and the most is %d", face, n, maxFace)
		}
	}
	return pair, nil
}
