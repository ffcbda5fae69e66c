package game

// Par is the mean number of turns that a player with perfect memory needs to find this many pairs alone.
func Par(pairs int) float64 {
	// fewer[k] and turns[k] are the turns still to come with n−1 and n pairs left, k unmatched cards being known.
	fewer := make([]float64, pairs+3)
	for n := 1; n <= pairs; n++ {
		turns := make([]float64, pairs+3)
		for k := n; k >= 0; k-- {
			unseen, known := float64(2*n-k), float64(k)
			if k > 0 { // the first card's partner is known
				turns[k] = known / unseen * (1 + fewer[k-1])
			}
			if k < n { // it is new; the second card is its partner, a known card's partner, or new too
				second := (1 + fewer[k]) + known*(2+fewer[k]) + (unseen-known-2)*(1+turns[k+2])
				turns[k] += (unseen - known) / unseen * second / (unseen - 1)
			}
		}
		fewer = turns
	}
	return fewer[0]
}
