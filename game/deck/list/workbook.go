package list

import (
	"fmt"
	"slices"
	"strings"

	"flipside/internal/text"
	"flipside/internal/xlsx"
)

// workbook reads the sheet that was named, or else the first that has rows enough for a deck.
func (r *reader) workbook(data []byte) ([]row, error) {
	r.place = "row"
	book, err := xlsx.Open(data)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, saveAs)
	}
	for _, name := range book.Sheets {
		r.list.Sheets = append(r.list.Sheets, fmt.Sprintf("%.40s", text.Clean(fmt.Sprintf("%.100s", name))))
	}
	for i, name := range r.list.Sheets {
		if r.Sheet != "" && !strings.EqualFold(name, text.Clean(r.Sheet)) {
			continue
		}
		sheet, err := book.Sheet(book.Sheets[i])
		if err != nil {
			return nil, fmt.Errorf("%w; %s", err, saveAs)
		}
		if len(sheet.Rows) < minPairs && r.Sheet == "" && i+1 < len(book.Sheets) {
			continue
		}
		if len(book.Sheets) > 1 && r.Sheet == "" {
			r.note(0, "sheets", "The workbook has %d sheets. Only %q was read; you can choose another.", "sheets", len(book.Sheets), "sheet", name)
		}
		if book.HasHiddenSheets {
			r.note(0, "hidden_sheets", "The sheets that are hidden were left out.")
		}
		if book.HasPictures {
			r.note(0, "pictures", "The workbook's pictures were left out.")
		}
		return r.sheetRows(sheet)
	}
	if r.Sheet != "" {
		return nil, fmt.Errorf("sheet must be one of %q, not %.40q", r.list.Sheets, r.Sheet)
	}
	return nil, nil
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
	return rows, nil
}
