package class

import (
	"slices"
	"strings"

	"flipside/game/deck"
	"flipside/hub/protocol"
)

// An Upgrade is what it takes to give lessons to a class of format 1, which has one tally for all of them.
type Upgrade struct {
	// Pupils has each one's counts, and among those their slips on each pair, as slipOn and the pair's key.
	Pupils map[string]Counts
	// Slips has everybody's, with each pair's lesser face first.
	Slips map[deck.Pair]int
	// Touched is when it was last played in or changed.
	Touched int64
	// Made and Enrol are for a class with no Phase. It is playing, and whoever has results in it keeps the name that they have now.
	Made  int64
	Enrol []Enrol
}

const slipOn = "slip:"

// Apply returns the class with its lessons, and the tally of each and of [All].
//
// Format 1 has only each pupil's totals as the latest lesson began. So the lessons before that become one, and unless there was
// no other, the slips on each pair are only among those of all lessons. It has no lesson's date, and Touched is the nearest.
func (u Upgrade) Apply(old *Class) (*Class, map[int]Tally) {
	c := new(*old)
	c.Pupils, c.Lesson = slices.Clone(c.Pupils), max(c.Lesson, 1)
	if c.Phase == "" {
		c.Phase, c.Made = protocol.ClassPlaying, u.Made
		for _, pupil := range u.Enrol {
			_, _ = pupil.apply(c, 0) // one too many keeps their results, under their own name
		}
	}
	c.Upgraded = c.Lesson
	c.noteLesson(false, c.Made)
	all := u.tally()
	if c.Lesson == 1 {
		return c, map[int]Tally{All: all, 1: all}
	}
	c.Lessons[0].Began = u.Touched
	c.Lessons = []protocol.Lesson{{Lesson: c.Lesson - 1, Began: c.Made, Seats: 2, Earlier: c.Lesson > 2}, c.Latest()}
	earlier, latest := NewTally(), NewTally()
	for player, counts := range all.Pupils {
		p, _ := c.Pupil(player)
		for count, n := range counts {
			add(earlier.Pupils, player, count, p.Before[count])
			add(latest.Pupils, player, count, n-p.Before[count])
		}
	}
	for i := range c.Pupils {
		c.Pupils[i].Before = nil
	}
	return c, map[int]Tally{All: all, c.Lesson - 1: earlier, c.Lesson: latest}
}

func (u Upgrade) tally() Tally {
	t, pairs := NewTally(), map[string]Miss{}
	for pair := range u.Slips {
		pairs[keyOf(pair)] = Miss{Pair: pair}
	}
	for player, counts := range u.Pupils {
		for count, n := range counts {
			key, isSlip := strings.CutPrefix(count, slipOn)
			if miss, known := pairs[key]; !isSlip {
				add(t.Pupils, player, count, n)
			} else if known {
				add(t.Pairs, miss, player, n)
			}
		}
	}
	for pair, n := range u.Slips { // some may have been counted without saying whose they were
		if rest := n - t.Pairs[Miss{Pair: pair}].Misses(); rest > 0 {
			add(t.Pairs, Miss{Pair: pair}, nobody, rest)
		}
	}
	return t
}
