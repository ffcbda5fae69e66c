// Package text makes what people type safe to show on a page, in a terminal and in a log.
package text

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

const (
	// maxMarks is how many combining marks may sit on one letter. Pointed Hebrew and Tibetan need four or five.
	maxMarks = 5
	// maxCluster is the most code points that count as one character. The longest emoji has ten.
	maxCluster = 12
)

// Clean returns s on one line, in NFC, with single spaces. It drops control and direction-changing characters, and
// marks stacked higher than any script needs. The joiners and selectors that emoji and Persian rely on stay.
func Clean(s string) string {
	if plain(s) {
		return Tidy(s)
	}
	var b strings.Builder
	marks := 0
	for _, r := range norm.NFD.String(strings.Map(keep, s)) {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me):
			if marks++; marks > maxMarks {
				continue
			}
		case !unicode.Is(unicode.Cf, r): // a joiner doesn't start a new stack
			marks = 0
		}
		b.WriteRune(r)
	}
	return Tidy(b.String())
}

// Tidy is the part of Clean that loses nothing a reader would miss: NFC and single spaces.
func Tidy(s string) string {
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// plain reports whether s is all printable ASCII, which needs no look-up in Unicode's tables.
func plain(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

func keep(r rune) rune {
	const nonJoiner, joiner, firstTag, lastTag = 0x200C, 0x200D, 0xE0020, 0xE007F
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == nonJoiner, r == joiner, r >= firstTag && r <= lastTag:
		return r
	case unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	}
	return r
}

// Length counts characters as people do: a flag or a family emoji is one. A chain of joined characters longer than
// any real one counts as several, so a limit on Length also bounds the bytes.
func Length(s string) int {
	if plain(s) {
		return len(s)
	}
	n := 0
	for clusters := uniseg.NewGraphemes(s); clusters.Next(); {
		n += (len(clusters.Runes()) + maxCluster - 1) / maxCluster
	}
	return n
}

// Visible reports whether s puts any ink on the page.
func Visible(s string) bool {
	const blankBraille, nullNotehead = 0x2800, 0x1D159
	return strings.ContainsFunc(s, func(r rune) bool {
		return r != blankBraille && r != nullNotehead &&
			!unicode.In(r, unicode.Z, unicode.M, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
	})
}
