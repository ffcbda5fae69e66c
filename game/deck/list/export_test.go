package list

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestWhateverTheFacesAnExportReadsBackTheSameAndHoldsNoFormula(t *testing.T) {
	pieces := []string{
		"=", "+", "-", "@", "＝", "'", `"`, ";", ",", " ", " - ", ": ", "|", "#", "# ", "1. ", "**", "`", "{{c1::", "<b>", "&amp;", "sep=", "---",
		"#N/A", "dog", "Term", "7", "é", "👩🏽\u200d🚀", "שלום", "\u200d", exportHeading[0],
	}
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		face := func() (face string) {
			for Face(face) == "" || rng.IntN(3) > 0 && len(face) < 80 {
				face += pieces[rng.IntN(len(pieces))]
			}
			return face
		}
		typed := [][]string{{"one", "two"}, {"three", "four"}}
		for range rng.IntN(8) {
			typed = slices.Insert(typed, 0, []string{face(), face()})
		}
		saved, err := Check(typed)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		file := Export(saved.Pairs)
		if back, err := Read(file, Options{}); err != nil || !slices.Equal(back.Pairs, saved.Pairs) || len(back.LeftOut) > 0 {
			t.Fatalf("seed %d: %q came back as %q, %v", seed, saved.Pairs, back.Pairs, err)
		}
		for _, separator := range ",;" { // as a spreadsheet sees it, here or there
			reader := csv.NewReader(bytes.NewReader(file))
			reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
			rows, _ := reader.ReadAll()
			for _, cell := range slices.Concat(rows...) {
				if strings.IndexAny(strings.TrimSpace(cell), "=+-@＝") == 0 {
					t.Fatalf("seed %d: %q is a formula", seed, cell)
				}
			}
		}
	}
}

func TestAnExportThatASpreadsheetHasSavedAgainIsStillRead(t *testing.T) {
	for file, want := range map[string]string{
		"flipside card;its partner\r\n'-ing;a, b\r\n;\r\nTerm;se\xf1or\r\nlone;\r\n": "[[-ing a, b] [Term señor]]",
		"flipside card,its partner,notes\ndog,perro,easy\ncat,gato,\n":               "[[dog perro] [cat gato]]",
		"flipside card,its partner\ndog,perro\ncat,\"gato\nowl,búho\n":               `[[dog perro] [cat "gato] [owl búho]]`,
	} {
		if got, err := Read([]byte(file), Options{}); err != nil || fmt.Sprint(got.Pairs) != want {
			t.Errorf("%q gives %v, %v", file, got.Pairs, err)
		}
	}
}

func TestALineThatIsLeftOutComesBackInItsPlaceToBeMended(t *testing.T) {
	long := strings.Repeat("x", 121)
	got, err := Read([]byte("English,Spanish\ndog,perro\n,gato\nowl,"+long+"\nbird,pájaro\ndog,perro\nyes,sí,claro\nno,no\ncow,vaca\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, out := range got.LeftOut {
		lines = append(lines, fmt.Sprintf("%d %d %q %.12s", out.Line, out.Before, out.Faces, out.Why))
	}
	want := []string{
		`1 0 ["English" "Spanish"] a heading`, `3 1 ["" "gato"] its first si`, `4 1 ["owl" "` + long + `"] a face has m`,
		`6 2 ["dog" "perro"] a repeat of `, `7 2 ["yes" "sí, claro"] it has more `,
	}
	if !slices.Equal(lines, want) {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
	if got, _ := Read([]byte("a,b\nc,d\n"+strings.Repeat("a,b\n", 5000)), Options{}); len(got.LeftOut) != maxLeftOut {
		t.Errorf("%d lines came back", len(got.LeftOut))
	}
}
