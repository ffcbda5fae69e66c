package class

import (
	"cmp"
	"slices"

	"flipside/hub/protocol"
)

const mostLeaders = 5

// totalsOf adds up the counts of a pupil's players in a lesson. It gives no rank.
func totalsOf(p Pupil, lesson protocol.Lesson, players ...Counts) protocol.Pupil {
	n := func(count string) (sum int) {
		for _, counts := range players {
			sum += counts[count]
		}
		return sum
	}
	totals := protocol.Pupil{
		ID: p.ID, Name: p.Name, Games: n("games"), Wins: n("win"), Draws: n("draw"), Pairs: n("pairs"), Turns: n("turns"),
		Recalled: n("recalled"), Slips: n("slip"), BotWins: n(againstBot + "win"), Unfinished: n("unfinished"), Right: n(right), Wrong: n(wrong),
	}
	switch finished, faceUp := totals.Games-totals.Unfinished, n(finishedFaceUp); {
	case totals.Games == 0:
		totals.Progress = protocol.NotBegun
	case finished == 0, lesson.ThenMemory && (faceUp == 0 || faceUp == finished):
		totals.Progress = protocol.Begun
	default:
		totals.Progress = protocol.Done
	}
	return totals
}

// Totals returns a pupil's in a lesson, with no rank. It needs the counts of their [Class.Players].
func (c *Class) Totals(player string, lesson protocol.Lesson, counts map[string]Counts) protocol.Pupil {
	p, _ := c.Pupil(player)
	var own []Counts
	for _, player := range c.Players(player) {
		other, _ := c.Pupil(player)
		own, p.Name = append(own, counts[player]), cmp.Or(p.Name, other.Name)
	}
	return totalsOf(p, lesson, own...)
}

// ahead orders pupils by wins. Turns per pair rank only those who are done, as one lucky pair would beat any whole game.
func ahead(a, b protocol.Pupil) int {
	order := cmp.Or(b.Wins-a.Wins, doneness(b)-doneness(a), min(b.Pairs, 1)-min(a.Pairs, 1))
	if a.Progress != protocol.Done {
		order = cmp.Or(order, b.Pairs-a.Pairs)
	}
	return cmp.Or(order, a.Turns*b.Pairs-b.Turns*a.Pairs)
}

func doneness(p protocol.Pupil) int {
	if p.Progress == protocol.Done {
		return 1
	}
	return 0
}

// Rank returns those who have played in a lesson, in order, given each player's counts.
func (c *Class) Rank(lesson protocol.Lesson, counts map[string]Counts) []protocol.Pupil {
	mains, own := c.mains(), map[string][]Counts{}
	for player, counts := range counts {
		id := cmp.Or(mains[player].ID, player)
		own[id] = append(own[id], counts)
	}
	pupils := []protocol.Pupil{}
	for id, counts := range own {
		if totals := totalsOf(Pupil{ID: id, Name: mains[id].Name}, lesson, counts...); !mains[id].Removed && totals.Games > 0 {
			pupils = append(pupils, totals)
		}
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

// leaders returns the first few of a ranking. It goes by their places, so those who tie are shown together or not at all.
func leaders(ranked []protocol.Pupil) []protocol.Pupil {
	return slices.DeleteFunc(slices.Clone(ranked), func(p protocol.Pupil) bool {
		if p.Rank == 1 && p.Pairs+p.Wins > 0 {
			return false
		}
		return p.Rank > min((len(ranked)+1)/2, mostLeaders) || p.Rank == ranked[len(ranked)-1].Rank
	})
}
