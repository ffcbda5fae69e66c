package list

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"flipside/game/deck"
	"flipside/internal/rig"
	"flipside/internal/text"
)

// spell writes pairs as "dog/perro|owl", twins once.
func spell(pairs []deck.Pair) string {
	var spelt []string
	for _, pair := range pairs {
		spelt = append(spelt, strings.Join(slices.Compact(pair[:]), "/"))
	}
	return strings.Join(spelt, "|")
}

func workbook(sheets ...[][]any) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		rig.Must(book.NewSheet(name))
		for j, row := range rows {
			rig.Must(0, book.SetSheetRow(name, fmt.Sprint("A", j+1), &row))
		}
	}
	return rig.Must(book.WriteToBuffer()).String()
}

func TestAListIsTheSameHoweverItWasSaved(t *testing.T) {
	pairs := []deck.Pair{{"dog", "perro"}, {"bird", "pájaro"}, {"7×8", "56"}, {"ice cream", "helado"}, {"year", "año"}}
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	for _, between := range []string{"", ",", ", ", ";", "\t", " - ", " – ", " = ", ": ", `","`} {
		for _, bullet := range []string{"", "- ", "• ", "* ", "#. ", "#) "} {
			for _, top := range []string{"", "\n\n", "Week 3\n\n", "# Week 3\n"} {
				var want []deck.Pair
				content := top
				for i, pair := range pairs {
					line := pair[0] + between + pair[1]
					switch between {
					case "":
						line, pair[1] = pair[0], pair[0]
					case `","`:
						line = `"` + line + `"`
					}
					content, want = content+strings.ReplaceAll(bullet, "#", fmt.Sprint(i+1))+line+"\n", append(want, pair)
				}
				for _, end := range []string{"\n", "\r\n", "\r"} {
					for _, e := range encodings {
						got, err := Read(rig.Must(e.NewEncoder().Bytes([]byte(strings.ReplaceAll(content, "\n", end)))), Options{})
						guessed := bullet != "" || strings.Contains(top, "Week") || e == charmap.Windows1252
						if err != nil || !slices.Equal(got.Pairs, want) || guessed != (len(got.Notes) > 0) {
							t.Fatalf("%q with %q in %v: got %s, notes %q, error %v", content, end, e, spell(got.Pairs), got.Notes, err)
						}
					}
				}
			}
		}
	}
}

var readable = []struct{ content, want, note string }{
	{"كلب,dog\nשלום,👋🏽\n", "كلب/dog|שלום/👋🏽", ""},
	{"sep=;\r\n1,5;a,b\r\n2,5;c,d", "1,5/a,b|2,5/c,d", ""},
	{"\"big, red\",grande\n\"say \"\"hi\"\"\",hola", `big, red/grande|say "hi"/hola`, ""},
	{"\"Hi\" said Jo,a\n5\" nail,b", `"Hi" said Jo/a|5" nail/b`, ""},
	{"dog,perro,\ncat,gato,\n,,\n", "dog/perro|cat/gato", ""},
	{"3. Mai\ndog\ncat", "3. Mai|dog|cat", ""},
	{"1,one\n2,two", "1/one|2/two", ""},
	{"BMW,car\nGIF89a,picture", "BMW/car|GIF89a/picture", ""},
	{"#separator:tab\n#html:false\ndog\tperro\ncat\tgato", "dog/perro|cat/gato", ""},
	{"dog\tperro, can\ncat\tgato, minino", "dog/perro, can|cat/gato, minino", ""},
	{"face\nhand\nfoot", "face|hand|foot", "may be a heading"},
	{"word\nhand\nfoot", "hand|foot", "as a heading"},
	{"# Exported: today\n# Source: a book\ndog,perro\n#,hash", "dog/perro|#/hash", "Lines 1, 2: left out"},
	{"dog,perro\nowl", "dog/perro|owl", "Line 2: there is only one side"},
	{"\"ice\ncream\",helado\ncat,gato", "ice cream/helado|cat/gato", "Line 1: a line break"},
	{"English,Spanish\ndog,perro\ncat,gato", "dog/perro|cat/gato", `Line 1: "English, Spanish" was left out`},
	{"Beast,Bestia\ndog,perro\ncat,gato", "Beast/Bestia|dog/perro|cat/gato", "may be a heading"},
	{"Report\nExported: today\n\nTerm,Definition\ndog,perro\ncat,gato", "dog/perro|cat/gato", "Lines 1, 2: left out"},
	{"dog,perro,noun\nrun,correr,verb", "dog/perro|run/correr", "third column"},
	{"1,dog,perro\n2,cat,gato", "dog/perro|cat/gato", "only numbers the lines"},
	{"dog,perro\ncat,gato\nperro,dog", "dog/perro|cat/gato", "Line 3: left out, as a repeat"},
	{"Paris\nRome\nWashington, D.C.", "Paris|Rome|Washington, D.C.", "Line 3: the comma was kept"},
	{"dog - perro\ncat = gato\nowl - búho", "dog/perro|cat/gato|owl/búho", "Line 2: split at the equals"},
	{"7 - 3 = 4\n9 - 2 = 7", "7 - 3/4|9 - 2/7", "split at the equals"},
	{"1,5;3/2\n2,5;5/2", "1,5/3/2|2,5/5/2", "split at the semicolon"},
	{"dog, cat, owl", "dog|cat|owl", "on one line"},
	{"dog,perro;cat,gato", "dog/perro|cat/gato", "on one line"},
	{"dog,perro\nBirds:\nowl,búho", "dog/perro|owl/búho", "Line 2: left out, as the heading of a section"},
	{"| Term | Meaning |\n|---|---|\n| dog | perro |\n| cat | gato |", "dog/perro|cat/gato", "as a heading"},
	{"d\u202eog\x00\n\x1b[1mcat\x1b[0m\nowl", "dog|cat|owl", "Lines 1, 2: invisible"},
	{"#separator:tab\n#html:true\n#deck column:1\nSpanish\t<b>dog</b>\tperro[sound:a.mp3]\nSpanish\tR&amp;D\tI+D", "dog/perro|R&D/I+D", "formatting and sounds"},
	{workbook([][]any{{"Term", "Answer"}, {"7×8", 56}, {}, {"كلب", "dog, hound"}}), "7×8/56|كلب/dog, hound", "Row 1:"},
	{workbook(nil, [][]any{{nil, "dog"}, {nil, "cat"}}), "dog|cat", `Only "Sheet2" was read`},
}

