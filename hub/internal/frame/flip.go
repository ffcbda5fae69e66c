package frame

import "bytes"

// ParseFlip reads a flip that is spelt as our own clients spell it: {"type":"flip","card":7,"step":12}. Any other
// frame, a flip spelt otherwise among them, is left to encoding/json.
func ParseFlip(frame []byte) (card, step int, ok bool) {
	card, frame, ok = field(frame, `{"type":"flip","card":`)
	if !ok {
		return 0, 0, false
	}
	step, frame, ok = field(frame, `,"step":`)
	return card, step, ok && string(frame) == "}"
}

// field reads a prefix and then a whole number of up to nine digits.
func field(b []byte, prefix string) (n int, rest []byte, ok bool) {
	b, ok = bytes.CutPrefix(b, []byte(prefix))
	digits := 0
	for ; digits < min(len(b), 9) && b[digits] >= '0' && b[digits] <= '9'; digits++ {
		n = 10*n + int(b[digits]-'0')
	}
	return n, b[digits:], ok && (digits == 1 || digits > 1 && b[0] != '0')
}
