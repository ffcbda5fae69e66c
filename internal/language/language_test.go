package language

import (
	"fmt"
	"testing"
)

func TestATagThatIsNotKnownSpoilsNoOther(t *testing.T) {
	for header, want := range map[string]string{
		"xx-YY,de;q=0.9,en;q=0.8": "de", "pl,zz-Zzzz-ZZZ;q=0.5": "pl", "en;q=0.1, x, fr;q=oops, uk;q=0.7": "uk", "nonsense!": "en", "": "en",
	} {
		if got := Choose(header).Tag; got != want {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}

func TestAFileAsWeblateSavesItKeepsItsPluralsAndIsEnglishOnlyWhereItIsEmpty(t *testing.T) {
	got := overlay(map[string]any{"pairs": "English", "turns": "English", "undo": "Undo"}, map[string]any{
		"pairs_one": "para", "pairs_few": "pary", "pairs_many": "par", "turns_one": "ruch", "turns_few": "", "undo": "",
	})
	if want := "map[pairs:map[few:pary many:par one:para other:par] turns:English undo:Undo]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}
