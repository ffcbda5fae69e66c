package xlsx

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"flipside/internal/rig"
)

func firstSheet(t *testing.T, book *excelize.File) (*Book, Sheet) {
	b := rig.Must(Open(rig.Must(book.WriteToBuffer()).Bytes()))
	sheet, err := b.Sheet(b.Sheets[0])
	rig.Check(t, err)
	return b, sheet
}

func TestCellsReadAsExcelShowsThem(t *testing.T) {
	day := time.Date(1941, 12, 7, 0, 0, 0, 0, time.UTC)
	runs := func(text, shifted, how string) []excelize.RichTextRun {
		return []excelize.RichTextRun{{Text: text}, {Text: shifted, Font: &excelize.Font{VertAlign: how}}, {Text: "!"}}
	}
	cases := []struct {
		value, format any
		want          string
	}{
		{56, 0, "56"}, {0.30000000000000004, 0, "0.3"}, {1e21, 0, "1E+21"}, {true, 0, "TRUE"}, {"a\rb <c>", 0, "a\rb <c>"},
		{0.25, 9, "25%"}, {1234.5, 4, "1,234.50"}, {3.5, `0.0" kg"`, "3.5 kg"}, {7, "000", "007"},
		{0.5, 12, "1/2"}, {-0.75, 12, "-3/4"}, {1.5, 12, "1 1/2"}, {0.0625, 13, "1/16"},
		{day, 14, "1941-12-07"}, {day, 15, "7-Dec-1941"}, {day, `dd/mm/yy "day"`, "07/12/1941 day"}, {0.75, 20, "18:00"},
		{day, 31, "1941年12月7日"}, {day, 55, "1941-12-07"}, {day, 58, "1941-12-07"}, {0.75, 32, "18:00"}, {day, `[$-411]yyyy"年"m"月"d"日"`, "1941年12月7日"},
		{2.5, 44, "$2.50"}, {2.5, `0.00\ [$€-407]`, "2.50 €"}, {300, `"¥"#,##0`, "¥300"},
		{runs("5", "2", "superscript"), 0, "5²!"}, {runs("H", "2", "subscript"), 0, "H₂!"}, {runs("e", "π", "superscript"), 0, "e^(π)!"},
	}
	for _, from1904 := range []bool{false, true} {
		book := excelize.NewFile()
		rig.Check(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
		for i, c := range cases {
			cell, style := fmt.Sprint("A", i+1), &excelize.Style{}
			if rich, ok := c.value.([]excelize.RichTextRun); ok {
				rig.Check(t, book.SetCellRichText("Sheet1", cell, rich))
			} else {
				rig.Check(t, book.SetCellValue("Sheet1", cell, c.value))
			}
			if code, ok := c.format.(string); ok {
				style.CustomNumFmt = &code
			} else {
				style.NumFmt = c.format.(int)
			}
			rig.Check(t, book.SetCellStyle("Sheet1", cell, cell, rig.Must(book.NewStyle(style))))
		}
		_, sheet := firstSheet(t, book)
		for i, c := range cases {
			if got := strings.Join(strings.Fields(sheet.Rows[i].Cells[0]), " "); got != strings.Join(strings.Fields(c.want), " ") {
				t.Errorf("%v as %v: got %q, want %q", c.value, c.format, got, c.want)
			}
		}
	}
}

func TestWhatIsHiddenIsLeftOutAndTold(t *testing.T) {
	book := excelize.NewFile()
	rig.Must(book.NewSheet("Answers"))
	for row := 1; row <= 3; row++ {
		rig.Check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", row), &[]any{row, "hint", row * row}))
	}
	rig.Check(t, errors.Join(book.SetRowVisible("Sheet1", 2, false), book.SetColVisible("Sheet1", "B", false),
		book.SetSheetVisible("Answers", false), book.SetCellValue("Sheet1", "XFD1", "far")))
	b, sheet := firstSheet(t, book)
	if got := fmt.Sprint(b.Sheets, b.HasHiddenSheets, sheet); got != "[Sheet1] true {[{1 [1  1]} {3 [3  9]}] [2] true true}" {
		t.Errorf("got %s", got)
	}
}
