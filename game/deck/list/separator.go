package list

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"flipside/game/deck"
)

// A separator is what may stand between a pair's sides.
type separator struct {
	name string
	// signs are the ways in which it is written, the usual one first.
	signs []string
	// typed separators are put in by hand, between spaces. The others are also what programs write.
	typed bool
	// tight signs can be part of a face too. They count once the separator is known, and once, in a line with no other.
	tight []string
}

// separators are in the order in which they win a tie.
var (
	separators = []separator{
		{"tab", []string{"\t"}, false, nil},
		{"pipe", []string{"|"}, false, nil},
		{"equals", []string{" = "}, true, []string{"="}},
		{"dash", []string{" - ", " – ", " — ", " → "}, true, []string{" -", "- ", "–", "—", "→", "-"}},
		{"arrow", []string{" => ", " -> ", " --> ", " <-> ", " <=> ", " ⇒ ", " ↔ ", " :: "}, true, []string{"<=>", "<->", "-->", "=>", "->", "⇒", "↔", "::"}},
		{"colon", []string{": ", "："}, true, nil},
		{"semicolon", []string{";"}, false, nil},
		{"comma", []string{",", "，"}, false, nil},
	}
	noSeparator = separator{name: "none", typed: true}
	firstSpace  = separator{name: "space", typed: true, tight: []string{"\t", " ", "\u3000"}}
	// lastResorts are tried if no other is found, and must then cut nearly every line.
	lastResorts = []separator{
		{name: "arrow", typed: true, tight: separators[4].tight},
		{name: "equals sign", typed: true, tight: []string{"="}},
		{name: "semicolon", typed: true, tight: []string{"؛", "；"}},
		{name: "comma", typed: true, tight: []string{"،", "、"}},
		{name: "run of spaces", typed: true, tight: []string{"  ", "\u3000"}},
	}
)

const maxSeparator = 20

// named returns the separator that an option or a file's own header asks for.
func named(name string) (separator, error) {
	for _, s := range append([]separator{noSeparator, firstSpace}, separators...) {
		if strings.EqualFold(name, s.name) || s.name != "arrow" && len(s.signs) > 0 && strings.Trim(s.signs[0], " ") == name {
			if s.name == "colon" { // Anki's has no space
				s.signs = []string{":", "："}
			}
			return s, nil
		}
	}
	switch {
	case name == " ":
		return firstSpace, nil
	case utf8.RuneCountInString(name) > maxSeparator || strings.ContainsAny(name, "\r\n"):
		return separator{}, fmt.Errorf("separator must be a name such as tab or comma, or up to %d characters on one line", maxSeparator)
	}
	return separator{name: fmt.Sprintf("%q", name), signs: []string{name}, typed: true}, nil
}

// A fit is a separator, and the rows that it cuts in two.
type fit struct {
	separator
	cut []row
}

// guessSeparator returns the one that cuts the most lines in two.
func (r *reader) guessSeparator(lines []string) separator {
	var best []fit
	total, anyCut := len(noSeparator.cut(lines)), map[int]bool{}
	for _, s := range separators {
		s.tight = nil
		rows := s.cut(lines)
		total = min(total, len(rows)) // a cell of CSV may take several lines
		cut := slices.DeleteFunc(rows, func(row row) bool { return len(row.cells) < 2 })
		for _, row := range cut {
			anyCut[row.line] = true
		}
		if len(best) == 0 || len(cut) > len(best[0].cut) {
			best = []fit{{s, cut}}
		} else if len(cut) == len(best[0].cut) {
			best = append(best, fit{s, cut})
		}
	}
	if winner := best[0]; len(winner.cut) > 0 && (2*len(anyCut) >= total || winner.name == "tab") {
		return r.breakTie(best)
	}
	for _, s := range lastResorts {
		cut := slices.DeleteFunc(s.cut(lines), func(row row) bool { return row.width() < 2 })
		if len(cut) >= minPairs && 4*len(cut) >= 3*total {
			r.note(0, "split_at", "The sides were split at the %s.", "separator", s.name)
			return s
		}
	}
	for _, row := range best[0].cut {
		r.note(row.line, "separator_kept", "the %s was kept as part of the face, because most lines have one item.", "separator", best[0].name)
	}
	return noSeparator
}

// breakTie chooses among separators that cut as many lines, and says so.
func (r *reader) breakTie(best []fit) separator {
	winner := best[0]
	for _, rival := range best[1:] {
		if winner.name == "tab" || rival.cut[0].line != winner.cut[0].line {
			continue
		}
		// A comma or a semicolon with a space after it is punctuation. With none, a program has most likely written it.
		if winner.typed && !rival.typed && !strings.HasPrefix(rival.cut[0].cells[1], " ") {
			winner, rival = rival, winner
		}
		r.note(0, "split_tie", "The sides were split at the %s, and not at the %s. If that is wrong, choose the separator.", "separator", winner.name, "other", rival.name)
	}
	return winner.separator
}

// noteUnsplit tells of a list of twins whose every line has something in it that could part two sides.
func (r *reader) noteUnsplit() {
	if r.Separator == "none" || r.Separator == "words" {
		return
	}
	first := r.list.Pairs[0][0]
	candidates := strings.FieldsFunc(first, func(c rune) bool { return unicode.In(c, unicode.L, unicode.M, unicode.N, unicode.Z) })
	for _, sign := range append(candidates, " ") {
		parted := func(pair deck.Pair) bool {
			before, after, _ := strings.Cut(pair[0], sign)
			return pair[0] == pair[1] && before != "" && (after != "" || sign != " " && strings.Contains(before, " "))
		}
		if !slices.ContainsFunc(r.list.Pairs, func(pair deck.Pair) bool { return !parted(pair) }) {
			r.note(0, "unsplit", "Every line has %q in it, and was read as one face. If the lines have two sides, choose the separator.", "sign", sign)
			return
		}
	}
}
