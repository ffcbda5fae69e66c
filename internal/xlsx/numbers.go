package xlsx

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxFormat is the letters of a number format. Excel takes no more.
const maxFormat = 255

// A format is one of Excel's own, by its id, or else a code.
type format struct {
	id   int
	code string
}

// numbers shows them by their formats. That is excelize's work, in a workbook that holds one cell.
type numbers struct {
	from1904 bool
	// formats holds that of each style.
	formats []format
	scratch *excelize.File
	styles  map[format]int
}

// maxStyles bounds the formats that are applied. excelize searches all that it has for each new one.
const maxStyles = 200

// builtIn are the formats that excelize shows without a century or a sign, or not at all. Where the order of a date follows the
// reader's own country, which isn't known, it is the one that nobody misreads.
var builtIn = map[int]string{
	5: `"$"#,##0;-"$"#,##0`, 6: `"$"#,##0;-"$"#,##0`, 7: `"$"#,##0.00;-"$"#,##0.00`, 8: `"$"#,##0.00;-"$"#,##0.00`,
	14: "yyyy-mm-dd", 15: "d-mmm-yyyy", 17: "mmm-yyyy", 22: "yyyy-mm-dd h:mm", 31: `yyyy"年"m"月"d"日"`,
}

// eastAsian reports whether a format is one of those that are a date in one of Japan, China and Korea, and may be a time in another.
func (f format) eastAsian() bool {
	return f.code == "" && (f.id >= 27 && f.id <= 36 || f.id >= 50 && f.id <= 58)
}

var (
	year           = regexp.MustCompile(`(?i)"[^"]*"|\\.|\[[^\]]*\]|y+`)
	properFraction = regexp.MustCompile(`^(-?) *0? +(\d+/ *\d+ *)$`)
)

func (b *Book) readStyles(part string) error {
	codes, ofCells := map[int]string{}, false
	return b.walk(part, func(e event) {
		switch {
		case e.opens("numFmt"):
			id, _ := strconv.Atoi(e.attr("numFmtId")) // one that has none is never asked for
			codes[id] = e.attr("formatCode")
		case e.opens("cellXfs"), e.closes("cellXfs"):
			ofCells = e.opens("cellXfs")
		case e.opens("xf") && ofCells:
			id, _ := strconv.Atoi(e.attr("numFmtId")) // without one it is General
			b.numbers.formats = append(b.numbers.formats, format{id, cmp.Or(codes[id], builtIn[id])})
		}
	})
}

// number returns a cell's value as its style shows it.
func (b *Book) number(value string, style int) (shown string) {
	n, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err != nil || math.IsInf(n, 0) || math.IsNaN(n) {
		return value
	}
	shown = general(n)
	var f format
	if style >= 0 && style < len(b.numbers.formats) {
		f = b.numbers.formats[style]
	}
	switch {
	case f.eastAsian() && n < 1:
		f.code = "h:mm"
	case f.eastAsian():
		f.code = builtIn[14]
	}
	if f == (format{}) || len(f.code) > maxFormat || strings.EqualFold(f.code, "General") {
		return shown
	}
	b.budget.formats -= 20 + len(f.code)*len(f.code)/8 // as excelize's time grows
	if len(b.numbers.styles) > maxStyles {
		b.budget.formats = -1
	}
	return cmp.Or(b.numbers.show(n, f), shown)
}

// general writes the 15 digits that Excel keeps.
func general(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64) // it has just been written
	if size := math.Abs(n); size >= 1e15 || size > 0 && size < 1e-9 {
		return strconv.FormatFloat(n, 'E', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// show returns "" for a format that can't be applied.
func (ns *numbers) show(n float64, f format) (shown string) {
	defer func() {
		if recover() != nil { // excelize trusts a format's code
			shown = ""
		}
	}()
	const sheet, cell = "Sheet1", "A1"
	if ns.scratch == nil {
		ns.scratch, ns.styles = excelize.NewFile(), map[format]int{}
		if ns.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &ns.from1904}) != nil {
			return ""
		}
	}
	style, known := ns.styles[f]
	if !known {
		style, _ = ns.scratch.NewStyle(f.style()) // failing that, it is 0, which is General
		ns.styles[f] = style
	}
	if errors.Join(ns.scratch.SetCellFloat(sheet, cell, n, -1, 64), ns.scratch.SetCellStyle(sheet, cell, cell, style)) != nil {
		return ""
	}
	shown, _ = ns.scratch.GetCellValue(sheet, cell) // it is "" with an error
	return properFraction.ReplaceAllString(shown, "$1$2")
}

// style gives every year its century.
func (f format) style() *excelize.Style {
	if f.code == "" {
		return &excelize.Style{NumFmt: f.id}
	}
	return &excelize.Style{CustomNumFmt: new(year.ReplaceAllStringFunc(f.code, func(part string) string {
		if part[0] == 'y' || part[0] == 'Y' {
			return "yyyy"
		}
		return part
	}))}
}
