package list

import (
	"regexp"
	"slices"
	"strings"

	"flipside/game/deck"
	"flipside/internal/text"
)

// An export's heading tells the reader that there is nothing to guess. A spreadsheet may have saved it with another separator.
var (
	exportHeading = []string{"flipside card", "its partner"}
	exportStart   = regexp.MustCompile(`^"?` + exportHeading[0] + `"?([,;\t])"?` + exportHeading[1] + `"?[,;\t]*\n`)
)

// Export returns pairs as a CSV that Read gives back as they are, and in which no face is a formula.
func Export(pairs []deck.Pair) []byte {
	rows := [][]string{exportHeading}
	for _, pair := range pairs {
		rows = append(rows, pair[:])
	}
	return text.CSV(rows)
}

// splitExport returns the rows of an export that is still good CSV, unless the person wants it read another way.
func (r *reader) splitExport(content string) (rows []row) {
	start := exportStart.FindStringSubmatch(content)
	if start == nil || r.Separator != "" || r.Columns != "" || r.Heading != nil && !*r.Heading || strings.Count(content, "\n") > maxRows {
		return nil
	}
	sep, _ := named(start[1]) // it is one of ours
	rows = r.cut(sep, strings.Split(content, "\n"), false)
	if slices.ContainsFunc(rows, func(w row) bool { return len(w.cells) != 2 }) {
		return nil
	}
	return rows[1:]
}

// pairExport makes the list's pairs of an export's rows.
func (r *reader) pairExport(rows []row) error {
	r.list.Heading, r.list.Columns = true, exportHeading
	for _, w := range rows {
		pair := deck.Pair{r.face(w.line, text.FromCSV(w.cells[0])), r.face(w.line, text.FromCSV(w.cells[1]))}
		if err := r.take(w, pair, r.flawOfPair(pair)); err != nil {
			return err
		}
	}
	return r.checkPlayable()
}
