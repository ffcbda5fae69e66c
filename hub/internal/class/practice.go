package class

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"flipside/game/deck"
	"flipside/room"
)

// A pupil's log has a line for each game that they have begun: their opponent's id, or nobody, and the key of each pair.
const nobody = "-"

// keyOf names a pair in a few characters. It is the same whichever way round, and after an edit of the deck's other pairs.
func keyOf(pair deck.Pair) string {
	hash := fnv.New32a()
	hash.Write([]byte(min(pair[0], pair[1]) + "\t" + max(pair[0], pair[1])))
	return strconv.FormatUint(uint64(hash.Sum32()), 36)
}

// LogLine returns what a game that has just begun adds to the log of the pupil in a seat.
func LogLine(r *room.Room, seat int) string {
	words := []string{nobody}
	for other, s := range r.Seats {
		if other != seat && s.Taken() && s.Bot == "" {
			words[0] = s.Player
		}
	}
	for _, pair := range r.Game.Pairs() {
		words = append(words, keyOf(pair))
	}
	return strings.Join(words, " ") + "\n"
}

// A History is whom and what a pupil has met. The zero History is a newcomer's.
type History struct {
	// Last is the opponent of their latest game, if that was a person.
	Last      string
	opponents map[string]int
	pairs     map[string]int
}

// ReadLog adds up a log, or its end. The stump of a line at the beginning names nobody and nothing.
func ReadLog(log string) History {
	h := History{opponents: map[string]int{}, pairs: map[string]int{}}
	for line := range strings.Lines(log) {
		opponent, keys, _ := strings.Cut(line, " ")
		h.Last = strings.TrimPrefix(opponent, nobody)
		h.opponents[opponent]++
		for key := range strings.FieldsSeq(keys) {
			h.pairs[key]++
		}
	}
	return h
}

// LeastMet returns the pairs for a game: first those that either pupil has met least, and of those what both have. No two
// share a face, so it may return fewer than were wanted.
func LeastMet(pairs []deck.Pair, wanted int, rng *rand.Rand, pupils ...History) []deck.Pair {
	least, sum := make([]int, len(pairs)), make([]int, len(pairs))
	for i, pair := range pairs {
		key := keyOf(pair)
		for n, h := range pupils {
			if n == 0 || h.pairs[key] < least[i] {
				least[i] = h.pairs[key]
			}
			sum[i] += h.pairs[key]
		}
	}
	order := rng.Perm(len(pairs))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(least[a]-least[b], sum[a]-sum[b]) })
	var chosen []deck.Pair
	groups, drawn := deck.Groups(pairs), make([]bool, len(pairs))
	for _, i := range order {
		if len(chosen) < wanted && !drawn[groups[i]] {
			chosen, drawn[groups[i]] = append(chosen, pairs[i]), true
		}
	}
	return chosen
}
