// Package list reads the word lists that people have, as text or as an Excel workbook, into pairs.
//
// The reader proposes, and the person corrects. Whatever it skips or guesses is told in the notes, and each guess has
// an option that settles it. No line refuses a list: only a file that is no list, or fills no grid, or is too large.
package list

import (
	"fmt"
	"slices"

	"flipside/game/deck"
	"flipside/internal/reason"
	"flipside/internal/xlsx"
)

// MaxBytes is the largest list.
const MaxBytes = 1 << 20

const (
	minPairs, maxPairs = 2, 10_000
	maxFace            = 120
	// maxRows leaves room for repeats, and stops a file of nothing but short lines early.
	maxRows = 2 * maxPairs
	// maxLines counts the empty ones too.
	maxLines   = 5 * maxRows
	maxColumns = xlsx.MaxColumns
)

// Options settle what Read would otherwise guess.
type Options struct {
	// Heading says whether the first line is a heading.
	Heading *bool
	// Separator is what stands between the sides: tab, semicolon, comma, equals, dash, arrow, colon, pipe, spaces,
	// brackets or none; space, for the first in each line; lines, to make a pair of each two; words, to make each a pair
	// of twins; or any other text.
	Separator string
	// Columns are those to use, from 1, such as "1,3". One alone makes twins.
	Columns string
	// Sheet names one of a workbook's.
	Sheet string
	// Encoding is a name from the WHATWG Encoding standard. A byte order mark overrides it.
	Encoding string
	// Part is set for a list that is to be added to others, and so needn't fill a grid.
	Part bool
}

// A List is a list as it was understood.
type List struct {
	// Title is the line above the list, if it has one.
	Title string
	Pairs []deck.Pair
	// Heading is whether the first line was left out as one.
	Heading bool
	Notes   []string
	// Reasons has one for each note.
	Reasons []Reason
	LeftOut []LeftOut
	// Columns are those that can be chosen, each by its heading or its first cell. One that is empty is "".
	Columns []string
	// Sheets are those that can be chosen.
	Sheets []string
	// Others are the next best readings, two at most.
	Others []Reading
}

// A Reason is what a note says, as a Code and its Params, for a client that says it in another language.
type Reason = reason.Reason

// A row is one line's cells. Its line counts from 1.
type row struct {
	line  int
	cells []string
	// apart is set if an empty line follows.
	apart bool
	// plain is set if the line has no bullet or number, where the others do.
	plain bool
	// head is set for the heading of a Markdown table.
	head bool
	// A row that has more cells than most is rejoined if it was typed, and overfull if a program's separator is in a cell.
	rejoined, overfull bool
	// worth is to the separator that cut it. If it lacks that one's usual signs, by names the one whose sign it has.
	worth int
	by    string
}

func count[T any](all []T, is func(T) bool) (n int) {
	for _, one := range all {
		if is(one) {
			n++
		}
	}
	return n
}

func (w row) cell(column int) string {
	if column >= len(w.cells) {
		return ""
	}
	return w.cells[column]
}

// width counts a row's cells that aren't empty.
func (w row) width() int { return count(w.cells, notBlank) }

func (w row) wide() bool       { return w.width() > 1 }
func (w row) filled() []string { return slices.DeleteFunc(slices.Clone(w.cells), isEmpty) }

// A reader holds what has been learnt of one list.
type reader struct {
	Options
	// place is what a line is called: a workbook has rows.
	place string
	// grid is set for a sheet, where a row that lacks a cell has an empty one.
	grid bool
	// plain and heads hold the lines whose rows are so.
	plain, heads map[int]bool
	// heading is the row that was left out as one.
	heading row
	// html and metadata are an Anki export's. The second holds columns that are no face, from 0.
	html     bool
	metadata map[int]bool

	// offers are the readings that are worth showing.
	offers []candidate

	notes []note
	list  List
	// pairLines holds the line of each of the list's pairs, and seen the pairs themselves.
	pairLines []int
	seen      map[deck.Pair]bool
}

func newReader(o Options) *reader {
	return &reader{Options: o, place: "line", metadata: map[int]bool{}, plain: map[int]bool{}, heads: map[int]bool{}, seen: map[deck.Pair]bool{}}
}

// Read reads a list.
func Read(data []byte, o Options) (List, error) {
	if len(data) > MaxBytes {
		return List{}, reason.Give(fmt.Errorf("the file is over the limit of %d MB", MaxBytes>>20), "list_too_large")
	}
	if err := refuseOtherFiles(data); err != nil {
		return List{}, err
	}
	r := newReader(o)
	if isZip(data) {
		return r.finish(r.interpret(r.workbook(data)))
	}
	content, err := r.decode(data)
	if err != nil {
		return List{}, err
	}
	if rows := r.splitExport(content); rows != nil {
		return r.finish(r.pairExport(rows))
	}
	return r.finish(r.interpret(r.split(content)))
}

// interpret makes the list's pairs of a file's rows, unless there were none to be had.
func (r *reader) interpret(rows []row, err error) error {
	if err != nil {
		return err
	}
	if rows = r.clean(rows); len(rows) == 0 {
		return r.refuse("list_empty", "the list is empty.", "")
	}
	return r.pair(r.skipHeadings(rows))
}

func (r *reader) finish(err error) (List, error) {
	if err != nil {
		return List{}, err
	}
	r.list.Notes, r.list.Reasons = r.tell()
	r.list.Others = r.others()
	r.placeLeftOut()
	return r.list, nil
}

var (
	tooWide    = reason.Say("too_wide", "Only the first %d columns were looked at.", "most", maxColumns)
	errTooLong = reason.Say("too_many_pairs", "the list has more than %d pairs, which is the most for a deck", "most", maxPairs)
)