func TestWhatIsSkippedOrGuessedIsTold(t *testing.T) {
	for _, c := range readable {
		got, err := Read([]byte(c.content), Options{})
		notes := strings.Join(got.Notes, "\n")
		if err != nil || spell(got.Pairs) != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%.80q: got %s, notes %q, error %v; want %s, note %q", c.content, spell(got.Pairs), notes, err, c.want, c.note)
		}
	}
}

func zipOf(name string, size int) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	rig.Must(rig.Must(archive.Create(name)).Write(make([]byte, size)))
	rig.Must(0, archive.Close())
	return file.String()
}

func numberedLines(n int) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, "w%d\n", i)
	}
	return lines.String()
}

func TestWhatIsAmbiguousOrUnplayableIsRefusedWithItsCause(t *testing.T) {
	for content, want := range map[string]string{
		" \n":                                   "empty",
		"dog,perro":                             "at least 2 pairs",
		"dog,perro\ncat,gato\nhound,perro":      `line 3: "perro" is also in a different pair, on line 1`,
		"a\n\n" + strings.Repeat("é", 61):       "line 3: " + `"` + strings.Repeat("é", 20) + `"… is too long`,
		"dog,perro\nbig, large,grande\na,b":     "line 2: it has 3 parts",
		"dog,perro\n,gato\na,b":                 "line 2: the first side is empty",
		"dog,perro\n\"cat,gato\na,b":            "line 2: a quotation mark",
		"7 - 3,4\n9 - 2,7":                      "line 1: the sides could be split at the dash or at the comma",
		"a,b\n\xf1\xee\xe1\xe0\xea\xe0,dog":     "line 2: some letters can't be read",
		"año,year\np\xe1jaro,bird":              "line 2: some letters can't be read",
		"#html:true\na\tb\n<img src=x>\tc":      "line 3: it has a picture",
		"%PDF-1.7\n":                            "a PDF",
		"\x89PNG\r\n\x1a\n\x00":                 "a picture",
		"\xff\xd8\xff\xe0":                      "a picture",
		"\xd0\xcf\x11\xe0":                      ".xls",
		`{"items":"a\nb"}`:                      "JSON",
		"\x01\x02\x03\x04\x05\x06\x07":          "isn't text",
		"PK\x03\x04 cut short":                  "damaged",
		zipOf("word/document.xml", 10):          "not an .xlsx workbook",
		zipOf("xl/big.xml", maxUnpacked+1):      "20 MB",
		workbook([][]any{{"a"}, {"#DIV/0!"}}):   "row 2: a formula has failed",
		numberedLines(2001):                     "line 2001: the list has more than 2000 pairs",
		strings.Repeat("a\n", MaxBytes/2) + "b": "1 MB",
	} {
		if got, err := Read([]byte(content), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %.60s and the error %v, want %q", content, spell(got.Pairs), err, want)
		}
	}
}

func TestAListAtItsLimitsIsRead(t *testing.T) {
	got, err := Read([]byte(numberedLines(1999)+strings.Repeat("👩🏽\u200d🚀", 60)), Options{})
	if err != nil || len(got.Pairs) != 2000 {
		t.Errorf("got %d pairs and the error %v", len(got.Pairs), err)
	}
}

func TestOptionsOverrideTheGuesses(t *testing.T) {
	for _, c := range []struct {
		content string
		options Options
		want    string
	}{
		{"English,Spanish\ndog,perro", Options{Heading: new(false)}, "English/Spanish|dog/perro"},
		{"Beast,Bestia\ndog,perro\ncat,gato", Options{Heading: new(true)}, "dog/perro|cat/gato"},
		{"Dog\n\nCat\nOwl", Options{Heading: new(false)}, "Dog|Cat|Owl"},
		{"7 - 3,4\n9 - 2,7", Options{Separator: "comma"}, "7 - 3/4|9 - 2/7"},
		{"Doe, Jo\nRoe, Al", Options{Separator: "none"}, "Doe, Jo|Roe, Al"},
	} {
		if got, err := Read([]byte(c.content), c.options); err != nil || spell(got.Pairs) != c.want {
			t.Errorf("%q: got %s and the error %v, want %s", c.content, spell(got.Pairs), err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readable {
		f.Add([]byte(c.content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := Read(data, Options{})
		if err != nil {
			return
		}
		pairOf := map[string]deck.Pair{}
		for _, pair := range got.Pairs {
			for _, face := range pair {
				if other, seen := pairOf[face]; seen && other != pair || !text.Visible(face) || text.Length(face) > maxFace || strings.ContainsAny(face, "\t\n\x1b") {
					t.Fatalf("the face %q is unplayable in %q", face, got.Pairs)
				}
				pairOf[face] = pair
			}
		}
		if len(got.Pairs) < minPairs || len(got.Pairs) > maxPairs {
			t.Fatalf("%d pairs", len(got.Pairs))
		}
	})
}
