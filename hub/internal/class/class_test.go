package class

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/internal/text"
)

// after returns a class as some commands leave it. None may be refused, or change the class that it was given.
func after(t *testing.T, c *Class, now int64, commands ...Command) *Class {
	t.Helper()
	for _, command := range commands {
		before := fmt.Sprint(*c)
		next, err := Apply(c, command, now)
		if err != nil || fmt.Sprint(*c) != before {
			t.Fatalf("%#v gives %v, and made %v of %v", command, err, *c, before)
		}
		c = next
	}
	return c
}

// withPupils returns a class that is playing. Each pupil's id is their name.
func withPupils(t *testing.T, ids ...string) *Class {
	c := &Class{Phase: protocol.ClassPlaying, Lesson: 1}
	for _, id := range ids {
		c = after(t, c, 0, Enrol{id, id})
	}
	return c
}

func names(c *Class) string {
	var all []string
	for _, p := range c.Roster(Whereabouts{}) {
		all = append(all, p.Name)
	}
	return strings.Join(all, ",")
}

func TestNoTwoPupilsHaveOneName(t *testing.T) {
	long := strings.Repeat("é", maxName)
	c := after(t, withPupils(t), 0, Enrol{"a", "Sam"}, Enrol{"b", "sam"}, Enrol{"c", "Sam"}, Enrol{"a", "Hugo"}, Enrol{"d", "Bo"}, Rename{"d", "Sam"}, Rename{"a", "SAM"})
	if got := names(c); got != "SAM,sam 2,Sam 3,Sam 4" {
		t.Errorf("got %s", got)
	}
	second, _ := after(t, c, 0, Enrol{"e", long}, Enrol{"f", long}).Pupil("f")
	if text.Length(second.Name) != maxName || !strings.HasSuffix(second.Name, "é 2") {
		t.Errorf("the second of a long name is %q", second.Name)
	}
}

func TestWhoIsKeptOut(t *testing.T) {
	c := after(t, withPupils(t, "ada", "bo"), 0, Remove{"bo"}, Change{Locked: new(true)})
	forgotten := after(t, c, 0, Forget{"ada"})
	full := &Class{Pupils: make([]Pupil, maxPupils)}
	for _, row := range []struct {
		class   *Class
		command Command
		want    error
	}{
		{c, Enrol{"ada", "Ada"}, nil}, {c, Enrol{"bo", "Bo"}, ErrRemoved}, {c, Enrol{"cy", "Cy"}, ErrLocked}, {full, Enrol{"cy", "Cy"}, ErrFull},
		{c, Rename{"bo", "Bo"}, ErrNoPupil}, {c, Remove{"cy"}, ErrNoPupil}, {c, Forget{"cy"}, nil}, {forgotten, Rename{"ada", "Ada"}, ErrNoPupil},
	} {
		if next, err := Apply(row.class, row.command, 0); !errors.Is(err, row.want) || next != row.class {
			t.Errorf("%#v gives %v, want %v and no change", row.command, err, row.want)
		}
	}
}

func TestALessonsTimeRunsOnlyWhileItIsPlaying(t *testing.T) {
	c := &Class{Phase: protocol.ClassWaiting, Lesson: 1}
	for _, step := range []struct {
		now     int64
		command Command
		want    string
	}{
		{0, Change{Limit: new(int64(600))}, "waiting 1 0 false"},
		{1000, Change{Phase: protocol.ClassPlaying}, "playing 1 600 true"},
		{1100, Change{Phase: protocol.ClassPlaying}, "playing 1 500 true"},
		{1200, Change{Phase: protocol.ClassPaused}, "paused 1 400 false"},
		{9000, Tick{}, "paused 1 400 false"},
		{9000, Change{Phase: protocol.ClassPlaying}, "playing 1 400 true"},
		{9399, Tick{}, "playing 1 1 true"},
		{9400, Tick{}, "over 1 0 false"},
		{9500, Change{Phase: protocol.ClassPlaying, Until: new(int64(9700))}, "playing 2 600 true"},
		{9600, Change{Phase: protocol.ClassPaused}, "paused 2 500 false"},
		{9700, Tick{}, "over 2 0 false"},
		{9800, Change{Phase: protocol.ClassWaiting, Limit: new(int64(0))}, "waiting 3 0 false"},
		{9900, Change{Phase: protocol.ClassPlaying}, "playing 3 0 true"},
	} {
		c = after(t, c, step.now, step.command)
		if got := fmt.Sprint(c.Phase, " ", c.Lesson, c.View("", step.now).Left, c.Open(step.now)); got != step.want {
			t.Fatalf("at %d: got %s, want %s", step.now, got, step.want)
		}
	}
}

