package hub

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestHomeworkTellsDoneFromBegunFromNotBegun(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c := a.Classroom(`{"seats":1}`)
		sit := func(name string) rig.Table { return rig.Seated(c.Sit(b.Site, b.Player(name))) }
		sit("Only looked")
		sit("One card").Play(1)
		left := sit("Left")
		left.Play(16)
		left[0].Close()
		sit("Done").Finish()
		want := `"roster":[{"progress":"notBegun"},{"progress":"begun"},{"progress":"begun"},{"progress":"done"}]`
		c.Reports(`{"pupils":[{"name":"Done"}],` + want + `}`)
		c.Change(`{"phase":"over"}`)
		c.Reports(`{"pupils":[{"name":"Done"},{"name":"Left"},{"name":"One card"}],` + want + `}`)
		c.Ask("PATCH", "", `{"nextLesson":true}`)
		for _, query := range []string{"", "?lesson=1"} {
			var lines []string
			for _, row := range rig.Must(csv.NewReader(strings.NewReader(c.Ask("GET", "/results.csv"+query, "").Body)).ReadAll())[1:] {
				lines = append(lines, fmt.Sprint(row[:2], row[11]))
			}
			holds(t, lines, `["[1 Done]done","[2 Left]begun","[3 One card]begun","[ Only looked]not begun"]`)
		}
	})
}

func TestAPollIsAnsweredOnlyWhenSomethingHasChanged(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, ada := a.Classroom(`{}`), b.Player("Ada")
		other := c
		other.Site = b.Site
		var table rig.Table
		versions := map[string]string{}
		for i, change := range []func(){
			func() {},
			func() { table = rig.Seated(c.Sit(b.Site, ada), c.Sit(a.Site, a.Player("Bo"))) },
			func() { table.Play(1) },
			func() { table.Finish(); c.Reports(`{"pupils":[{},{}]}`) },
			func() { c.Ask("PATCH", "/pupils/"+ada.ID, `{"name":"Ada K"}`) },
			func() {
				rig.Ask[any](a.Site, "PATCH /api/v1/players/"+c.Teacher.ID, c.Teacher.Token, `{"name":"Dr Okafor"}`)
			},
		} {
			change()
			for _, view := range []string{"/report", "/board"} {
				answer := c.Ask("GET", view+"?seen="+versions[view], "")
				if answer.Status != 200 {
					t.Fatalf("after change %d, %s gives %d", i, view, answer.Status)
				}
				versions[view] = rig.Decode[protocol.ClassBoard](answer.Body).Version
				holds(t, other.Ask("GET", view+"?seen="+versions[view], "").Status, "204")
			}
		}
		holds(t, c.Ask("GET", "/report?lesson=1&seen="+versions["/report"], "").Status, "200")
		fails(t, b.Call("GET /api/v1/classes/"+c.ID+"/report?seen="+versions["/report"], ada.Token, ""), 403, "only the teacher")
	})
}

func TestAChangeReachesARematchAndStartPairsLastLessonsPartners(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, ada, bo := a.Classroom(`{}`), a.Player("Ada"), b.Player("Bo")
		rig.Ask[any](a.Site, "POST /api/v1/classes/"+c.ID+"/pupils", a.Player("Cy").Token, `{}`) // or the two would have no choice
		table := rig.Seated(c.Sit(a.Site, ada), c.Sit(b.Site, bo))
		c.Change(`{"rows":2,"cols":3,"turnSeconds":60,"open":true}`)
		holds(t, table.Finish(), `{"rows":4,"cols":5}`)
		table.Rematch()
		holds(t, table.Finish(), `{"rows":2,"cols":3,"turnSeconds":60,"open":true}`)

		c.Change(`{"phase":"over"}`)
		c.Change(`{"phase":"playing"}`)
		search := `{"class":"` + c.ID + `","opponent":"new"}`
		rig.Seated(a.Join(a.Match(ada, search), ada), b.Join(b.Match(bo, search), bo))
	})
}

