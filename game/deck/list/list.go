// Package list reads the word lists that people have, as text or as an Excel workbook, into pairs.
//
// It never misreads in silence. Whatever it skips or guesses is told in the notes, and what is ambiguous or
// unplayable is refused with the line and the cause.
package list

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"flipside/game/deck"
)

// MaxBytes is the largest list.
const MaxBytes = 1 << 20

const (
	maxUnpacked        = 20 << 20
	minPairs, maxPairs = 2, 2000
	maxFace            = 60
	// maxRows leaves room for repeats, and stops a file of nothing but short lines early.
	maxRows = 10 * maxPairs
)

// Options settle what Read would otherwise guess.
type Options struct {
	// Heading says whether the first line is a heading.
	Heading *bool
	// Separator is what stands between the sides: tab, semicolon, comma, equals, dash, colon, pipe, or none.
	Separator string
}

// A List is a list as it was understood.
type List struct {
	// Title is the line above the list, if it has one.
	Title string
	Pairs []deck.Pair
	// Heading is whether the first line was left out as one.
	Heading bool
	Notes   []string
}

// A row is one line's cells. Its line counts from 1.
type row struct {
	line  int
	cells []string
	// apart is set if an empty line follows.
	apart bool
	// plain is set if the line has no bullet or number, where the others do.
	plain bool
}

// A reader holds what has been learnt of one list.
type reader struct {
	Options
	// place is what a line is called: a workbook has rows.
	place string
	// ragged is set if the separator could also stand within a face, so that an extra one is not surely a column.
	ragged bool
	// html and metadata come from the headers of an Anki export. The second holds columns that are no face, from 0.
	html     bool
	metadata map[int]bool

	notes []note
	list  List
}

// Read reads a list.
func Read(data []byte, o Options) (List, error) {
	if len(data) > MaxBytes {
		return List{}, fmt.Errorf("the file is over the limit of %d MB", MaxBytes>>20)
	}
	r := &reader{Options: o, place: "line", metadata: map[int]bool{}}
	rows, err := r.rows(data)
	if err == nil {
		rows, err = r.table(rows)
	}
	if err == nil {
		err = r.pair(rows)
	}
	if err != nil {
		return List{}, err
	}
	r.list.Notes = r.tell()
	return r.list, nil
}

func (r *reader) rows(data []byte) ([]row, error) {
	if err := refuseOtherFiles(data); err != nil {
		return nil, err
	}
	if isZip(data) {
		return r.workbook(data)
	}
	content, err := r.decode(data)
	if err != nil {
		return nil, err
	}
	return r.split(content)
}

var errTooLong = errors.New("the list has more than " + strconv.Itoa(maxPairs) + " pairs, which is the most for a deck")

func (r *reader) refuse(line int, format string, args ...any) error {
	return fmt.Errorf("%s %d: %s", r.place, line, fmt.Sprintf(format, args...))
}

// A note is something to tell, and the lines that it is about.
type note struct {
	text  string
	lines []int
}

// note remembers something to tell about a line, or with line 0 about the whole list.
func (r *reader) note(line int, text string) {
	for i := range r.notes {
		if n := &r.notes[i]; n.text == text {
			if n.lines[len(n.lines)-1] != line {
				n.lines = append(n.lines, line)
			}
			return
		}
	}
	r.notes = append(r.notes, note{text, []int{line}})
}

func (r *reader) tell() []string {
	const named = 10
	told := []string{}
	for _, n := range r.notes {
		if n.lines[0] == 0 {
			told = append(told, n.text)
			continue
		}
		var numbers []string
		for _, line := range n.lines[:min(len(n.lines), named)] {
			numbers = append(numbers, strconv.Itoa(line))
		}
		where := strings.ToUpper(r.place[:1]) + r.place[1:]
		if len(n.lines) > 1 {
			where += "s"
		}
		if where += " " + strings.Join(numbers, ", "); len(n.lines) > named {
			where += fmt.Sprintf(" and %d more", len(n.lines)-named)
		}
		told = append(told, where+": "+n.text)
	}
	return told
}
