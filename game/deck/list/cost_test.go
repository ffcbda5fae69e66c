package list

import (
	"archive/zip"
	"bytes"
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"flipside/internal/rig"
)

// bookOf packs a workbook of one sheet, with the insides of its parts as given.
func bookOf(rows, texts, styles string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, xml := range map[string]string{
		"workbook.xml":            `<workbook><sheets><sheet name="A" id="1"/></sheets></workbook>`,
		"_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Target="sheet.xml"/></Relationships>`,
		"sheet.xml":               "<worksheet>" + rows + "</worksheet>", "sharedStrings.xml": "<sst>" + texts + "</sst>", "styles.xml": "<s>" + styles + "</s>",
	} {
		rig.Must(rig.Must(archive.Create("xl/" + name)).Write([]byte(xml)))
	}
	rig.Must(0, archive.Close())
	return file.String()
}

func each(n int, format string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

// costlyBooks each spend too much of one thing.
func costlyBooks() map[string]string {
	many, number := strings.Repeat, `<row><c s="0"><v>1.5</v></c></row>`
	format := func(code string) string {
		return `<numFmt numFmtId="200" formatCode="` + code + `"/><cellXfs><xf numFmtId="200"/></cellXfs>`
	}
	return map[string]string{
		"tags":           bookOf("", "", many("<xf/>", 600_000)),
		"bytes":          bookOf("", many("<si><t>"+many("a", 200_000)+"</t></si>", 110), ""),
		"one tag":        bookOf("<row"+many(` a=""`, 100_000)+"/>", "", ""),
		"attributes":     bookOf(many("<row"+many(` a=""`, 40_000)+"/>", 51), "", ""),
		"depth":          bookOf(many("<a>", 1000)+many("</a>", 1000), "", ""),
		"one text often": bookOf(many(`<row><c t="s"><v>0</v></c></row>`, 1000), "<si><t>"+many("é", 16_000)+"</t></si>", ""),
		"empty cells":    bookOf(many(`<row><c r="CV1"><v>1</v></c></row>`, 19_000), "", ""),
		"most of two":    bookOf(many(number, 17_000), "", format("d")+many("<xf/>", 380_000)),
		"a long format":  bookOf(many(number, 19_000), "", format(many("d m y ", 42))),
		"a short format": bookOf(many("<row>"+many(`<c s="0"><v>1.5</v></c>`, 3)+"</row>", 19_000), "", format("d")),
		"formats":        bookOf(each(5000, `<row><c s="%d"><v>1</v></c></row>`), "", each(5000, `<numFmt numFmtId="1%[1]d0" formatCode="0_%[1]d"/>`)+"<cellXfs>"+each(5000, `<xf numFmtId="1%d0"/>`)+"</cellXfs>"),
	}
}

func TestAWorkbookThatWouldCostTooMuchIsRefused(t *testing.T) {
	for name, book := range costlyBooks() {
		if _, err := Read([]byte(book), Options{}); err == nil || !strings.Contains(err.Error(), "holds too much") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheLongestListAndOneOfManyColumnsAreNot(t *testing.T) {
	for rows, cells := range map[int]string{
		maxPairs: `<c s="1"><v>%[1]d</v></c>` + strings.Repeat(`<c s="1" t="s"><v>%[1]d</v></c>`, 4),
		2000:     `<c t="s"><v>%[1]d</v></c>` + strings.Repeat(`<c s="0"><v>%[1]d.5</v></c><c t="s"><v>%[1]d</v></c>`, 5),
	} {
		book := bookOf(each(rows, "<row>"+cells+"</row>"), each(rows, "<si><t>a word or a phrase, number %d</t></si>"), `<cellXfs><xf numFmtId="2"/></cellXfs>`)
		if got, err := Read([]byte(book), Options{}); err != nil || len(got.Pairs) != rows {
			t.Errorf("got %d pairs of %d, and the error %v", len(got.Pairs), rows, err)
		}
	}
}

// excelize writes no workbook with these formats.
func TestExcelsOwnFormatsForMoneyKeepTheirSign(t *testing.T) {
	book := bookOf(`<row><c s="0"><v>1200</v></c><c s="1"><v>2.5</v></c></row><row><c s="0"><v>-3</v></c><c s="1"><v>4</v></c></row>`, "",
		`<cellXfs><xf numFmtId="5"/><xf numFmtId="7"/></cellXfs>`)
	if got := spell(rig.Must(Read([]byte(book), Options{})).Pairs); got != "$1,200/$2.50|-$3/$4.00" {
		t.Errorf("got %s", got)
	}
}

// FuzzWorkbook varies the XML, as a zip's checksums stop FuzzRead's changes.
func FuzzWorkbook(f *testing.F) {
	f.Add(`<col min="2" max="3" hidden="1"/><row r="2"><c r="A2" t="s"><v>0</v></c><c s="0"><v>0.5</v></c></row><row><c t="inlineStr"><is><t>_x0041_</t></is></c></row>`,
		`<si><r><vertAlign val="superscript"/><t>2</t></r></si>`, `<numFmt numFmtId="200" formatCode="[h]:mm;# ?/?;0.0E+0"/><cellXfs><xf numFmtId="200"/></cellXfs>`)
	f.Fuzz(func(t *testing.T, rows, texts, styles string) { checkPlayable(t, []byte(bookOf(rows, texts, styles))) })
}

// BenchmarkCostlyFiles reports the time and the heap that the dearest files we can think of take.
func BenchmarkCostlyFiles(b *testing.B) {
	files := costlyBooks()
	fill := func(line string) string { return strings.Repeat(line, min(MaxBytes/len(line), maxRows)) }
	for name, content := range map[string]string{
		"accents":       bookOf(strings.Repeat(`<row><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>`, 7000), "<si><t>"+strings.Repeat("e\u0301", 45)+"</t></si>", ""),
		"fractions":     bookOf(each(4000, `<row><c s="0"><v>0.%d3141592653589</v></c></row>`), "", `<numFmt numFmtId="200" formatCode="# ?????????/?????????"/><cellXfs><xf numFmtId="200"/></cellXfs>`),
		"commas":        strings.Repeat("a,", MaxBytes/2),
		"wide lines":    fill(strings.Repeat("a,", 100) + "\n"),
		"wide CSV":      fill(`"a",` + strings.Repeat("a,", 200_000) + "\n"),
		"stray quotes":  fill(`"a,b;c|d` + "\t" + strings.Repeat(`""x`, 13) + "\n"),
		"markup":        fill("- " + strings.Repeat("**a** `b ", 100) + "\n"),
		"HTML":          "#html:true\n" + fill(strings.Repeat("<sup>1</sup><b", 70) + "\n")[20:],
		"one long word": strings.Repeat("e\u0301", MaxBytes/4) + "\na\nb",
	} {
		files[name] = content
	}
	for name, content := range files {
		b.Run(name, func(b *testing.B) {
			heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
			runtime.GC()
			metrics.Read(heap)
			before, peak := heap[0].Value.Uint64(), uint64(0)
			for b.Loop() {
				done := make(chan struct{})
				go func() {
					_, _ = Read([]byte(content), Options{}) // a refusal is as good
					close(done)
				}()
				for reading := true; reading; {
					select {
					case <-done:
						reading = false
					case <-time.After(time.Millisecond):
					}
					metrics.Read(heap)
					peak = max(peak, heap[0].Value.Uint64())
				}
			}
			b.ReportMetric(float64(peak-before)/(1<<20), "peak-MB")
		})
	}
}
