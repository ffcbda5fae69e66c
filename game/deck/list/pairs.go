package list

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"flipside/game/deck"
	"flipside/internal/reason"
	"flipside/internal/text"
)

var formulaError = regexp.MustCompile(`^#(N/A|(REF|DIV/0|VALUE|NUM|NULL|SPILL)!|NAME\?)$`)

// A layout is where a table has its faces.
type layout struct {
	faces, others []int
	// paired counts the rows that have both faces, and lowerCase those of them that begin so.
	rows, paired, lowerCase int
}

// pair makes the list's pairs of the rows.
func (r *reader) pair(rows []row) error {
	faces, others, err := r.chooseColumns(rows)
	if err != nil {
		return err
	}
	for i, out := range r.list.LeftOut { // a heading that is none is a pair like the others
		if out.Line == r.heading.line && len(faces) == 2 && r.heading.width() > 2 {
			r.list.LeftOut[i].Faces = deck.Pair{r.heading.cell(faces[0]), r.heading.cell(faces[1])}
		}
	}
	l := layout{faces: faces, others: others, rows: len(rows)}
	for _, w := range rows {
		if len(faces) == 2 && w.cell(faces[0]) != "" && w.cell(faces[1]) != "" {
			l.paired++
			if lowerCase(w.cell(faces[0])) {
				l.lowerCase++
			}
		}
	}
	if r.Columns == "" && !slices.ContainsFunc(rows, row.wide) { // one column, however it was indented
		l = layout{}
	}
	for i, w := range rows {
		pair, flaw := r.pairOf(w, l, i == 0 || rows[i-1].apart)
		if err := r.take(w, pair, flaw); err != nil {
			return err
		}
	}
	return r.checkPlayable()
}

// take adds a row's pair to the list, unless it has a flaw or is there already.
func (r *reader) take(w row, pair deck.Pair, flaw *reason.Sentence) error {
	switch {
	case flaw != nil && pair == deck.Pair{}:
		r.leaveOut(w.line, flaw, w.filled()...)
	case flaw != nil:
		r.leaveOut(w.line, flaw, pair[:]...)
	case r.seen[pair] || r.seen[deck.Pair{pair[1], pair[0]}]:
		r.leaveOut(w.line, reason.Say("repeat", "a repeat of an earlier pair"), pair[:]...)
	case len(r.list.Pairs) == maxPairs:
		return fmt.Errorf("%s %d: %w", r.place, w.line, errTooLong)
	default:
		r.seen[pair] = true
		r.list.Pairs, r.pairLines = append(r.list.Pairs, pair), append(r.pairLines, w.line)
	}
	return nil
}

// pairOf returns a row's pair, or why it has none. Opening is set for the first row after an empty line.
func (r *reader) pairOf(w row, l layout, opening bool) (pair deck.Pair, flaw *reason.Sentence) {
	lone := w.width() == 1
	switch len(l.faces) {
	case 0:
		pair = deck.Pair{w.filled()[0], w.filled()[0]}
	case 1:
		pair = deck.Pair{w.cell(l.faces[0]), w.cell(l.faces[0])}
	default:
		pair = deck.Pair{w.cell(l.faces[0]), w.cell(l.faces[1])}
	}
	extra := slices.ContainsFunc(l.others, func(column int) bool { return w.cell(column) != "" })
	mostlyPairs := 2*l.paired > l.rows
	switch {
	case lone && isSection(w.filled()[0]), lone && len(w.cells) == 1 && 2*l.paired >= l.rows && l.paired > 1 && l.standsOut(w.cells[0], opening):
		return pair, reason.Say("section", "the heading of a section, or a remark")
	case pair[0] == "", pair[1] == "" && (!lone || r.Columns != "" || mostlyPairs && (r.grid || len(w.cells) > 1)):
	case pair[1] == "":
		pair[1] = pair[0]
		r.note(w.line, "twins", "there is only one side, so it makes a pair of twins.")
	case w.overfull && slices.Contains(l.faces, len(w.cells)-1):
		return pair, reason.Say("extra_parts", `it has more parts than the other lines; put a face that holds the separator in "quotation marks"`)
	case extra:
		r.note(0, "other_columns", "Only columns %d and %d were read. You can choose others.", "first", l.faces[0]+1, "second", l.faces[1]+1)
	}
	return pair, r.flawOfPair(pair)
}

// standsOut reports whether a line with one side, among pairs, is written as a heading or a sentence is.
func (l layout) standsOut(cell string, opening bool) bool {
	first, _ := utf8.DecodeRuneInString(cell)
	capital := unicode.IsUpper(first)
	return opening && !unicode.IsLower(first) || capital && (cell == strings.ToUpper(cell) && len(cell) > 4 || strings.HasSuffix(cell, ".") || 4*l.lowerCase > 3*l.paired)
}

func (r *reader) flawOfPair(pair deck.Pair) *reason.Sentence {
	switch {
	case pair[0] == "":
		return reason.Say("first_empty", "its first side is empty")
	case pair[1] == "":
		return reason.Say("second_empty", "its second side is empty")
	}
	return cmp.Or(r.flawOf(pair[0]), r.flawOf(pair[1]))
}

func (r *reader) flawOf(face string) *reason.Sentence {
	switch {
	case len(face) > maxFace && text.Length(face) > maxFace:
		return reason.Say("too_long", "a face has more than %d characters", "most", maxFace)
	case strings.ContainsRune(face, utf8.RuneError):
		return reason.Say("unreadable", "some of its letters can't be read in this encoding")
	case r.grid && face[0] == '#' && formulaError.MatchString(face):
		return reason.Say("formula", "a formula has failed")
	}
	return nil
}

// checkPlayable refuses a list that fills no grid, with the notes, which say what became of its lines.
func (r *reader) checkPlayable() error {
	n, playable := len(r.list.Pairs), deck.Playable(r.list.Pairs)
	switch {
	case r.Part && n > 0:
	case n < minPairs:
		return r.refuse("too_few_pairs", fmt.Sprintf("a deck needs at least %d pairs, and the list has %d.", minPairs, n), "Put each on a line of its own.")
	case playable < minPairs:
		return reason.Say("all_share_faces", "the pairs all share faces with each other, so no two can be in one game; choose other columns")
	case playable < n:
		r.note(0, "shared_faces", "Some pairs share a face. Those never come up in the same game, so a game has at most %d pairs.", "most", playable)
	}
	return nil
}
