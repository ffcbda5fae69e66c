package exhibition

import (
	"math/rand/v2"
	"slices"
	"testing"

	"flipside/game/deck"
	"flipside/room"
)

func TestAnExhibitionIsAWholeGameAtABotsPace(t *testing.T) {
	decks := map[string]bool{}
	for seed := range uint64(60) {
		states := Play(1000, rand.New(rand.NewPCG(seed, 0))).States
		first, last := states[0].Room, states[len(states)-1].Room
		decks[first.Deck] = true
		if first.Phase != room.Playing || last.Ending != room.EndedByPairs || slices.Contains(last.Grid, room.Hidden) || last.Players[0].Bot == last.Players[1].Bot {
			t.Fatalf("it runs from %+v to %+v", first, last)
		}
		for i, s := range states[1:] {
			if wait := s.Now - states[i].Now; s.Room.Step != i+1 || wait < 700 || wait > 3000 {
				t.Fatalf("state %d has step %d, after %d ms", i+1, s.Room.Step, wait)
			}
		}
	}
	if len(decks) != len(deck.BuiltIn()) {
		t.Errorf("the decks were %v", decks)
	}
}
