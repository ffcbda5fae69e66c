// Package markbook writes a class's results as files for its teacher: a CSV, and a workbook. It reads and stores nothing.
package markbook

import (
	"fmt"
	"slices"

	"flipside/hub/protocol"
	"flipside/internal/language"
	"flipside/internal/text"
)

// Marks returns a line for each pupil: those who are ranked, and then the rest of the roster.
func Marks(ranked []protocol.Pupil, roster []protocol.Attendee) []protocol.Pupil {
	marks, isRanked := slices.Clone(ranked), map[string]bool{}
	for _, p := range ranked {
		isRanked[p.ID] = true
	}
	for _, p := range roster {
		if !isRanked[p.ID] {
			marks = append(marks, protocol.Pupil{ID: p.ID, Name: p.Name, Progress: p.Progress})
		}
	}
	return marks
}

// headings are those of a line's cells. Programs read the CSV, so a new one goes last.
var headings = []string{
	"csv.rank", "csv.name", "csv.games", "csv.wins", "csv.draws", "csv.pairs", "csv.turns", "csv.recalled", "csv.slips",
	"csv.right", "csv.wrong", "csv.progress",
}

var progressKeys = map[protocol.Progress]string{
	protocol.Done: "class.progress.done", protocol.Begun: "class.progress.begun", protocol.NotBegun: "class.progress.notBegun",
}

// cells returns a pupil's line. One who has no rank has nil for it.
func cells(lang *language.Language, p protocol.Pupil) []any {
	return []any{
		unlessZero(p.Rank), p.Name, p.Games, p.Wins, p.Draws, p.Pairs, p.Turns, p.Recalled, p.Slips, p.Right, p.Wrong, lang.Text(progressKeys[p.Progress]),
	}
}

func unlessZero(n int) any {
	if n == 0 {
		return nil
	}
	return n
}

func said(lang *language.Language, keys ...string) (texts []any) {
	for _, key := range keys {
		texts = append(texts, lang.Text(key))
	}
	return texts
}

// CSV returns some marks as a file.
func CSV(lang *language.Language, marks []protocol.Pupil) []byte {
	lines := [][]any{said(lang, headings...)}
	for _, p := range marks {
		lines = append(lines, cells(lang, p))
	}
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i] = make([]string, len(line))
		for column, cell := range line {
			if cell != nil {
				rows[i][column] = fmt.Sprint(cell)
			}
		}
	}
	return text.CSV(rows)
}
