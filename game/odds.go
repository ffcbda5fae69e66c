package game

// Odds follows a finished game between two seats. It gives seat 0's chances before each turn of the history, and after
// the last: its chance to win plus half its chance to draw, if both played on with a perfect memory, as for [Par].
func Odds(solution []Card, starter int, history []Turn, winners []int) []float64 {
	hauls := newHauls(len(solution) / 2)
	shown := make([]bool, len(solution))
	copies := map[int]int{} // of each unmatched pair, how many cards have been shown
	mover, left, won := starter, len(solution)/2, [2]int{}

	odds := make([]float64, 0, len(history)+1)
	for _, turn := range history {
		known := [3]int{} // the unmatched pairs, by how many of their cards have been shown
		for _, n := range copies {
			known[n]++
		}
		win, draw := hauls.chances(left-known[2], known[1], won[mover]+known[2]-won[1-mover])
		chance := min(win+draw/2, 1)
		if mover == 1 {
			chance = 1 - chance
		}
		odds = append(odds, chance)

		for _, card := range turn.Cards {
			if !shown[card] {
				shown[card] = true
				copies[solution[card].Pair]++
			}
		}
		if turn.Verdict == Recalled || turn.Verdict == Lucky {
			delete(copies, solution[turn.Cards[0]].Pair)
			won[mover]++
			left--
		} else {
			mover = 1 - mover
		}
	}
	if len(winners) == 1 {
		return append(odds, float64(1-winners[0]))
	}
	return append(odds, 0.5)
}

// hauls[n][k][x] is the chance that the seat to move ends up with x of the n pairs that are left, if k cards are known
// and no two of those match.
type hauls [][][]float64

func newHauls(pairs int) hauls {
	h := hauls{{{1}}}
	for n := 1; n <= pairs; n++ {
		h = append(h, make([][]float64, n+1))
		for k := n; k >= 0; k-- {
			h[n][k] = h.next(n, k)
		}
	}
	return h
}

// next works out one position from those that a turn leads to. The mover's first card is an unseen one.
func (h hauls) next(n, k int) []float64 {
	haul := make([]float64, n+1)
	unseen, known := float64(2*n-k), float64(k)
	if k > 0 { // its partner is known
		for x, p := range h[n-1][k-1] {
			haul[x+1] += known / unseen * p
		}
	}
	if k == n {
		return haul
	}
	each := (unseen - known) / unseen / (unseen - 1) // it is new, and the second is one given unseen card
	for x, p := range h[n-1][k] {
		haul[x+1] += each * p           // its partner
		haul[n-1-x] += each * known * p // a known card's partner, which gives the other seat that pair and the move
	}
	if k+2 <= n { // new too
		for x, p := range h[n][k+2] {
			haul[n-x] += each * (unseen - known - 2) * p
		}
	}
	return haul
}

// chances are those of the seat to move, which leads by so many pairs.
func (h hauls) chances(n, k, lead int) (win, draw float64) {
	for x, p := range h[n][k] {
		switch final := lead + x - (n - x); {
		case final > 0:
			win += p
		case final == 0:
			draw += p
		}
	}
	return win, draw
}
