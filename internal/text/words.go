package text

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Words are looked for in names, whatever their case, accents, and the spaces or signs between their letters. The zero Words
// are found in none.
type Words struct {
	whole  map[string]bool
	inside []string
}

// NewWords takes words or phrases. Each counts only as a whole, unless it stands between stars, as *word* does.
func NewWords(words []string) Words {
	w := Words{whole: map[string]bool{}}
	for _, word := range words {
		switch letters := strings.Join(bare(word), ""); {
		case letters == "":
		case strings.Count(word, "*") >= 2:
			w.inside = append(w.inside, letters)
		default:
			w.whole[letters] = true
		}
	}
	return w
}

// bare returns a text's runs of letters and of digits, and its emoji, with no case or accent.
func bare(text string) (runs []string) {
	var last *unicode.RangeTable
	for _, r := range cases.Fold().String(norm.NFKD.String(text)) {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			continue
		}
		kinds := []*unicode.RangeTable{unicode.L, unicode.N, unicode.So}
		i := slices.IndexFunc(kinds, func(kind *unicode.RangeTable) bool { return unicode.Is(kind, r) })
		switch {
		case i < 0:
			last = nil
		case kinds[i] == last && last != unicode.So:
			runs[len(runs)-1] += string(r)
		default:
			runs, last = append(runs, string(r)), kinds[i]
		}
	}
	return runs
}

// In reports whether a name holds any of the words.
func (w Words) In(name string) bool {
	if len(w.whole)+len(w.inside) == 0 {
		return false
	}
	runs := bare(name)
	for from := range runs {
		for to := from + 1; to <= len(runs); to++ {
			if w.whole[strings.Join(runs[from:to], "")] {
				return true
			}
		}
	}
	all := strings.Join(runs, "")
	return slices.ContainsFunc(w.inside, func(word string) bool { return strings.Contains(all, word) })
}
