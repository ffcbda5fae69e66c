package schema

import (
	"crypto/rand"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// codeLetters has no 0, 1, I, L or O, which look alike.
	codeLetters = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
	codeLength  = 6
	idLength    = 14
	// shortKeyLength gives 850 billion, of which few are good at any time.
	shortKeyLength = 8
)

var idLetters = strings.ToLower(codeLetters)

// NewCode returns a random room code. A queue's rooms lie in its shard, so that one script can change both.
func NewCode(queue string) string {
	return draw(codeLetters, codeLength, func(code string) bool { return queue == "" || ShardOf(code) == ShardOf(queue) })
}

// NewGameID returns a random id in the room's shard, so that the commit which ends a game also stores it.
func NewGameID(code string) string {
	return draw(idLetters, idLength, func(id string) bool { return ShardOf(id) == ShardOf(code) })
}

// NewID returns a random id for a player, a deck, a picture or a class.
func NewID() string { return draw(idLetters, idLength, func(string) bool { return true }) }

// NewShortKey returns a random key for somebody to type.
func NewShortKey() string {
	return draw(codeLetters, shortKeyLength, func(string) bool { return true })
}

// draw returns n random letters that suit. It slides along one random string until they do.
func draw(letters string, n int, suits func(string) bool) string {
	for {
		var random [128]byte
		rand.Read(random[:])
		drawn := random[:0]
		for _, b := range random {
			if int(b&31) < len(letters) {
				drawn = append(drawn, letters[b&31])
			}
		}
		for s := string(drawn); len(s) >= n; s = s[1:] {
			if suits(s[:n]) {
				return strings.Clone(s[:n])
			}
		}
	}
}

// Fold returns a code or a short key as it was made, whatever keyboard it was typed on: in ASCII capitals, with no spaces or dashes.
func Fold(typed string) string {
	const longVowel = 'ー' // a Japanese keyboard's dash
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || unicode.In(r, unicode.Pd, unicode.Cf) || r == longVowel:
			return -1
		case unicode.IsDigit(r):
			zero := r // every script's digits run from 0 to 9
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(typed))
}

// ParseCode folds a room's or a class's code, and reports whether it could be one at all.
func ParseCode(typed string) (string, bool) {
	code := Fold(typed)
	return code, len(code) == codeLength && strings.Trim(code, codeLetters) == ""
}

// ValidID keeps what callers type out of key names.
func ValidID(id string) bool { return len(id) == idLength && strings.Trim(id, idLetters) == "" }