func TestAMergedPupilPlaysOnEitherDeviceAndNeverAgainstThemself(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, first, second, bo := a.Classroom(`{}`), a.Player("Sam"), b.Player("Sam"), b.Player("Bo")
		table := rig.Seated(c.Sit(a.Site, first), c.Sit(b.Site, bo))
		table.Finish()
		table[0].Close()
		waiting := c.Sit(b.Site, second)
		merge := "POST /api/v1/classes/" + c.ID + "/pupils/" + second.ID + "/merge"
		fails(t, a.Call(merge, second.Token, `{"into":"`+first.ID+`"}`), 403, "only the teacher")
		holds(t, a.Call(merge, c.Teacher.Token, `{"into":"`+first.ID+`"}`).Body, `{"id":"`+first.ID+`","name":"Sam"}`)
		waiting.Until(func(v room.View) bool { return v.Players[0].Name == "Sam" })
		again := c.Sit(a.Site, first)
		if again.Room.Code == waiting.Room.Code {
			t.Fatal("Sam was paired with Sam")
		}
		again.Send(`{"type":"leave"}`)
		again.Expect("state")
		rig.Seated(waiting, c.Sit(a.Site, a.Player("Cy"))).Finish()
		rig.Eventually(t, "Sam has both games", func() bool {
			return rig.Lacks(b.Call("GET /api/v1/classes/"+c.ID+"/pupils/"+second.ID, second.Token, "").Body, `{"name":"Sam","games":2}`) == ""
		})
		c.Reports(`{"roster":[{"name":"Sam"},{"name":"Bo"},{"name":"Cy"}],"pupils":[{},{},{}]}`)
	})
}

func TestAMergedPupilGoesOnWithHomeworkOnTheOtherDevice(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, first, second := a.Classroom(`{"seats":1,"open":true,"thenMemory":true}`), a.Player("Sam"), b.Player("Sam")
		play := func(player protocol.Identity) room.View { return rig.Seated(c.Sit(b.Site, player)).Finish() }
		play(second) // last week's says nothing of this week's
		c.Ask("PATCH", "", `{"nextLesson":true}`)
		faceUp := play(first)
		c.Ask("POST", "/pupils/"+second.ID+"/merge", `{"into":"`+first.ID+`"}`)
		if fromMemory := play(second); !faceUp.Open || fromMemory.Open {
			t.Errorf("the first game is face up: %v, and the second: %v", faceUp.Open, fromMemory.Open)
		}
		c.Reports(`{"roster":[{"progress":"done"}]}`)
	})
}

func TestAClassOfFormat1KeepsItsLessonsApartAsFarAsTheyWereStored(t *testing.T) {
	t.Parallel()
	data, then := t.TempDir(), rig.Decode[folderAnswers](string(rig.Must(os.ReadFile("testdata/term1.json"))))
	rig.Must(Restore(data, "testdata/term1.tar.gz"))
	n := startWith(t, Config{Data: data})
	paths := slices.Sorted(maps.Keys(then.Answers))
	c := rig.Classroom{Class: rig.Decode[protocol.Class](then.Answers[paths[1]]), Site: n.Site, Teacher: protocol.Identity{Token: then.Token}}
	before := c.Reports(`{"lessons":[{"lesson":2,"earlier":true},{"lesson":3,"deck":"food"}]}`)
	games := func(lesson string) string {
		got := map[string]int{}
		for _, p := range rig.Decode[protocol.ClassReport](c.Ask("GET", "/report"+lesson, "").Body).Pupils {
			got[p.Name] = p.Games
		}
		return fmt.Sprint(got)
	}
	holds(t, c.Ask("PATCH", "", `{"nextLesson":true,"seats":1}`).Body, `{"lesson":4}`)
	rig.Seated(c.Sit(n.Site, n.Player("Di"))).Finish()
	after := c.Reports(`{"latest":[{"name":"Di"}]}`)
	holds(t, []string{games("?lesson=2"), games("?lesson=3"), games("?lesson=4"), games("")},
		`["map[Ada:2 Bo:1 Cy:1]","map[Ada:1 Bo:1]","map[Di:1]","map[Ada:3 Bo:2 Cy:1 Di:1]"]`)
	if len(before.Slips) == 0 || !slices.Equal(before.Slips, after.Slips) {
		t.Errorf("the slips were %v, and are %v", before.Slips, after.Slips)
	}
}

