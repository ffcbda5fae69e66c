package list

import (
	"fmt"
	"slices"
	"strings"

	"flipside/internal/text"
	"flipside/internal/xlsx"
)

// workbook reads the sheet that was named, or else the first that is surely a list, or failing that the longest.
func (r *reader) workbook(data []byte) ([]row, error) {
	r.place = "row"
	book, err := xlsx.Open(data)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, saveAs)
	}
	best, chosen := xlsx.Sheet{}, -1
	for i, name := range book.Sheets {
		name = fmt.Sprintf("%.40s", text.Clean(fmt.Sprintf("%.100s", name)))
		r.list.Sheets = append(r.list.Sheets, name)
		found := len(best.Rows) > 3 || len(best.Rows) >= minPairs && len(best.Rows[1].Cells) > 1
		if found || r.Sheet != "" && !strings.EqualFold(name, text.Clean(r.Sheet)) {
			continue
		}
		sheet, err := book.Sheet(book.Sheets[i])
		if err != nil {
			return nil, fmt.Errorf("%w; %s", err, saveAs)
		}
		if r.Sheet != "" || len(sheet.Rows) > len(best.Rows) && (i > 0 || len(book.Sheets) == 1 || !isSummary(name, sheet)) {
			best, chosen = sheet, i
		}
	}
	if chosen < 0 && r.Sheet != "" {
		return nil, fmt.Errorf("sheet must be one of %q, not %.40q", r.list.Sheets, r.Sheet)
	}
	if len(book.Sheets) > 1 && r.Sheet == "" && chosen >= 0 {
		r.note(0, "sheets", "The workbook has %d sheets. Only %q was read; you can choose another.", "sheets", len(book.Sheets), "sheet", r.list.Sheets[chosen])
	}
	if book.HasHiddenSheets {
		r.note(0, "hidden_sheets", "The sheets that are hidden were left out.")
	}
	if book.HasPictures {
		r.note(0, "pictures", "The workbook's pictures were left out.")
	}
	return r.sheetRows(best)
}

// isSummary knows the sheet that Numbers puts first. In any language, it begins by naming both programs.
func isSummary(name string, sheet xlsx.Sheet) bool {
	opening := strings.Join(sheet.Rows[0].Cells, " ")
	return name == "Export Summary" || strings.Contains(opening, "Numbers") && strings.Contains(opening, "Excel")
}

func (r *reader) sheetRows(sheet xlsx.Sheet) ([]row, error) {
	if len(sheet.Rows) > maxRows {
		return nil, errTooLong
	}
	for _, line := range sheet.HiddenRows {
		r.note(line, "hidden_row", "left out, as it is hidden.")
	}
	if sheet.HiddenColumns {
		r.note(0, "hidden_columns", "The columns that are hidden were left out.")
	}
	if sheet.Wide {
		r.noteOnce(0, tooWide)
	}
	r.grid = true
	var rows []row
	for i, w := range sheet.Rows {
		_, hidden := slices.BinarySearch(sheet.HiddenRows, w.Number+1)
		rows = append(rows, row{line: w.Number, cells: w.Cells, apart: i+1 < len(sheet.Rows) && sheet.Rows[i+1].Number > w.Number+1 && !hidden})
	}
	if len(rows) == 0 || slices.ContainsFunc(rows, func(w row) bool { return w.width() > 1 || w.line < 1 || w.line > maxLines }) {
		return rows, nil
	}
	// One column may hold lines that have two sides.
	lines := make([]string, slices.MaxFunc(rows, func(a, b row) int { return a.line - b.line }).line)
	for _, w := range rows {
		lines[w.line-1] = strings.Join(w.cells, "")
	}
	if cut, err := r.splitLines(lines); r.Separator != "" {
		return cut, err
	}
	return rows, nil
}
