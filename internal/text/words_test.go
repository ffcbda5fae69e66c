package text

import "testing"

func TestWordsAreFoundHoweverTheyAreWrittenAndNotInsideOthers(t *testing.T) {
	words := NewWords([]string{"Rat", "big nose", "*poop*", "*笨蛋*", "💩", "88", "", " * * "})
	for name, want := range map[string]bool{
		"rat": true, "Mr RÄT": true, "r.a.t": true, "ｒａｔ": true, "rat2": true, "ra\u200bt": true, "BigNose": true, "Nincompoops": true, "大笨蛋啊": true,
		"Bo💩💩": true, "Bo88": true, "Pirate": false, "Kira Tan": false, "big": false, "Bo 1988": false, "…": false,
	} {
		if got := words.In(name); got != want || (Words{}).In(name) {
			t.Errorf("%q: got %v, want %v", name, got, want)
		}
	}
}
