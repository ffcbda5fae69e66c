package xlsx

import (
	"cmp"
	"strconv"
	"strings"
)

// MaxColumns is how many of a sheet's are read.
const MaxColumns = 100

// A Sheet is the rows that have anything in them, without what is hidden.
type Sheet struct {
	Rows []Row
	// HiddenRows are those that were left out, from 1.
	HiddenRows []int
	// HiddenColumns and Wide are set if a cell was left out for its column: as that is hidden, or past MaxColumns.
	HiddenColumns, Wide bool
}

// A Row is the cells from column A to the last that isn't empty.
type Row struct {
	// Number counts from 1.
	Number int
	Cells  []string
}

// A sheetReader is where the reading of a sheet has got to.
type sheetReader struct {
	*Book
	sheet  Sheet
	hidden [MaxColumns]bool

	row       Row
	rowHidden bool

	column, style int
	kind          string
	inValue       bool
	value         []byte
	inline        richText
}

// Sheet reads one of Sheets.
func (b *Book) Sheet(name string) (Sheet, error) {
	if b.files[b.parts[name]] == nil {
		return Sheet{}, ErrDamaged
	}
	r := sheetReader{Book: b}
	err := b.walk(b.parts[name], r.hear)
	return r.sheet, err
}

func (r *sheetReader) hear(e event) {
	number := func(attr string, otherwise int) int {
		if n, err := strconv.Atoi(e.attr(attr)); err == nil {
			return n
		}
		return otherwise
	}
	switch r.inline.hear(e); {
	case e.opens("col") && e.is("hidden"):
		for column := max(number("min", 1), 1); column <= min(number("max", 0), MaxColumns); column++ {
			r.hidden[column-1] = true
		}
	case e.opens("row"):
		r.row, r.rowHidden, r.column = Row{Number: number("r", r.row.Number+1)}, e.is("hidden"), -1
	case e.opens("c"):
		r.column, r.style, r.kind, r.value = columnOf(e.attr("r"), r.column+1), number("s", 0), e.attr("t"), r.value[:0]
	case e.opens("v"), e.closes("v"):
		r.inValue = e.opens("v")
	case e.text != nil && r.inValue:
		r.value = append(r.value, e.text[:min(len(e.text), maxText-len(r.value))]...)
	case e.closes("c"):
		r.place(r.shown())
	case e.closes("row") && len(r.row.Cells) > 0:
		if r.rowHidden {
			r.sheet.HiddenRows = append(r.sheet.HiddenRows, r.row.Number)
		} else {
			r.sheet.Rows = append(r.sheet.Rows, r.row)
		}
		r.row.Cells = nil
	}
}

// columnOf returns the column of a cell such as C7, from 0.
func columnOf(cell string, otherwise int) int {
	letters, column := strings.ToUpper(strings.TrimRight(cell, "0123456789")), 0
	if letters == "" || len(letters) > 3 {
		return otherwise
	}
	for _, letter := range letters {
		column = 26*column + int(letter-'A') + 1
	}
	return column - 1
}

func (r *sheetReader) shown() string {
	value, inline := string(r.value), r.inline.take()
	switch r.kind {
	case "s":
		if i, err := strconv.Atoi(strings.TrimSpace(value)); err == nil && i >= 0 && i < len(r.texts) {
			return r.texts[i]
		}
		return ""
	case "inlineStr":
		return cmp.Or(inline, value)
	case "b":
		return map[string]string{"0": "FALSE", "1": "TRUE"}[value]
	case "d":
		return strings.TrimSuffix(strings.TrimSuffix(value, "Z"), "T00:00:00")
	case "str", "e":
		return value
	}
	return r.number(value, r.style)
}

func (r *sheetReader) place(cell string) {
	const perCell = 4
	r.budget.text -= len(cell)
	switch {
	case strings.TrimSpace(cell) == "" || r.column < 0:
	case r.column >= MaxColumns:
		r.sheet.Wide = true
	case r.hidden[r.column]:
		r.sheet.HiddenColumns = true
	default:
		for len(r.row.Cells) <= r.column {
			r.row.Cells = append(r.row.Cells, "")
			r.budget.text -= perCell
		}
		r.row.Cells[r.column] = unescape(cell)
	}
}
