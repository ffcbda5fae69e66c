package xlsx

import (
	"regexp"
	"strconv"
	"strings"

	"flipside/internal/text"
)

// maxText is the bytes of a cell that are kept. What is cut there is too long for a card in any script.
const maxText = 6000

// escaped is how Excel writes a character that XML can't hold.
var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// A richText gathers the runs of one cell's text.
type richText struct {
	whole []byte
	// shift is the run's vertical alignment.
	shift string
	// A phonetic run is a reading that stands above the text, and is no part of it.
	inText, phonetic bool
}

func (t *richText) hear(e event) {
	switch {
	case e.opens("r"):
		t.shift = ""
	case e.opens("vertAlign"):
		t.shift = e.attr("val")
	case e.opens("rPh"), e.closes("rPh"):
		t.phonetic = e.opens("rPh")
	case e.opens("t"), e.closes("t"):
		t.inText = e.opens("t")
	case e.text != nil && t.inText && !t.phonetic && len(t.whole) < maxText:
		run := string(e.text[:min(len(e.text), maxText)])
		if shift := shifts[t.shift]; shift != nil && len(run) <= maxShifted {
			run = shift(run)
		}
		t.whole = append(t.whole, run...)
	}
}

// maxShifted is the bytes of the longest run that is an index or a power. A longer one is small print.
const maxShifted = 24

var shifts = map[string]func(string) string{"superscript": text.Raise, "subscript": text.Lower}

// take returns the text, and begins another.
func (t *richText) take() string {
	whole := string(t.whole[:min(len(t.whole), maxText)])
	*t = richText{whole: t.whole[:0]}
	return whole
}

// unescape is left until a cell is handed out, as only that is charged for by the byte.
func unescape(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escaped.ReplaceAllStringFunc(s, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern has checked it
		return string(rune(code))
	})
}
