package text

import (
	"bytes"
	"encoding/csv"
	"strings"
	"unicode"
)

// CSV returns a file that a spreadsheet opens as it stands, and in which no cell is a formula.
func CSV(rows [][]string) []byte {
	file := bytes.NewBufferString("\uFEFF") // without it, Excel reads UTF-8 as Windows-1252
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = eachFormula(cell, func(formula string) string { return "'" + formula })
		}
		_ = writer.Write(cells) // a buffer takes anything
	}
	writer.Flush()
	return file.Bytes()
}

// FromCSV returns a cell as it was before CSV wrote it.
func FromCSV(cell string) string {
	return eachFormula(cell, func(formula string) string { return strings.TrimPrefix(formula, "'") })
}

// eachFormula changes what a spreadsheet would run, or would but for apostrophes in front. One that splits lines at
// semicolons starts a new cell after each, so those count as beginnings too.
func eachFormula(cell string, change func(string) string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		start := strings.TrimLeftFunc(part, func(r rune) bool { return r == '"' || r == '\'' || unicode.In(r, unicode.Z, unicode.Cf) })
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			parts[i] = change(part)
		}
	}
	return strings.Join(parts, ";")
}
