package deck

import (
	"strings"
	"testing"
	"unicode"
)

func TestBuiltInDecksArePlayableAndCanBeSaid(t *testing.T) {
	if len(BuiltIn()) < 5 || len(Find(Default).Pairs) < 50 {
		t.Errorf("%d decks, the default with %d pairs; want at least 5 and 50", len(BuiltIn()), len(Find(Default).Pairs))
	}
	for _, d := range BuiltIn() {
		pictures := map[string]bool{}
		for face, picture := range d.Pictures {
			pictures[picture] = true
			flag := strings.ContainsFunc(picture, func(r rune) bool { return unicode.Is(unicode.Regional_Indicator, r) })
			if face == "" || strings.Trim(face, "abcdefghijklmnopqrstuvwxyz ") != "" || picture == "" || flag {
				t.Errorf("%s has the face %q with the picture %q", d.ID, face, picture)
			}
		}
		if len(d.Pairs) < 10 || len(pictures) != len(d.Pairs) {
			t.Errorf("%s has %d pairs and %d different pictures", d.ID, len(d.Pairs), len(pictures))
		}
	}
}
