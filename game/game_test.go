package game

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"flipside/game/deck"
)

// layOut makes a game for two from a string with a letter for each card.
func layOut(letters string) Game {
	var solution []Card
	for _, letter := range letters {
		solution = append(solution, Card{string(letter), int(letter - 'a')})
	}
	return New(solution, 2)
}

func flip(t *testing.T, g *Game, cards ...int) {
	t.Helper()
	for _, card := range cards {
		if _, err := g.Flip(card); err != nil {
			t.Fatalf("card %d: %v", card, err)
		}
	}
}

func TestEveryItemLiesOnTheGridExactlyTwice(t *testing.T) {
	drawn := map[string]bool{}
	for seed := range uint64(500) {
		cards := 4 + 2*int(seed%49)
		g := Deal(deck.Find(deck.Default).Pairs, cards, 2, rand.New(rand.NewPCG(seed, 0)))
		count := map[Card]int{}
		for _, card := range g.Solution {
			count[card]++
			drawn[card.Face] = drawn[card.Face] || cards == 4
		}
		for card, n := range count {
			if n != 2 || len(count) != cards/2 {
				t.Fatalf("seed %d: %v lies %d times among %d items, on %d cards", seed, card, n, len(count), cards)
			}
		}
	}
	small := 0
	for _, onSmallest := range drawn {
		if onSmallest {
			small++
		}
	}
	if small < 10 {
		t.Errorf("eleven 2×2 games drew only %d different items", small)
	}
}

func TestTheShuffleIsUniform(t *testing.T) {
	const layouts, each = 720, 200 // six different faces
	rng, count := rand.New(rand.NewPCG(1, 2)), map[string]float64{}
	for range layouts * each {
		layout := ""
		for _, card := range Deal([]deck.Pair{{"a", "A"}, {"b", "B"}, {"c", "C"}}, 6, 1, rng).Solution {
			layout += card.Face
		}
		count[layout]++
	}
	chiSquare := 0.0
	for _, n := range count {
		chiSquare += (n - each) * (n - each) / each
	}
	if limit := layouts + 4*math.Sqrt(2*layouts); len(count) != layouts || chiSquare > limit {
		t.Errorf("%d layouts with χ² %.0f, want %d with at most %.0f", len(count), chiSquare, layouts, limit)
	}
}

func TestAGameEndsAsItStandsAfterTheMostTurns(t *testing.T) {
	g := layOut("aabbcc")
	flip(t, &g, 0, 1)
	for turns := 1; !g.Over(); turns++ {
		if flip(t, &g, 2, 4); turns >= maxTurns {
			t.Fatal("the game goes on")
		}
	}
	if turns := g.Scores[0].Turns + g.Scores[1].Turns; turns != 5000 || !slices.Equal(g.Leaders(), []int{0}) {
		t.Errorf("ended after %d turns with leaders %v, want 5000 and [0]", turns, g.Leaders())
	}
}

func TestParIsThePublishedFigure(t *testing.T) {
	for pairs, want := range map[int]float64{2: 2.6667, 3: 4.3333, 6: 9.1625, 8: 12.3930, 10: 15.6217, 18: 28.5332, 50: 80.1732} {
		if got := Par(pairs); math.Abs(got-want) > 0.00005 {
			t.Errorf("Par(%d) = %.5f, want %.4f", pairs, got, want)
		}
	}
}

func TestVerdictsOfAGameWorkedOutByHand(t *testing.T) {
	g := layOut("abcdeabcde") // the partner of card n is n+5
	flip(t, &g, 0, 1)         // 0: nothing had been shown
	flip(t, &g, 5, 2)         // 1: a's partner had, in turn 0
	flip(t, &g, 3, 4)         // 2: both a's had, the later in turn 1
	flip(t, &g, 0, 5)         // 3: takes them
	flip(t, &g, 1, 6)         // 4: the first card had been shown, the second not
	flip(t, &g, 7)            // 5: the clock runs out on a c
	g.Timeout()
	flip(t, &g, 8, 3) // 6: the second d had been shown
	flip(t, &g, 9, 2) // 7: e's partner had, in turn 2
	flip(t, &g, 2)
	g.Withdraw(0) // 8: during the other's turn, which is never finished

	var got []string
	for _, turn := range Review(g.Solution, g.Moves) {
		line := fmt.Sprint(turn.Seat, turn.Cards, " ", turn.Verdict)
		if turn.SeenAt != nil {
			line += fmt.Sprint(" ", turn.Known, *turn.SeenAt)
		}
		got = append(got, line)
	}
	want := []string{
		"0 [0 1] explored", "1 [5 2] slip [5 0] 0", "0 [3 4] slip [0 5] 1", "1 [0 5] recalled", "1 [1 6] lucky",
		"1 [7] unfinished", "0 [8 3] recalled", "0 [9 2] slip [9 4] 2", "0 [] resigned",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestSightIsTheSameWhereverTheUnseenCardsLie(t *testing.T) {
	one, other := layOut("abcabc"), layOut("abbcca")
	flip(t, &one, 0, 1, 0)
	flip(t, &other, 0, 1, 0)
	want := Sight{Seats: 2, Hidden: []int{1, 2, 3, 4, 5}, Seen: []Sighting{{Card: 1, Pair: "b"}}, First: &Sighting{Card: 0, Pair: "a"}}
	if !reflect.DeepEqual(one.Sight(), want) || !reflect.DeepEqual(other.Sight(), want) {
		t.Errorf("got %+v and %+v, want %+v", one.Sight(), other.Sight(), want)
	}
}

func TestWhateverTheDeckNoCardHasTwoRightPartners(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 2000 {
		pairs, faces := make([]deck.Pair, 1+rng.IntN(30)), 2+rng.IntN(90)
		for i := range pairs {
			pairs[i] = deck.Pair{fmt.Sprint(rng.IntN(faces)), fmt.Sprint(rng.IntN(faces))}
		}
		cards := 2 * (1 + rng.IntN(deck.Playable(pairs)))
		dealt := Deal(pairs, cards, 2, rng).Solution
		for i, a := range dealt {
			for j, b := range dealt {
				right := slices.Contains(pairs, deck.Pair{a.Face, b.Face}) || slices.Contains(pairs, deck.Pair{b.Face, a.Face})
				if len(dealt) != cards || i != j && (right != (a.Pair == b.Pair) || a.Face == b.Face && !right) {
					t.Fatalf("%v was dealt as %v", pairs, dealt)
				}
			}
		}
	}
}

func TestEachOfThePairsThatShareAFaceComesUp(t *testing.T) {
	pairs, seen := []deck.Pair{{"3×4", "12"}, {"5×5", "25"}, {"2×6", "12"}, {"2×6", "twelve"}}, map[string]bool{}
	for seed := range uint64(50) {
		for _, card := range Deal(pairs, 2*deck.Playable(pairs), 1, rand.New(rand.NewPCG(seed, 0))).Solution {
			seen[card.Face] = true
		}
	}
	if deck.Playable(pairs) != 2 || len(seen) != 6 {
		t.Errorf("%d are playable, and these came up: %v", deck.Playable(pairs), seen)
	}
}
