package list

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"flipside/internal/reason"
)

// countNames head a column that only numbers the lines.
var countNames = strings.Fields("no no. nr nr. # id n° nº № rank")

// chooseColumns returns the columns that hold the faces, from 0, and then any others that aren't empty.
func (r *reader) chooseColumns(rows []row) (faces, others []int, err error) {
	var samples []string
	for _, w := range rows {
		for column, cell := range w.cells {
			if column == len(samples) {
				samples = append(samples, "")
			}
			samples[column] = cmp.Or(samples[column], cell)
		}
	}
	var used []int
	for column, sample := range samples {
		if sample != "" {
			used = append(used, column)
			sample = cmp.Or(r.heading.cell(column), sample)
		}
		r.list.Columns = append(r.list.Columns, fmt.Sprintf("%.40s", sample))
	}
	if r.Columns != "" {
		faces, err = parseColumns(r.Columns, len(samples))
		return faces, nil, err
	}
	if len(used) > 2 && r.numbered(rows, used[0]) {
		r.note(0, "numbered", "The first column only numbers the lines, and was left out.")
		used = used[1:]
	}
	// A column that is mostly empty, such as one that names each section, is passed over.
	faces = slices.DeleteFunc(slices.Clone(used), func(column int) bool { return sparse(rows, column) })
	if len(faces) < 2 {
		faces = used
	}
	faces = faces[:min(len(faces), 2)]
	return faces, slices.DeleteFunc(slices.Clone(used), func(column int) bool { return slices.Contains(faces, column) }), nil
}

func sparse(rows []row, column int) bool {
	balance := 0
	for _, w := range rows {
		if w.width() > 1 && w.cell(column) == "" {
			balance--
		} else if w.width() > 1 {
			balance++
		}
	}
	return balance < 0
}

func parseColumns(option string, width int) (columns []int, err error) {
	for part := range strings.SplitSeq(option, ",") {
		n, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil || n < 1 || n > width || len(columns) == 2 {
			return nil, reason.Give(fmt.Errorf("columns must be one or two of the list's %d, such as 1,2, not %.20q", width, option), "no_such_column")
		}
		columns = append(columns, n-1)
	}
	return slices.Compact(columns), nil
}

// numbered reports whether a column only counts the rows: its heading says so, or it counts up from the start with few gaps.
func (r *reader) numbered(rows []row, column int) bool {
	var numbers []int
	for _, w := range rows {
		n, err := strconv.Atoi(strings.TrimRight(w.cell(column), ".)"))
		if err == nil {
			numbers = append(numbers, n)
		} else if w.width() > 1 && w.cell(column) != "" {
			return false
		}
	}
	if len(numbers) < 2 {
		return false
	}
	return slices.Contains(countNames, strings.ToLower(r.heading.cell(column))) ||
		numbers[0] <= 1 && slices.IsSorted(numbers) && numbers[len(numbers)-1] >= len(numbers)-1 && 2*numbers[len(numbers)-1] <= 3*len(numbers)
}
