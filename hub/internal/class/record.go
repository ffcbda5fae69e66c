package class

import (
	"cmp"
	"maps"
	"slices"

	"flipside/hub/protocol"
)

// A Record is all that a class holds about one pupil.
type Record struct {
	Pupil
	// Totals are over all lessons.
	Totals protocol.Pupil `json:"totals"`
	// Slipped has the pairs that they slipped on, the commonest first.
	Slipped []protocol.SlippedPair `json:"slipped"`
	// Opponents counts the games that they have begun against each classmate, by id.
	Opponents map[string]int `json:"opponents"`
}

// RecordOf returns a pupil's Record.
func (c *Class) RecordOf(player string, t Tally, h History) Record {
	p, _ := c.Pupil(player)
	p.ID = player
	r := Record{Pupil: p, Totals: Pupil{ID: player, Name: p.Name}.Totals(t), Slipped: []protocol.SlippedPair{}, Opponents: maps.Clone(h.opponents)}
	delete(r.Opponents, nobody)
	for pair := range t.Slips {
		if n := t.Pupils[player][slipOn+keyOf(pair)]; n > 0 {
			r.Slipped = append(r.Slipped, protocol.SlippedPair{Pair: pair, Slips: n})
		}
	}
	slices.SortFunc(r.Slipped, commonestFirst)
	return r
}

func commonestFirst(a, b protocol.SlippedPair) int {
	return cmp.Or(b.Slips-a.Slips, slices.Compare(a.Pair[:], b.Pair[:]))
}
