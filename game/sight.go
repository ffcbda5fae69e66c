package game

import "slices"

// A Glimpse is a card that was shown and hidden again.
type Glimpse struct {
	Card int8
	// Depth is the most unmatched cards that have lain on top of it in anyone's memory since. A player who keeps only
	// the last n missed cards has forgotten it once Depth reaches n, and a later match doesn't bring it back.
	Depth int8
}

func (g *Game) glimpse(cards ...int) {
	g.Glimpses = slices.DeleteFunc(g.Glimpses, func(s Glimpse) bool { return slices.Contains(cards, int(s.Card)) })
	for _, card := range cards {
		g.Glimpses = append(g.Glimpses, Glimpse{Card: int8(card)})
	}
	for i := range g.Glimpses {
		g.Glimpses[i].Depth = max(g.Glimpses[i].Depth, int8(len(g.Glimpses)-1-i))
	}
}

// A Sight is all that a spectator who knows the deck can know of a game. It has no place for an unseen card's face,
// and no way back to the game.
type Sight struct {
	// Seats is how many the game was dealt for.
	Seats int
	Rules Rules
	// Hidden lists the cards that can be flipped.
	Hidden []int
	// Seen lists those of them that have been shown: all of them, if the cards lie face up.
	Seen []Sighting
	// First is this turn's face-up card, or nil.
	First *Sighting
}

// A Sighting is a card whose face has been shown.
type Sighting struct {
	Card int
	// Pair names the card's pair by the lesser of its two faces, which the deck tells anyone who has seen one.
	Pair string
	// Depth is as in Glimpse.
	Depth int
}

// Sight returns what has been shown so far.
func (g *Game) Sight() Sight {
	sighting := func(card, depth int) Sighting {
		return Sighting{card, min(g.Solution[card].Face, g.Solution[g.partner(card)].Face), depth}
	}
	s := Sight{Seats: len(g.Scores), Rules: g.Rules}
	for card := range g.Solution {
		if g.Showing(card) {
			continue
		}
		s.Hidden = append(s.Hidden, card)
		if g.Rules.Open {
			s.Seen = append(s.Seen, sighting(card, 0))
		}
	}
	for _, seen := range g.Glimpses {
		if int(seen.Card) != g.First && !g.Rules.Open {
			s.Seen = append(s.Seen, sighting(int(seen.Card), int(seen.Depth)))
		}
	}
	if g.First != None {
		s.First = new(sighting(g.First, 0))
	}
	return s
}