// openedByLibreOffice returns each sheet of a workbook as a German desktop shows it, by its name.
func openedByLibreOffice(t *testing.T, workbook string) map[string][][]string {
	office, dir := rig.Need(t, "soffice"), t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(dir, "book.xlsx"), []byte(workbook), 0o600))
	const everySheetAsShown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
	convert := exec.CommandContext(t.Context(), office, "-env:UserInstallation=file://"+filepath.ToSlash(dir), "--headless", "--convert-to", everySheetAsShown, "book.xlsx")
	convert.Dir, convert.Env = dir, append(os.Environ(), "LANG=de_DE.UTF-8", "LC_ALL=de_DE.UTF-8")
	if out, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	sheets := map[string][][]string{}
	for _, file := range rig.Must(filepath.Glob(filepath.Join(dir, "book-*.csv"))) {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(file), "book-"), ".csv")
		sheets[name] = rig.Must(csv.NewReader(strings.NewReader(string(rig.Must(os.ReadFile(file))))).ReadAll())
	}
	return sheets
}

func TestLibreOfficeOpensTheWorkbookInGermanWithEveryColumnInPlaceAndNoFormula(t *testing.T) {
	t.Parallel()
	n := start(t, "")
	deck := n.Deck(n.Player("Maker"), "%s", rig.Words(0, 10))
	c := n.Classroom(fmt.Sprintf(`{"seats":1,"open":true,"deck":%q}`, deck))
	names := []string{`+1`, `1,5`, `=1+1`, `@SUM(1);"x"`, `Zoë`}
	for _, name := range names[:4] {
		pupil := rig.Learner{Dice: rand.New(rand.NewPCG(1, 2)), Knows: 0.3}
		pupil.Sit(c.Sit(n.Site, n.Player(name)))
		pupil.Play(1000)
	}
	rig.Ask[any](n.Site, "POST /api/v1/classes/"+c.ID+"/pupils", n.Player(names[4]).Token, `{}`)
	c.Reports(`{"pupils":[{},{},{},{}]}`)
	c.Ask("PATCH", "", `{"nextLesson":true,"deck":"food"}`)
	report := c.Reports(`{"lesson":2}`)

	sheets := openedByLibreOffice(t, c.Ask("GET", "/results.xlsx?lang=de&offset=840", "").Body)
	day := func(lesson int) string {
		return time.UnixMilli(report.Lessons[lesson-1].Began).UTC().Add(14 * time.Hour).Format("02.01.2006")
	}
	byLesson := [][]string{strings.Split("Stunde|Datum|Karten|Platz|Name|Spiele|Siege|Unentschieden|Paare|Züge|Gemerkt|Vergessen|Richtig (offen)|Falsch (offen)|Stand", "|")}
	for _, p := range report.Pupils {
		byLesson = append(byLesson, strings.Split(fmt.Sprintf("1|%s|Words from 0|%d|%s|1|0|0|10|%d|0|0|10|%d|fertig", day(1), p.Rank, p.Name, p.Turns, p.Wrong), "|"))
	}
	owes := func(lesson int, cards, name string) {
		byLesson = append(byLesson, strings.Split(fmt.Sprintf("%d|%s|%s||%s|0|0|0|0|0|0|0|0|0|nicht angefangen", lesson, day(lesson), cards, name), "|"))
	}
	owes(1, "Words from 0", names[4])
	for _, name := range names {
		owes(2, "Essen", name)
	}
	byWord := [][]string{append([]string{"Karte", "Gegenstück", "Falsch (offen)"}, names[:4]...)}
	for i, missed := range report.Slips {
		row := []string{missed.Pair[0], missed.Pair[1], fmt.Sprint(missed.Slips)}
		for _, p := range report.Roster[:4] {
			row = append(row, strings.TrimPrefix(fmt.Sprint(report.Grid[p.ID][i]), "0"))
		}
		byWord = append(byWord, row)
	}
	holds(t, sheets, rig.JSON(map[string]any{"Nach Stunde": byLesson, "Nach Wort": byWord}))
}
