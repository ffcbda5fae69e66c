package bot

import "sync"

// maxPairs fill the largest grid.
const maxPairs = 50

// A position is n pairs left, with k unmatched cards known and no pair among those.
type position struct {
	// lead is the mover's expected lead in the pairs still to be won, both sides playing their best.
	lead float64
	// holdBack is whether, after a new first card, a known second card beats an unseen one.
	holdBack bool
}

// positions solves the two-player game, by n and k. It is the game of Zwick and Paterson (The memory game,
// Theoretical Computer Science 110, 1993) without their pass, so that every game ends.
var positions = sync.OnceValue(func() *[maxPairs + 1][maxPairs + 3]position {
	var table [maxPairs + 1][maxPairs + 3]position
	for n := 1; n <= maxPairs; n++ {
		for k := n; k >= 0; k-- {
			p := &table[n][k]
			unseen, known := float64(2*n-k), float64(k)
			if k > 0 {
				p.lead = known / unseen * (1 + table[n-1][k-1].lead)
			}
			if k == n {
				continue
			}
			// An unseen second card wins this pair, hands the opponent another, or shows them one more card.
			won := 1 + table[n-1][k].lead
			best := (won - known*won - (unseen-known-2)*table[n][k+2].lead) / (unseen - 1)
			if held := -table[n][k+1].lead; k > 0 && held > best+1e-12 {
				best, p.holdBack = held, true
			}
			p.lead += (unseen - known) / unseen * best
		}
	}
	return &table
})

func holdsBack(pairs, known int) bool {
	return pairs <= maxPairs && known < pairs && positions()[pairs][known].holdBack
}
