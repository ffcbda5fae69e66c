package markbook

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"flipside/hub/internal/class"
	"flipside/hub/protocol"
	"flipside/internal/language"
)

// A Book is what goes into a workbook.
type Book struct {
	Language *language.Language
	// Zone is the one in which a lesson has its date.
	Zone    *time.Location
	Lessons []Lesson
	Words   class.Results
}

// A Lesson is one with its deck's name, and its [Marks].
type Lesson struct {
	protocol.Lesson
	Cards string
	Marks []protocol.Pupil
}

// A sheet's first row is its headings. Its widths are those of its first columns, and the last goes for the rest.
type sheet struct {
	name   string
	widths []float64
	rows   [][]any
}

// Write returns the file. A text is stored as one, so none is a formula, whatever it begins with.
func (b Book) Write() ([]byte, error) {
	file := excelize.NewFile()
	defer file.Close()
	bold, err := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}, Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}})
	const regionsOwnDate = 14
	date, failure := file.NewStyle(&excelize.Style{NumFmt: regionsOwnDate})
	err = errors.Join(err, failure)
	sheets := []sheet{b.byLesson(date), b.byWord(), b.notes()}
	err = errors.Join(err, file.SetSheetName(file.GetSheetName(0), sheets[0].name))
	for _, s := range sheets {
		err = errors.Join(err, s.write(file, bold))
	}
	content, failure := file.WriteToBuffer()
	return content.Bytes(), errors.Join(err, failure)
}

func (s sheet) write(file *excelize.File, bold int) error {
	_, err := file.NewSheet(s.name)
	stream, failure := file.NewStreamWriter(s.name)
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	for i := range s.rows[0] {
		err = errors.Join(err, stream.SetColWidth(i+1, i+1, s.widths[min(i, len(s.widths)-1)]))
	}
	err = errors.Join(err, stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	err = errors.Join(err, stream.SetRow("A1", s.rows[0], excelize.RowOpts{StyleID: bold}))
	for i, row := range s.rows[1:] {
		err = errors.Join(err, stream.SetRow("A"+strconv.Itoa(i+2), row))
	}
	return errors.Join(err, stream.Flush())
}

func (b Book) byLesson(dateStyle int) sheet {
	rows := [][]any{said(b.Language, append([]string{"csv.lesson", "csv.date", "csv.cards"}, headings...)...)}
	for _, lesson := range b.Lessons {
		var number any = lesson.Lesson.Lesson
		if lesson.Earlier {
			number = "1–" + strconv.Itoa(lesson.Lesson.Lesson)
		}
		year, month, day := time.UnixMilli(lesson.Began).In(b.Zone).Date()
		date := excelize.Cell{StyleID: dateStyle, Value: time.Date(year, month, day, 0, 0, 0, 0, time.UTC)}
		for _, p := range lesson.Marks {
			rows = append(rows, append([]any{number, date, lesson.Cards}, cells(b.Language, p)...))
		}
	}
	return sheet{b.Language.Text("csv.byLesson"), []float64{10, 12, 24, 8, 24, 14}, rows}
}

func (b Book) byWord() sheet {
	pupils := slices.SortedStableFunc(slices.Values(b.Words.Pupils), func(a, b protocol.Pupil) int { return cmp.Compare(a.Name, b.Name) })
	measure := "csv.slips"
	if class.PlayedFaceUp(pupils) {
		measure = "csv.wrong"
	}
	rows := [][]any{said(b.Language, "csv.card", "csv.partner", measure)}
	for _, p := range pupils {
		rows[0] = append(rows[0], p.Name)
	}
	for _, column := range b.Words.Columns {
		row := []any{b.faceName(column, 0), b.faceName(column, 1), column.Slips}
		for _, p := range pupils {
			row = append(row, unlessZero(column.Pupils[p.ID]))
		}
		rows = append(rows, row)
	}
	return sheet{b.Language.Text("csv.byWord"), []float64{24, 24, 14}, rows}
}

// faceName returns one of a pair's faces. A built-in deck's have a name in each language.
func (b Book) faceName(column class.Column, side int) string {
	return cmp.Or(b.Language.Text("faces."+column.Deck+"."+column.Pair[side]), column.Pair[side])
}

func (b Book) notes() sheet {
	keys := []string{"csv.notes", "csv.rightHow", "csv.slipsHow", "class.ranking", "class.doneHow"}
	var rows [][]any
	for _, key := range keys {
		rows = append(rows, said(b.Language, key))
	}
	if slices.ContainsFunc(b.Lessons, func(l Lesson) bool { return l.ThenMemory }) {
		rows = append(rows, []any{b.Language.Text("class.lies.both") + ": " + b.Language.Text("class.doneBothHow")})
	}
	return sheet{b.Language.Text("csv.notes"), []float64{150}, rows}
}
