package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestCleanKeepsEveryScriptWhole(t *testing.T) {
	for _, s := range []string{"Zoë", "محمد", "می\u200cخواهم", "שָׁלוֹם", "क्षत्रिय", "བསྒྲུབས", "김민준", "👩🏽\u200d🚀", "❤️", "<b>&", "Việt"} {
		if got := Clean(s); got != Tidy(s) || !Visible(got) {
			t.Errorf("Clean(%q) = %q", s, got)
		}
	}
}

func TestCleanDropsWhatCouldDisturb(t *testing.T) {
	for typed, want := range map[string]string{
		"\x1b[31mred\a":                          "[31mred",
		"\u009b2Jx":                              "2Jx",
		"a\u202eb\u2066":                         "ab",
		"\ta\n\t b\r":                            "a b",
		"e\u0301":                                "é",
		"x" + strings.Repeat("\u0336", 50):       "x" + strings.Repeat("\u0336", maxMarks),
		"x" + strings.Repeat("\u0336\u200b", 50): "x" + strings.Repeat("\u0336", maxMarks),
	} {
		if got := Clean(typed); got != want {
			t.Errorf("Clean(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestLengthCountsAsPeopleDo(t *testing.T) {
	for s, want := range map[string]int{"Ada": 3, "🇵🇹": 1, "👨\u200d👩\u200d👧\u200d👦": 1, "e\u0301": 1, strings.Repeat("👨\u200d", 60): 10} {
		if got := Length(s); got != want {
			t.Errorf("Length(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestBlankLettersAreNotVisible(t *testing.T) {
	for _, s := range []string{"", " ", "\u200d", "\u3164", "\u2800", "\u0301", "\u115f\u1160", "\ufe0f"} {
		if Visible(s) {
			t.Errorf("%q counts as visible", s)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("Zoë \x1b[0m\u202e x\u0336\u0336\xff")
	f.Fuzz(func(t *testing.T, typed string) {
		s := Clean(typed)
		disturbs := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
		if !utf8.ValidString(s) || strings.ContainsFunc(s, disturbs) || len(s) > 4*maxCluster*Length(s) {
			t.Errorf("Clean(%q) = %q", typed, s)
		}
	})
}
