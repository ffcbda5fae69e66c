package list

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"flipside/internal/reason"
)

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
	if len(used) > 2 && (counts(rows, used[0]) || hasName(r.heading.cell(used[0]), countNames) && hasDigit(samples[used[0]])) {
		used = used[1:]
		if r.Columns == "" {
			r.note(0, "numbered", "The first column only numbers the lines, and was left out.")
		}
	}
	faces = r.tryColumns(sample(rows), used)
	if r.Columns != "" {
		faces, err = parseColumns(r.Columns, len(samples))
		return faces, nil, err
	}
	return faces, slices.DeleteFunc(used, func(column int) bool { return slices.Contains(faces, column) }), nil
}

var phonetic = pattern(`^[/\[].*[/\]]$`)

// tryColumns returns the two that give the most new pairs. Lists begin with what matters, so a fifth is taken off for each
// column that is passed over, and half for one that counts or is an aside. The first two count fourfold if they are headed as sides.
func (r *reader) tryColumns(rows []row, used []int) []int {
	if len(used) <= 2 {
		return slices.Clone(used)
	}
	var tried []candidate
	weights, share := map[int]float64{}, 1.0
	for i, second := range used[:min(len(used), 12)] {
		weights[second] = 1
		sounds := count(rows, func(w row) bool { return phonetic.MatchString(w.cell(second)) })
		if counts(rows, second) || 2*sounds > len(rows) || i > 0 && hasName(r.heading.cell(second), asideNames) {
			weights[second] = 0.5
		}
		for _, first := range used[:i] {
			score := r.newPairs(rows, first, second) * weights[first] * weights[second] * share
			tried = append(tried, candidate{columns: []int{first, second}, rows: rows, score: score})
		}
		share *= 1 - weights[second]/5
	}
	if isSideName(r.heading.cell(used[0])) && isSideName(r.heading.cell(used[1])) {
		tried[0].score *= 4
	}
	slices.SortStableFunc(tried, bestFirst)
	r.offers = slices.Concat(tried[:3], r.offers)
	return tried[0].columns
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

// counts reports whether a column only numbers the rows: in half of them, it is one more than above.
func counts(rows []row, column int) bool {
	steps, above := 0, math.NaN()
	for _, w := range rows {
		if n, err := strconv.ParseFloat(strings.Trim(w.cell(column), "#.)"), 64); err == nil {
			if n == above+1 {
				steps++
			}
			above = n
		}
	}
	return steps > 0 && 2*steps >= count(rows, row.wide)
}
