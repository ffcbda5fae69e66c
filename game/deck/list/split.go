package list

import (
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
	lines = r.unfold(lines)
	if count(lines, notBlank) > maxLines {
		return nil, errTooLong
	}
	return r.splitLines(lines)
}

// unfold puts each item on a line of its own: each word if that is asked for, or all that are on the only line, as in "dog,
// cat, owl" or Quizlet's "dog,perro;cat,gato".
func (r *reader) unfold(lines []string) []string {
	all := strings.TrimSpace(strings.Join(lines, "\n"))
	if r.Separator == "words" {
		r.place, r.plain, r.heads = "item", nil, nil
		return strings.FieldsFunc(all, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;，、", c) })
	}
	for _, between := range []string{";", ",", "\t"} {
		if n := strings.Count(all, between); !strings.ContainsAny(all, "\n\"") && (n > 1 || n == 1 && between == ";" && strings.ContainsAny(all, ",\t")) {
			r.note(0, "one_line", "The list is on one line, so it was cut into items at each %q.", "sign", between)
			r.place = "item"
			return strings.SplitN(all, between, maxLines+1)
		}
	}
	return lines
}

// splitLines cuts lines at the separator that was asked for, or else at the best. A workbook's cells are cut only on request.
func (r *reader) splitLines(lines []string) ([]row, error) {
	sep, err := named(r.Separator)
	if err != nil {
		return nil, err
	}
	tried, guess := r.trySeparators(lines), r.Separator == "" && !r.grid
	if guess {
		sep = r.propose(tried)
	}
	r.offers = slices.DeleteFunc(slices.Clone(tried), func(c candidate) bool {
		byProgram := !sep.typed && !tried[0].punctuation() // so it is no part of a face, unless another is as plain
		return c.name == sep.name || 2*c.score < tried[0].score || guess && byProgram && c.plainly < len(c.rows)
	})
	rows := r.cut(sep, lines, guess && sep.worth > whole)
	for i, w := range rows {
		switch {
		case len(w.cells) > maxColumns:
			rows[i].cells = w.cells[:maxColumns]
			r.noteOnce(0, tooWide)
		case w.rejoined:
			r.note(w.line, "split_once", "the separator is there again, and was kept as part of the face.")
		case w.by != "" && sep.worth == sure && guess && tried[0].plainly > 0:
			r.note(w.line, "split_otherwise", "split at the %s, though other lines are written otherwise.", "separator", w.by)
		case guess && sep.name == "none":
			if kept, found := sureIn(lines[w.line-1]); found && w.cells[0] == lines[w.line-1] {
				r.note(w.line, "separator_kept", "the %s was kept as part of the face, because most lines have one item.", "separator", kept.name)
			}
		}
	}
	r.noteUnsplit(rows, tried)
	return rows, nil
}
