package list

import (
	"fmt"

	"flipside/game/deck"
	"flipside/internal/reason"
	"flipside/internal/text"
)

// Face returns a text as a card would show it.
func Face(typed string) string {
	if face := text.Clean(typed); text.Visible(face) {
		return face
	}
	return ""
}

// Check makes a list of pairs that somebody has set out themselves. Nothing is guessed, so one that can't be used is an
// error. Only a repeat is left out, with a note.
func Check(pairs [][]string) (List, error) {
	if len(pairs) > maxPairs {
		return List{}, errTooLong
	}
	r := newReader(Options{})
	r.place = "pair"
	for i, faces := range pairs {
		if len(faces) != 2 {
			return List{}, fmt.Errorf("pair %d must have two faces, not %d", i+1, len(faces))
		}
		pair := deck.Pair{Face(faces[0]), Face(faces[1])}
		if flaw := r.flawOfPair(pair); flaw != nil {
			return List{}, reason.Give(fmt.Errorf("pair %d can't be used, as %w", i+1, flaw), "bad_pair", "n", i+1)
		}
		if err := r.take(row{line: i + 1}, pair, nil); err != nil {
			return List{}, err
		}
	}
	if len(Export(r.list.Pairs)) > MaxBytes {
		return List{}, reason.Give(fmt.Errorf("the pairs are over the limit of %d MB", MaxBytes>>20), "list_too_large")
	}
	return r.finish(r.checkPlayable())
}
