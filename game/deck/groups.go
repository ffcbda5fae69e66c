package deck

// Groups links the pairs that share a face, directly or through others. For each pair it gives the index of the first in
// its group. A game has at most one pair of a group, so that no card has two right partners.
func Groups(pairs []Pair) []int {
	groups := make([]int, len(pairs))
	first := func(i int) int {
		for groups[i] != i {
			groups[i] = groups[groups[i]]
			i = groups[i]
		}
		return i
	}
	holders := make(map[string]int, 2*len(pairs))
	for i, pair := range pairs {
		groups[i] = i
		for _, face := range pair {
			if other, shared := holders[face]; shared {
				a, b := first(i), first(other)
				groups[max(a, b)] = min(a, b)
			}
			holders[face] = i
		}
	}
	for i := range groups {
		groups[i] = first(i)
	}
	return groups
}

// Playable is the most of the pairs that one game can have.
func Playable(pairs []Pair) (n int) {
	for i, group := range Groups(pairs) {
		if group == i {
			n++
		}
	}
	return n
}
