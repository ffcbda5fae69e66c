package list

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"flipside/internal/reason"
)

// A note is something to tell, and the lines that it is about.
type note struct {
	*reason.Sentence
	lines []int
}

// note remembers something to tell about a line, or with line 0 about the whole list. It takes what reason.Say does.
func (r *reader) note(line int, code, format string, params ...any) {
	r.noteOnce(line, reason.Say(code, format, params...))
}

func (r *reader) noteOnce(line int, s *reason.Sentence) {
	for i := range r.notes {
		if n := &r.notes[i]; n.Error() == s.Error() {
			if n.lines[len(n.lines)-1] != line {
				n.lines = append(n.lines, line)
			}
			return
		}
	}
	r.notes = append(r.notes, note{s, []int{line}})
}

func (r *reader) tell() (told []string, reasons []Reason) {
	const named = 10
	told = []string{}
	for _, n := range r.notes {
		if n.lines[0] == 0 {
			told, reasons = append(told, n.Error()), append(reasons, n.Reason)
			continue
		}
		why := n.Reason
		why.Place, why.Lines, why.More = r.place, n.lines[:min(len(n.lines), named)], max(len(n.lines)-named, 0)
		var numbers []string
		for _, line := range why.Lines {
			numbers = append(numbers, strconv.Itoa(line))
		}
		where := strings.ToUpper(r.place[:1]) + r.place[1:]
		if len(n.lines) > 1 {
			where += "s"
		}
		if where += " " + strings.Join(numbers, ", "); why.More > 0 {
			where += fmt.Sprintf(" and %d more", why.More)
		}
		told, reasons = append(told, where+": "+n.Error()), append(reasons, why)
	}
	return told, reasons
}

// refuse returns an error that goes on with the notes, which say what became of the list's lines, or else with some advice.
func (r *reader) refuse(code, cause, advice string) error {
	told, reasons := r.tell()
	text := strings.TrimSpace(cause + " " + cmp.Or(strings.Join(told, " "), advice))
	return reason.Give(errors.New(strings.TrimSuffix(text, ".")), code, "notes", reasons)
}
