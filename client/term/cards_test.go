package term

import (
	"slices"
	"strings"
	"testing"

	"flipside/room"
)

func tenByTen() room.View {
	v := room.View{Rows: 10, Cols: 10, Grid: make([]room.Face, 100), Owners: slices.Repeat([]room.SeatNumber{room.NoSeat}, 100)}
	v.Grid[0], v.Grid[1], v.Owners[1] = "owl", "fox", 0
	return v
}

func TestACardIsReadHoweverItIsTyped(t *testing.T) {
	for typed, want := range map[string]int{"B3": 12, "b3": 12, "b 3": 12, "3b": 12, " 3 B\r": 12, "\uFEFFb3": 12, "J10": 99, "10a": 9} {
		if got, err := parseCard(tenByTen(), typed); err != nil || got != want {
			t.Errorf("%q: got %d and %v, want %d", typed, got, err, want)
		}
	}
	for typed, want := range map[string]string{"K1": "off the grid", "A0": "off the grid", "A11": "off the grid", "A1": "face up", "A2": "matched", "owl": "not a card"} {
		if _, err := parseCard(tenByTen(), typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

func FuzzParseCard(f *testing.F) {
	f.Add("b 3")
	f.Add("10J\x1b")
	f.Fuzz(func(t *testing.T, typed string) {
		v := tenByTen()
		card, err := parseCard(v, typed)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Errorf("the reason for %q is %q", typed, err)
			}
		} else if again, err := parseCard(v, cardName(v, card)); err != nil || again != card || card < 2 {
			t.Errorf("%q is card %d, whose name gives %d and %v", typed, card, again, err)
		}
	})
}
