package class

import (
	"maps"
	"slices"

	"flipside/hub/protocol"
)

// A Record is all that a class holds about one player.
type Record struct {
	Pupil
	// Totals are over all lessons, and Lessons has them for each in which the player has a game.
	Totals  protocol.Pupil         `json:"totals"`
	Lessons map[int]protocol.Pupil `json:"lessons"`
	// Slipped has the pairs that they slipped on, and Missed those that they missed face up, the commonest first.
	Slipped []protocol.SlippedPair `json:"slipped"`
	Missed  []protocol.SlippedPair `json:"missed"`
	// Opponents counts the games that they have begun against each classmate, by id.
	Opponents map[string]int `json:"opponents"`
}

// RecordOf returns a player's Record, given the tally of all lessons and the pupils' counts in each.
func (c *Class) RecordOf(player string, all Tally, lessons map[int]map[string]Counts, h History) Record {
	p, _ := c.Pupil(player)
	p.ID = player
	r := Record{Pupil: p, Totals: totalsOf(p, protocol.Lesson{}, all.Pupils[player]), Lessons: map[int]protocol.Pupil{}, Opponents: maps.Clone(h.opponents)}
	delete(r.Opponents, nobody)
	for _, lesson := range c.Lessons {
		if totals := totalsOf(p, lesson, lessons[lesson.Lesson][player]); totals.Games > 0 {
			r.Lessons[lesson.Lesson] = totals
		}
	}
	missed := func(faceUp bool) []protocol.SlippedPair {
		pairs := []protocol.SlippedPair{}
		for miss, counts := range all.Pairs {
			if miss.FaceUp == faceUp && counts[player] > 0 {
				pairs = append(pairs, protocol.SlippedPair{Pair: miss.Pair, Slips: counts[player]})
			}
		}
		slices.SortFunc(pairs, commonestFirst)
		return pairs
	}
	r.Slipped, r.Missed = missed(false), missed(true)
	return r
}