func ranking(pupils []protocol.Pupil) (ranks string) {
	for _, p := range pupils {
		ranks += fmt.Sprint(p.Rank, p.Name, " ")
	}
	return strings.TrimSpace(ranks)
}

func TestTheRankingIgnoresBotsAndTheBoardNeverShowsItsFoot(t *testing.T) {
	c := withPupils(t, "ada", "bo", "cy", "di", "ed", "flo")
	tally := Tally{Pupils: map[string]Counts{
		"ada": {"games": 9, "bot-win": 9, "pairs": 50, "turns": 100}, "bo": {"games": 1, "win": 1, "pairs": 6, "turns": 18},
		"cy": {"games": 1, "pairs": 4, "turns": 8}, "di": {"games": 1, "turns": 1}, "ed": {"games": 2, "win": 2, "pairs": 9, "turns": 9},
	}}
	c = after(t, c, 0, Remove{"ed"})
	report := c.Report(Whereabouts{}, tally, nil)
	if got := ranking(report.Pupils); got != "1bo 2ada 2cy 4di" || report.Pupils[1].BotWins != 9 {
		t.Errorf("got %+v", report.Pupils)
	}
	if got := ranking(c.Board(Whereabouts{}, tally).Leaders); got != "1bo 2ada" {
		t.Errorf("the leaders are %s", got)
	}
	c = after(t, c, 0, Change{Phase: protocol.ClassOver}, Change{Phase: protocol.ClassWaiting, Tally: tally})
	tally.Add("di", "games", 1)
	tally.Add("di", "win", 1)
	if report = c.Report(Whereabouts{}, tally, nil); ranking(report.Latest) != "1di" || len(report.Pupils) != 4 || report.Latest[0].Turns != 0 {
		t.Errorf("the second lesson is %+v, and both are %+v", report.Latest, report.Pupils)
	}
}

func TestSlippedPairsLieAsInTheDeckAndNameWhoSlipped(t *testing.T) {
	pairs := []deck.Pair{{"dog", "Hund"}, {"cat", "Katze"}}
	tally := Tally{Slips: map[deck.Pair]int{{"Hund", "dog"}: 3, {"Katze", "cat"}: 6}, Pupils: map[string]Counts{
		"ada": {"games": 1, slipOn + keyOf(pairs[0]): 3}, "bo": {"games": 1, slipOn + keyOf(pairs[1]): 1}, "cy": {"games": 1, slipOn + keyOf(pairs[1]): 5},
	}}
	report := after(t, withPupils(t, "ada", "bo", "cy"), 0, Remove{"cy"}).Report(Whereabouts{}, tally, pairs)
	if got := fmt.Sprint(report.Slips, report.Grid); got != "[{[dog Hund] 3} {[cat Katze] 1}] map[ada:[3 0] bo:[0 1]]" {
		t.Errorf("got %s", got)
	}
}

func TestSuccessiveGamesGoRoundAWholeDeck(t *testing.T) {
	var pairs []deck.Pair
	for i := range 50 {
		pairs = append(pairs, deck.Pair{fmt.Sprint("q", i), fmt.Sprint("a", i)})
	}
	rng, log := rand.New(rand.NewPCG(1, 2)), ""
	for range 10 {
		log += nobody
		for _, pair := range LeastMet(pairs, 10, rng, ReadLog(log)) {
			log += " " + keyOf(pair)
		}
		log += "\n"
	}
	for _, pair := range pairs {
		if n := ReadLog(log).pairs[keyOf(pair)]; n != 2 {
			t.Errorf("in ten games of ten pairs, %v came %d times", pair, n)
		}
	}
	synonyms := []deck.Pair{{"big", "groß"}, {"large", "groß"}, {"small", "klein"}}
	if got := LeastMet(synonyms, 3, rng); len(got) != 2 || !slices.Contains(got, synonyms[2]) {
		t.Errorf("of pairs that share a face, got %v", got)
	}
}

func TestAChangeThatWasMeantForAnotherPhaseIsRefused(t *testing.T) {
	c := after(t, &Class{Phase: protocol.ClassWaiting, Lesson: 1}, 1000, Change{Phase: protocol.ClassPlaying, Limit: new(int64(600))})
	pause := Change{From: protocol.ClassPlaying, Phase: protocol.ClassPaused}
	if got := after(t, c, 1599, pause); got.Phase != protocol.ClassPaused || got.Lesson != 1 {
		t.Errorf("in time, it gives %+v", got)
	}
	if _, err := Apply(c, pause, 1600); !errors.Is(err, ErrChanged) {
		t.Errorf("once the time is up, it gives %v", err)
	}
}
