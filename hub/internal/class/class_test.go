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
	"flipside/room"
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
	c := after(t, &Class{Phase: protocol.ClassPlaying, Lesson: 1}, 0, Change{})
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

func TestEachLessonKeepsItsOwnDateAndCards(t *testing.T) {
	cards := func(deck string, seats int) *room.Settings { return &room.Settings{Deck: deck, SeatCount: seats} }
	c := &Class{Phase: protocol.ClassWaiting, Lesson: 1}
	for i, step := range []struct {
		change Change
		want   string
	}{
		{Change{Cards: cards("a", 2), Limit: new(int64(600))}, "waiting 600 0: 1a@0"},
		{Change{Cards: cards("b", 2), Phase: protocol.ClassPlaying}, "playing 600 0: 1b@1"},
		{Change{NextLesson: true}, "playing 600 0: 1b@1 2b@2"},
		{Change{Phase: protocol.ClassOver}, "over 600 0: 1b@1 2b@2"},
		{Change{Cards: cards("c", 2)}, "over 600 0: 1b@1 2b@2"},
		{Change{NextLesson: true, Cards: cards("d", 1), Until: new(int64(99))}, "playing 0 99: 1b@1 2b@2 3d@5"},
		{Change{Phase: protocol.ClassOver}, "over 0 99: 1b@1 2b@2 3d@5"},
		{Change{Phase: protocol.ClassPlaying}, "playing 0 99: 1b@1 2b@2 3d@5"},
		{Change{NextLesson: true, FromLesson: 3, Cards: cards("e", 2)}, "waiting 0 0: 1b@1 2b@2 3d@5 4e@8"},
	} {
		c = after(t, c, int64(i), step.change)
		got := fmt.Sprint(c.Phase, " ", c.Limit, c.Until, ":")
		for _, l := range c.Lessons {
			got += fmt.Sprint(" ", l.Lesson, l.Deck, "@", l.Began)
		}
		if got != step.want {
			t.Fatalf("step %d: got %s, want %s", i, got, step.want)
		}
	}
	if _, err := Apply(c, Change{NextLesson: true, FromLesson: 3}, 9); !errors.Is(err, ErrChanged) {
		t.Errorf("a second tap gives %v", err)
	}
	c = after(t, c, 9, slices.Repeat([]Command{Change{NextLesson: true}}, maxLessons-4)...)
	if _, err := Apply(c, Change{NextLesson: true}, 9); !errors.Is(err, ErrTooManyLessons) {
		t.Errorf("one lesson too many gives %v", err)
	}
}

func TestMergedPlayersAreOnePupilWhoeverIsRenamedForgottenOrRemoved(t *testing.T) {
	merged := after(t, withPupils(t, "a", "b", "c", "d"), 0, Merge{"b", "a"}, Merge{"a", "b"}, Merge{"a", "c"})
	counts := map[string]Counts{"a": {"games": 1}, "b": {"games": 2}, "c": {"games": 4}}
	for _, row := range []struct {
		command Command
		want    string
	}{{Tick{}, "c,d [c:7]"}, {Rename{"b", "d"}, "d 2,d [d 2:7]"}, {Forget{"c"}, "c,d [c:7]"}, {Remove{"b"}, "d []"}} {
		c, lines := after(t, merged, 0, row.command), []string{}
		for _, p := range c.Rank(c.Latest(), counts) {
			lines = append(lines, fmt.Sprint(p.Name, ":", p.Games))
		}
		if got := fmt.Sprint(names(c), " ", lines); got != row.want {
			t.Errorf("after %#v: got %s, want %s", row.command, got, row.want)
		}
	}
	if own := merged.Totals("a", merged.Latest(), counts); own.Games != 7 || own.Name != "c" {
		t.Errorf("the first player's own totals are %+v", own)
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
