package list

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A separator is what may stand between a pair's sides. An option asks for it by its name, or by its usual sign.
type separator struct {
	name, sign string
	// typed separators are put in by hand, between spaces. The others are also what programs write.
	typed bool
	// worth is the most that a line which it parts is worth.
	worth int
	// signs part a line wherever they stand. tight finds the two sides of a line that has none, round what could also be in a face.
	signs, tight *regexp.Regexp
	// tight is slow, so it is tried only on a line that has one of these marks.
	marks string
}

const arrows, nothing = `<?[=-]+>|<=|[⇒↔⟶➜➔]|::`, `^[^\s\S]`

func round(signs string) *regexp.Regexp { return pattern(`^\s*(\S.*?)(?:` + signs + `)\s*(\S.*)`) }

var (
	pattern = regexp.MustCompile
	none    = separator{"none", "", true, whole, pattern(nothing), pattern(nothing), ""}
	// separators are in the order in which they win a tie.
	separators = []separator{
		{"tab", "\t", false, sure, pattern(`\t`), none.tight, ""},
		{"pipe", "|", false, sure, pattern(`\|`), none.tight, ""},
		{"arrow", "", true, sure, pattern(` (` + arrows + `) `), round(arrows), "<>⇒↔⟶➜➔:"},
		{"equals", "=", true, sure, pattern(` = `), round(arrows + `|→|=+`), "=>⇒↔⟶➜➔→:"},
		{"dash", "-", true, sure, pattern(` [-–—→] `), round(arrows + `| -+|-+ |--+|[–—→]`), "-–—→<>⇒↔⟶➜➔:"},
		{"colon", ":", true, sure, pattern(`: |：`), round(`:+`), ":"},
		{"semicolon", ";", false, sure, pattern(`;`), round(`[؛；]`), "؛；"},
		{"comma", ",", false, sure, pattern(`[,，]`), round(`[،、]`), "،、"},
		{"spaces", "  ", true, likely, none.signs, round(`  |\x{3000}`), " \u3000"},
		{"brackets", "(", true, likely, none.signs, pattern(`^(.*?\S)\s*[(（\[]((?:[^()（）\[\]]|\([^()]*\))+)[)）\]][\s.,;]*$`), "(（["},
		none,
		{"space", " ", true, doubtful, pattern(`\t`), round(`[ \x{3000}]`), " \u3000"},
		{"words", "", true, doubtful, none.signs, none.tight, ""},
		{"lines", "", true, doubtful, none.signs, none.tight, ""},
	}
)

const maxSeparator = 20

// named returns the separator that an option or a file's own header asks for.
func named(name string) (separator, error) {
	at := slices.IndexFunc(separators, func(s separator) bool {
		return strings.EqualFold(cmp.Or(name, "none"), s.name) || name == s.sign && name != "" && s.worth != likely
	})
	if at < 0 && (utf8.RuneCountInString(name) > maxSeparator || strings.ContainsAny(name, "\r\n") || !utf8.ValidString(name)) {
		return none, fmt.Errorf("separator must be a name such as tab or comma, or up to %d characters on one line", maxSeparator)
	} else if at < 0 {
		return separator{name, name, true, doubtful, pattern(regexp.QuoteMeta(name)), round(regexp.QuoteMeta(cmp.Or(strings.TrimSpace(name), name))), name}, nil
	}
	s := separators[at]
	switch s.name {
	case "colon": // Anki's has no space
		s.signs = pattern(`[:：]`)
	case "dash": // a bare hyphen is in too many words to count unasked
		s.tight = pattern(s.tight.String() + `|^(.+?)-(.+)`)
	}
	return s, nil
}

var (
	anySign = pattern(` [^\pL\pM\pN\pZ\s()\[\]"'’]{1,9} |[^\pL\pM\pN\pZ\s()\[\]"'’]{1,9}`)
	// telling signs seldom stand within a face, as those of sums, blanks and sentences do.
	telling = pattern(`^ [^+×÷*−±&·?!_.…] $|^ ?[^_.…?!:, ]{2,} ?$|^[~\\]$`)
)

// ownSeparator returns one that a list may have made up for itself: its commonest sign.
func ownSeparator(lines []string) separator {
	counts, common := map[string]int{}, ""
	for _, line := range lines {
		for _, sign := range anySign.FindAllString(strings.TrimRight(line, ".?! "), 3) {
			counts[sign]++
			if _, known := sureIn(sign); counts[sign] > counts[common] && !known {
				common = sign
			}
		}
	}
	s, _ := named(common) // it is short enough
	s.name, s.worth = common, doubtful
	if telling.MatchString(common) && slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsFunc(line, unicode.IsLetter) }) {
		s.worth = likely
	}
	return s
}
