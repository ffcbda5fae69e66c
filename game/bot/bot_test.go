package bot

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"flipside/game"
	"flipside/game/deck"
)

func play(rng *rand.Rand, starter int, levels ...Level) game.Game {
	g := game.Deal(deck.Find(deck.Default).Pairs, 20, len(levels), rng)
	for g.Turn = starter; !g.Over(); {
		if _, err := g.Flip(levels[g.Turn].Choose(g.Sight(), rng)); err != nil {
			panic(err)
		}
	}
	return g
}

// The figures are rounded results of other samples, so each tolerance is that rounding plus three standard errors of
// the difference.

func TestMeanTurnsAlone(t *testing.T) {
	t.Parallel()
	const games = 3000
	for level, want := range map[Level]float64{Easy: 35.4, Medium: 17.9, Hard: 15.6, Perfect: 15.6} {
		rng, sum, squares := rand.New(rand.NewPCG(1, 1)), 0.0, 0.0
		for range games {
			turns := float64(play(rng, 0, level).Scores[0].Turns)
			sum, squares = sum+turns, squares+turns*turns
		}
		mean := sum / games
		if tolerance := 0.05 + 3*math.Sqrt((squares/games-mean*mean)*(1.0/games+1.0/5000)); math.Abs(mean-want) > tolerance {
			t.Errorf("%s takes %.2f turns, want %.1f ± %.2f", level, mean, want, tolerance)
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	const games = 6000
	for levels, want := range map[[2]Level][3]float64{
		{Medium, Easy}: {0.92, 0.05, 0.03}, {Hard, Medium}: {0.72, 0.10, 0.19}, {Perfect, Hard}: {0.55, 0.09, 0.36},
	} {
		rng, got := rand.New(rand.NewPCG(2, 2)), [3]float64{}
		for i := range games {
			g := play(rng, i%2, levels[:]...)
			got[1-min(max(g.Scores[0].Pairs-5, -1), 1)] += 1.0 / games
		}
		for i, p := range want {
			if math.Abs(got[i]-p) > 0.005+3*math.Sqrt(p*(1-p)*(1.0/games+1.0/20000)) {
				t.Errorf("%v: wins, draws and losses are %.3f, want %.2f", levels, got, want)
			}
		}
	}
}

func TestHardAndPerfectNeverSlip(t *testing.T) {
	rng, slips := rand.New(rand.NewPCG(3, 3)), map[Level]int{}
	for i := range 900 {
		levels := [][]Level{{Hard, Easy}, {Perfect, Easy}, {Perfect, Hard, Easy}}[i%3]
		g := play(rng, i%2, levels...)
		for _, turn := range game.Review(g.Solution, g.Moves) {
			if turn.Verdict == game.Slip {
				slips[levels[turn.Seat]]++
			}
		}
	}
	if slips[Hard] != 0 || slips[Perfect] != 0 || slips[Easy] == 0 {
		t.Errorf("slips: %v, want only easy's", slips)
	}
}

func TestTheStartersLeadUnderPerfectPlay(t *testing.T) {
	for pairs, want := range map[int]float64{2: -0.6667, 3: -0.2, 6: 0.1864, 10: -0.0328} {
		if got := positions()[pairs][0].lead; math.Abs(got-want) > 0.00005 {
			t.Errorf("with %d pairs the lead is %.5f, want %.4f", pairs, got, want)
		}
	}
}

func TestPerfectFlipsAKnownSecondCardOnlyWhereThatPays(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for seats := 1; seats <= 3; seats++ {
		for known := range 10 {
			sight := game.Sight{Seats: seats, First: &game.Sighting{Card: 19, Pair: "new"}}
			for card := range 19 {
				if sight.Hidden = append(sight.Hidden, card); card < known {
					sight.Seen = append(sight.Seen, game.Sighting{Card: card, Pair: string(rune('a' + card))})
				}
			}
			want := seats == 2 && slices.Contains([]int{2, 4, 6, 8}, known)
			if got := Perfect.Choose(sight, rng) < known; got != want {
				t.Errorf("%d seats, %d known: a known second card is %v, want %v", seats, known, got, want)
			}
		}
	}
}

func BenchmarkMoveOn10x10(b *testing.B) {
	rng := rand.New(rand.NewPCG(5, 5))
	var g game.Game
	for b.Loop() {
		if g.Solution == nil || g.Over() {
			g = game.Deal(deck.Find(deck.Default).Pairs, 100, 2, rng)
		}
		if _, err := g.Flip(Perfect.Choose(g.Sight(), rng)); err != nil {
			b.Fatal(err)
		}
	}
}

// The odds are true if, of the positions that they put at 30%, hard bots win 30%.
func TestTheOddsAreWhatHardBotsGoOnToScore(t *testing.T) {
	t.Parallel()
	const games = 20_000
	var bands [10]struct{ positions, promised, scored float64 }
	rng, wins, draws := rand.New(rand.NewPCG(4, 4)), 0.0, 0.0
	for range games {
		g := play(rng, 0, Hard, Hard)
		odds := game.Odds(g.Solution, 0, game.Review(g.Solution, g.Moves), g.Leaders())
		result, position := odds[len(odds)-1], odds[rng.IntN(len(odds)-1)] // one a game, so that they are independent
		band := &bands[min(int(10*position), 9)]
		band.positions, band.promised, band.scored = band.positions+1, band.promised+position, band.scored+result
		wins, draws = wins+math.Floor(result)/games, draws+2*math.Mod(result, 1)/games
	}
	if math.Abs(wins-0.4683) > 3*math.Sqrt(0.25/games) || math.Abs(draws-0.1035) > 3*math.Sqrt(0.093/games) {
		t.Errorf("the starter wins %.4f and draws %.4f", wins, draws)
	}
	for i, b := range bands {
		p := b.promised / b.positions
		if got := b.scored / b.positions; b.positions < 200 || math.Abs(got-p) > 3*math.Sqrt(p*(1-p)/b.positions) {
			t.Errorf("band %d: %.0f positions were put at %.3f, and scored %.3f", i, b.positions, p, got)
		}
	}
}

func TestFaceUpEachLevelMissesAsOftenAsItGuesses(t *testing.T) {
	const turns = 4000
	for level, want := range map[Level]float64{Easy: 0.5, Medium: 0.2, Hard: 0, Perfect: 0} {
		rng, misses := rand.New(rand.NewPCG(4, 4)), 0.0
		for range turns {
			g := game.Deal(deck.Find(deck.Default).Pairs, 20, 2, rng)
			g.Rules.Open = true
			_, _ = g.Flip(level.Choose(g.Sight(), rng))
			if outcome, _ := g.Flip(level.Choose(g.Sight(), rng)); outcome != game.Matched {
				misses++
			}
		}
		if want *= 18.0 / 19; math.Abs(misses/turns-want) > 3*math.Sqrt(want*(1-want)/turns) {
			t.Errorf("%s misses %.3f of its first turns, want %.3f", level, misses/turns, want)
		}
	}
}
