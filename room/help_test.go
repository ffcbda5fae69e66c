package room_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/internal/rig"
	"flipside/room"
)

// A family is a child and an adult at one table. The child keeps two cards in mind, and knows no more than those and
// what the view reminds them of. The adult plays as a bot does.
type family struct {
	t     *testing.T
	room  *room.Room
	world room.World
	adult bot.Level
}

var child, adult = room.Actor{Player: "child", Conn: 1}, room.Actor{Player: "adult", Conn: 2}

func newFamily(t *testing.T, rng *rand.Rand, level bot.Level) *family {
	f, games, pairs := &family{t: t, adult: level}, 0, deck.Find(deck.Default).Pairs[:10]
	f.world = room.World{Now: 1, Rand: rng, NextGame: func() (string, []deck.Pair) {
		games++
		return strconv.Itoa(games), pairs
	}}
	f.room = room.New("FAMILY", "", room.Settings{SeatCount: 2, Rows: 4, Cols: 5}, nil, f.world)
	f.do(room.Join{Actor: child})
	f.do(room.Join{Actor: adult})
	return f
}

func (f *family) do(c room.Command) {
	var err error
	if f.room, _, err = room.Apply(f.room, c, f.world); err != nil {
		f.t.Fatal(err)
	}
}

// play plays a game and asks for the next. It returns the child's score, which is a half for a draw, and their pairs.
func (f *family) play() (score float64, pairs int) {
	var viewer room.Viewer
	for f.room.Phase == room.Playing {
		sight, mover, level := f.room.Game.Sight(), adult, f.adult
		if f.room.Game.Turn == 0 {
			reminders := viewer.View(f.room).Reminders
			sight.Seen = slices.DeleteFunc(sight.Seen, func(s game.Sighting) bool {
				return s.Depth >= 2 && (reminders == nil || !slices.Contains(reminders.Cards, s.Card))
			})
			mover, level = child, bot.Hard
		}
		f.do(room.Flip{Actor: mover, Card: level.Choose(sight, f.world.Rand), Step: f.room.Step})
	}
	if slices.Contains(f.room.Winners, 0) {
		score = 1 / float64(len(f.room.Winners))
	}
	pairs, id := f.room.Game.Scores[0].Pairs, f.room.GameID
	f.do(room.Rematch{Actor: child, GameID: id})
	f.do(room.Rematch{Actor: adult, GameID: id})
	return score, pairs
}

// near allows for the rounding of a figure that is another sample's, and three standard errors of the difference.
func near(t *testing.T, what string, got, want float64, samples, theirs int) {
	t.Logf("%s: %.1f%%", what, 100*got)
	if tolerance := 0.005 + 3*math.Sqrt(want*(1-want)*(1/float64(samples)+1/float64(theirs))); math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.3f, want %.2f ± %.3f", what, got, want, tolerance)
	}
}

func TestEachLevelOfHelpGivesAChildItsShareOfGames(t *testing.T) {
	t.Parallel()
	games := rig.Scale(1500, 20_000)
	for against, scores := range map[bot.Level][]float64{bot.Medium: {0.06, 0.17, 0.50, 0.74, 0.76}, bot.Hard: {0.02, 0.06, 0.23, 0.48, 0.50}} {
		for level, want := range scores {
			rng, sum, blanks := rand.New(rand.NewPCG(4, uint64(level))), 0.0, 0.0
			for range games {
				f := newFamily(t, rng, against)
				f.do(room.Help{Actor: adult, Seat: 0, Level: level})
				score, pairs := f.play()
				sum += score
				if pairs == 0 {
					blanks++
				}
			}
			near(t, "the score at level "+strconv.Itoa(level)+" against "+string(against), sum/float64(games), want, games, 20_000)
			if level == 0 && against == bot.Hard {
				near(t, "the share of games with no pair", blanks/float64(games), 0.39, games, 20_000)
			}
		}
	}
}

func TestHelpThatAdaptsEvensOutASeries(t *testing.T) {
	t.Parallel()
	series := rig.Scale(400, 3000)
	for against, want := range map[bot.Level]float64{bot.Medium: 0.48, bot.Hard: 0.39} {
		rng, sum := rand.New(rand.NewPCG(5, 5)), 0.0
		for range series {
			f := newFamily(t, rng, against)
			f.do(room.Help{Actor: adult, Seat: 0, Level: 0})
			for number := 1; number <= 10; number++ {
				if score, _ := f.play(); number >= 3 {
					sum += score
				}
			}
		}
		near(t, "the score over games 3 to 10 against "+string(against), sum/float64(8*series), want, 8*series, 8*3000)
	}
}
