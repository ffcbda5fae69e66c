package class

import (
	"cmp"
	"slices"
	"strings"

	"flipside/game/deck"
	"flipside/hub/protocol"
)

// A Column is one pair of the grid of who misses what.
type Column struct {
	protocol.SlippedPair
	// Pupils has how often each missed it.
	Pupils map[string]int
}

// PlayedFaceUp reports whether any of some pupils have. Their misses then say more than their slips.
func PlayedFaceUp(pupils []protocol.Pupil) bool {
	return slices.ContainsFunc(pupils, func(p protocol.Pupil) bool { return p.Right+p.Wrong > 0 })
}

// columnOf adds up a pair's counts by pupil, and leaves out those who were removed.
func columnOf(pair deck.Pair, counts Counts, mains map[string]Pupil) Column {
	column := Column{protocol.SlippedPair{Pair: pair}, make(map[string]int, len(counts))}
	for name, n := range counts {
		switch id, isDeck := strings.CutPrefix(name, inDeck); {
		case name == turned:
			column.Pair = deck.Pair{pair[1], pair[0]}
		case isDeck:
			column.Deck = max(column.Deck, id) // any will do, if it is always the same
		case !mains[name].Removed:
			column.Pupils[cmp.Or(mains[name].ID, name)] += n
			column.Slips += n
		}
	}
	return column
}

func commonestFirst(a, b protocol.SlippedPair) int {
	sorted := func(p deck.Pair) []string { return []string{min(p[0], p[1]), max(p[0], p[1])} }
	return cmp.Or(b.Slips-a.Slips, slices.Compare(sorted(a.Pair), sorted(b.Pair)))
}

// MostMissed returns so many of a lesson's pairs, given those that all players have missed most. The misses of removed pupils
// don't count, so it also reports whether it is sure that no pair beyond those would be among them.
func (c *Class) MostMissed(candidates map[Miss]Counts, most int) (columns []Column, sure bool) {
	mains := c.mains()
	var last protocol.SlippedPair
	for miss, counts := range candidates {
		if column := columnOf(miss.Pair, counts, mains); column.Slips > 0 {
			columns = append(columns, column)
		}
		if byAll := (protocol.SlippedPair{Pair: miss.Pair, Slips: counts.Misses()}); last.Slips == 0 || commonestFirst(last, byAll) < 0 {
			last = byAll
		}
	}
	slices.SortFunc(columns, func(a, b Column) int { return commonestFirst(a.SlippedPair, b.SlippedPair) })
	if len(columns) < most {
		return columns, false
	}
	return columns[:most], commonestFirst(columns[most-1].SlippedPair, last) <= 0
}
