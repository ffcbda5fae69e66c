package class

import (
	"cmp"
	"slices"

	"flipside/game/deck"
	"flipside/hub/protocol"
)

const (
	// slippedPairs is how many a report lists.
	slippedPairs = 20
	mostLeaders  = 5
)

// Report returns what the teacher is told. The caller adds the class's settings. The deck's pairs say which way round each lies.
func (c *Class) Report(f Whereabouts, t Tally, pairs []deck.Pair) protocol.ClassReport {
	report := protocol.ClassReport{
		Rooms: f.live(true), Roster: c.Roster(f), Pupils: c.rank(t, false), Latest: c.rank(t, true),
		Slips: c.mostSlipped(t, pairs), Grid: map[string][]int{},
	}
	for _, p := range report.Pupils {
		report.Grid[p.ID] = make([]int, len(report.Slips))
		for i, slipped := range report.Slips {
			report.Grid[p.ID][i] = t.Pupils[p.ID][slipOn+keyOf(slipped.Pair)]
		}
	}
	return report
}

// Board returns what the projector shows. The caller adds the class's settings.
func (c *Class) Board(f Whereabouts, t Tally) protocol.ClassBoard {
	board := protocol.ClassBoard{Rooms: f.live(false), Present: []string{}, Leaders: []protocol.Pupil{}}
	for _, p := range c.Roster(f) {
		if p.Status != away {
			board.Present = append(board.Present, p.Name)
		}
	}
	ranked := c.rank(t, true)
	for _, p := range ranked[:min((len(ranked)+1)/2, mostLeaders)] {
		if p.Rank == 1 && p.Pairs+p.Wins > 0 || p.Rank < ranked[len(ranked)-1].Rank {
			board.Leaders = append(board.Leaders, p)
		}
	}
	return board
}

// Totals returns a pupil's totals in the latest lesson, with no rank.
func (p Pupil) Totals(t Tally) protocol.Pupil {
	n := func(count string) int { return t.Pupils[p.ID][count] - p.Before[count] }
	return protocol.Pupil{
		ID: p.ID, Name: p.Name, Games: n("games"), Wins: n("win"), Draws: n("draw"), Pairs: n("pairs"), Turns: n("turns"),
		Recalled: n("recalled"), Slips: n("slip"), BotWins: n(againstBot + "win"), Unfinished: n("unfinished"),
	}
}

// rank orders those who have played by wins, and then by the fewest turns per pair.
func (c *Class) rank(t Tally, latest bool) []protocol.Pupil {
	pupils := []protocol.Pupil{}
	for id := range t.Pupils {
		p, _ := c.Pupil(id)
		p.ID = id
		if !latest {
			p.Before = nil
		}
		if totals := p.Totals(t); !p.Removed && totals.Games > 0 {
			pupils = append(pupils, totals)
		}
	}
	ahead := func(a, b protocol.Pupil) int {
		return cmp.Or(b.Wins-a.Wins, min(b.Pairs, 1)-min(a.Pairs, 1), a.Turns*b.Pairs-b.Turns*a.Pairs)
	}
	slices.SortFunc(pupils, func(a, b protocol.Pupil) int {
		return cmp.Or(ahead(a, b), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	for i := range pupils {
		pupils[i].Rank = i + 1
		if i > 0 && ahead(pupils[i-1], pupils[i]) == 0 {
			pupils[i].Rank = pupils[i-1].Rank
		}
	}
	return pupils
}

func (c *Class) mostSlipped(t Tally, pairs []deck.Pair) []protocol.SlippedPair {
	removed := slices.DeleteFunc(slices.Clone(c.Pupils), func(p Pupil) bool { return !p.Removed })
	slips := []protocol.SlippedPair{}
	for pair, n := range t.Slips {
		for _, p := range removed {
			n -= t.Pupils[p.ID][slipOn+keyOf(pair)]
		}
		if n > 0 {
			slips = append(slips, protocol.SlippedPair{Pair: pair, Slips: n})
		}
	}
	slices.SortFunc(slips, commonestFirst)
	slips = slips[:min(len(slips), slippedPairs)]
	for i, s := range slips {
		if turned := (deck.Pair{s.Pair[1], s.Pair[0]}); slices.Contains(pairs, turned) {
			slips[i].Pair = turned
		}
	}
	return slips
}
