package list

import (
	"cmp"
	"slices"

	"flipside/game/deck"
	"flipside/internal/reason"
)

const (
	// maxLeftOut is how many lines a list gives back. Its notes count the rest.
	maxLeftOut = 200
	// maxLeftOutFace, in bytes, leaves enough of a face that is too long for somebody to shorten it.
	maxLeftOutFace = 2000
)

// A LeftOut is a line that made no pair, for somebody to mend.
type LeftOut struct {
	// Line counts from 1. Before is how many of the list's pairs stand above it.
	Line, Before int
	// Faces are what the line had. Either may be empty.
	Faces  deck.Pair
	Why    string
	Reason Reason
}

// leaveOut notes why a line makes no pair, and keeps what it had.
func (r *reader) leaveOut(line int, why *reason.Sentence, cells ...string) {
	r.noteOnce(line, why.Within("left out, as %w."))
	r.keepLeftOut(line, why, cells)
}

func (r *reader) keepLeftOut(line int, why *reason.Sentence, cells []string) {
	if len(r.list.LeftOut) == maxLeftOut {
		return
	}
	out := LeftOut{Line: line, Why: why.Error(), Reason: why.Reason}
	for side, cell := range cells[:min(len(cells), 2)] {
		out.Faces[side] = Face(cell[:min(len(cell), maxLeftOutFace)])
	}
	r.list.LeftOut = append(r.list.LeftOut, out)
}

// placeLeftOut puts them in the order of their lines, among the pairs.
func (r *reader) placeLeftOut() {
	slices.SortStableFunc(r.list.LeftOut, func(a, b LeftOut) int { return cmp.Compare(a.Line, b.Line) })
	for i, out := range r.list.LeftOut {
		r.list.LeftOut[i].Before, _ = slices.BinarySearch(r.pairLines, out.Line+1)
	}
}
