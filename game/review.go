package game

// A Verdict judges a turn on what had been shown before it, to anyone.
type Verdict string

// The verdicts.
const (
	Recalled   Verdict = "recalled"   // a match whose second card had been shown
	Lucky      Verdict = "lucky"      // a match whose second card had not
	Slip       Verdict = "slip"       // a miss although the first card's partner, or a whole pair, had been shown
	Explored   Verdict = "explored"   // any other miss
	Unfinished Verdict = "unfinished" // the clock ran out
	Resigned   Verdict = "resigned"   // not a turn: the seat left the game here
)

// A Turn is one entry of a review.
type Turn struct {
	Seat int `json:"seat"`
	// Cards are the cards flipped: two, or fewer if the turn was cut short.
	Cards   []int   `json:"cards"`
	Verdict Verdict `json:"verdict"`
	// Known is the pair that a slip could have taken.
	Known []int `json:"known,omitempty"`
	// SeenAt is the index of the turn that had last shown Known's second card.
	SeenAt *int `json:"seenAt,omitempty"`
}

// Review judges a whole history. It expects the moves of a game that was played on this solution grid.
func Review(solution []Card, moves []Move) []Turn {
	g := New(solution, 0)
	shownAt := map[int]int{} // unmatched cards, and the turn that last showed each
	turns := []Turn{}
	first, firstSeat := None, None
	for _, m := range moves {
		turn := Turn{Seat: int(m.Seat), Cards: []int{}}
		if first != None && firstSeat == turn.Seat {
			turn.Cards, first = append(turn.Cards, first), None
		}
		switch {
		case m.Card == TimedOut:
			turn.Verdict = Unfinished
		case m.Card == Withdrew:
			turn.Verdict = Resigned
		case len(turn.Cards) == 0:
			first, firstSeat = int(m.Card), turn.Seat
			continue
		default:
			turn.Cards = append(turn.Cards, int(m.Card))
			g.judge(&turn, shownAt)
		}
		for _, card := range turn.Cards {
			shownAt[card] = len(turns)
			if turn.Verdict == Recalled || turn.Verdict == Lucky {
				delete(shownAt, card)
			}
		}
		turns = append(turns, turn)
	}
	return turns
}

func (g *Game) judge(turn *Turn, shownAt map[int]int) {
	first, second := turn.Cards[0], turn.Cards[1]
	partner := g.partner(first)
	at, shown := shownAt[partner]
	switch {
	case second == partner && shown:
		turn.Verdict = Recalled
	case second == partner:
		turn.Verdict = Lucky
	case shown:
		turn.Verdict, turn.Known, turn.SeenAt = Slip, []int{first, partner}, &at
	default:
		turn.Verdict = Explored
		for card := range g.Solution {
			earlier, shown := shownAt[card]
			if !shown {
				continue
			}
			if later, both := shownAt[g.partner(card)]; both && earlier <= later {
				turn.Verdict, turn.Known, turn.SeenAt = Slip, []int{card, g.partner(card)}, &later
				return
			}
		}
	}
}
