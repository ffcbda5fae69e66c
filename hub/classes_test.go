package hub

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestAClassPairsItsOwnPupilsAndReportsToItsTeacherAlone(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		teacher, names := a.Player("Teacher"), []string{`=1+1`, `a;@SUM(1)`}
		newClass := func() string {
			return rig.Ask[protocol.Class](a.Site, "POST /api/v1/classes", teacher.Token, `{"deck":"food","rows":5,"cols":6,"turnSeconds":90}`).ID
		}
		class, other := newClass(), newClass()
		arrive := func(n *node, class, name string) *rig.Sock {
			pupil := n.Player(name)
			return n.Join(n.Match(pupil, `{"class":"`+class+`"}`), pupil)
		}
		first, stranger := arrive(a, class, names[0]), arrive(b, other, "Stranger")
		table, odd := rig.Seated(first, arrive(b, class, names[1])), arrive(a, class, "Odd")
		holds(t, table[0].Room, `{"deck":"food","rows":5,"cols":6,"turnSeconds":90}`)
		holds(t, stranger.Room, `{"phase":"waiting"}`)
		odd.Send(`{"type":"bot","level":"easy"}`)
		odd.Phase(room.Playing)
		path := "GET /api/v1/classes/" + class
		holds(t, rig.Ask[any](b.Site, path+"/report", teacher.Token, ""), `{"rooms":[{},{}],"pupils":[]}`)
		holds(t, rig.Get[any](a.Site, "rooms"), `{"rooms":[]}`)

		table.Slip()
		end := table.Finish()
		var report protocol.ClassReport
		rig.Eventually(t, "the game is in the report", func() bool {
			report = rig.Ask[protocol.ClassReport](b.Site, path+"/report", teacher.Token, "")
			return len(report.Pupils) == 2
		})
		slips, review := 0, rig.Get[protocol.Review](a.Site, "games/"+end.Game)
		for _, pair := range report.Slips {
			slips += pair.Slips
		}
		if report.Pupils[0].Name != names[end.Winners[0]] || report.Pupils[1].Rank != 2 || slips == 0 || slips != review.Players[0].Slips+review.Players[1].Slips {
			t.Errorf("the report is %s for %s", rig.JSON(report), rig.JSON(review))
		}
		rows := rig.Must(csv.NewReader(strings.NewReader(a.Call(path+"/results.csv", teacher.Token, "").Body)).ReadAll())
		if got := slices.Sorted(slices.Values([]string{rows[1][1], rows[2][1]})); !slices.Equal(got, []string{`'=1+1`, `a;'@SUM(1)`}) {
			t.Errorf("the CSV's names are %q", got)
		}
		fails(t, a.Call(path+"/report", first.Player.Token, ""), 403, "only the teacher")
		fails(t, a.Call(path+"/results.csv", "", ""), 401, "bad_token")
	})
}

func TestALessonStartsPausesEndsAndRunsAgain(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, ada, bo := a.Classroom(`{"name":" 5b  French ","phase":"waiting","turnSeconds":90}`), b.Player("Ada"), a.Player("Bo")
		holds(t, rig.Get[any](b.Site, "classes/"+strings.ToLower(c.Code)), `{"id":"`+c.ID+`","name":"5b French","teacher":"Ms Okafor","phase":"waiting","seats":2}`)
		holds(t, rig.Get[any](b.Site, "codes/"+c.Code), `{"class":"`+c.ID+`"}`)
		fails(t, c.Search(ada), 409, "class_closed")
		c.Reports(`{"roster":[{"name":"Ada","status":"waiting"}],"rooms":[]}`)
		fails(t, b.Call("PATCH /api/v1/classes/"+c.ID, ada.Token, `{"phase":"playing"}`), 403, "only the teacher")

		c.Change(`{"phase":"playing"}`)
		table := rig.Seated(c.Sit(b.Site, ada), c.Sit(a.Site, bo))
		table.Play(7)
		table[0].Close()
		c.Reports(`{"roster":[{"status":"away"},{"status":"playing"}]}`)
		if table[0] = c.Sit(a.Site, ada); table[0].Room.Code != table[1].Room.Code {
			t.Fatal("a pupil who came back was given another room")
		}

		c.Change(`{"phase":"paused"}`)
		for _, sock := range table {
			sock.Until(func(v room.View) bool { return v.Paused && v.Deadline == 0 })
		}
		table.Mover().Flip(19)
		table.Mover().Refused(protocol.NotPlaying)
		fails(t, c.Search(ada), 409, "class_closed")
		c.Change(`{"phase":"playing"}`)
		for _, sock := range table {
			sock.Until(func(v room.View) bool { return !v.Paused && v.Deadline != 0 })
		}

		c.Change(`{"phase":"over"}`)
		table[1].Phase(room.Over)
		holds(t, table[1].Room, `{"ending":"class","closed":true}`)
		table[1].Send(`{"type":"rematch"}`)
		table[1].Refused(protocol.ClassClosed)
		for _, p := range c.Reports(`{"rooms":[],"pupils":[{"games":1,"unfinished":1},{"games":1,"unfinished":1}]}`).Pupils {
			if seat := table[1].Room.Players[map[string]int{"Ada": 0, "Bo": 1}[p.Name]]; p.Pairs != seat.Pairs || p.Turns != seat.Turns {
				t.Errorf("the report has %+v for %+v", p, seat)
			}
		}

		c.Change(`{"phase":"playing"}`)
		rig.Seated(c.Sit(b.Site, ada), c.Sit(a.Site, bo)).Finish()
		c.Reports(`{"lesson":2,"pupils":[{"games":2},{"games":2}],"latest":[{"games":1},{"games":1}]}`)
		holds(t, b.Call("GET /api/v1/classes/"+c.ID+"/pupils/"+ada.ID, ada.Token, "").Body, `{"name":"Ada","games":1,"rank":0}`)
		fails(t, b.Call("GET /api/v1/classes/"+c.ID+"/pupils/"+ada.ID, bo.Token, ""), 403, "only a pupil and their teacher")
		fails(t, b.Call("GET /api/v1/classes/"+c.ID+"/board", bo.Token, ""), 403, "only the teacher")
		holds(t, a.me(ada), `{"classes":[],"joined":[{"id":"`+c.ID+`","name":"5b French"}]}`)
	})
}

func TestANameInAClassChangesOnlyByTheTeachersHand(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, first, second := a.Classroom(`{}`), a.Player("Sam"), b.Player("Sam")
		table := rig.Seated(c.Sit(a.Site, first), c.Sit(b.Site, second))
		holds(t, table[0].Room, `{"players":[{"name":"Sam"},{"name":"Sam 2"}]}`)
		rig.Ask[any](a.Site, "PATCH /api/v1/players/"+first.ID, first.Token, `{"name":"Hugo"}`)
		holds(t, a.Call("POST /api/v1/classes/"+c.ID+"/pupils", first.Token, `{"name":"Hugo"}`).Body, `{"name":"Sam"}`)
		table[0].Close()
		table[0] = c.Sit(b.Site, first)
		holds(t, c.Ask("PATCH", "/pupils/"+second.ID, `{"name":"Sam K"}`).Body, `{"name":"Sam K"}`)
		for _, sock := range table {
			sock.Until(func(v room.View) bool { return v.Players[1].Name == "Sam K" })
		}
		holds(t, rig.Get[any](b.Site, "games/"+table.Finish().Game), `{"players":[{"name":"Sam"},{"name":"Sam K"}]}`)
		holds(t, rig.Get[any](b.Site, "classes/"+c.ID+"/pupils?players=nobody,"+first.ID), `{"pupils":[{"name":"Sam"}]}`)

		a.Call("DELETE /api/v1/players/"+second.ID, second.Token, "")
		if report := rig.JSON(c.Reports(`{"roster":[{"name":"Sam"}],"pupils":[{},{}]}`)); strings.Contains(report, "Sam K") {
			t.Errorf("a deleted player is named in %s", report)
		}
	})
}

func TestTheDoorKeepsOutNewcomersAndThoseWhoWereRemoved(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, ada, pest, late := a.Classroom(`{}`), a.Player("Ada"), b.Player("Pest"), b.Player("Late")
		table := rig.Seated(c.Sit(a.Site, ada), c.Sit(b.Site, pest))
		table.Play(2)
		c.Change(`{"locked":true}`)
		fails(t, c.Search(late), 403, "class_locked")
		c.Ask("DELETE", "/pupils/"+pest.ID, "")
		table[0].Phase(room.Over)
		if seen := rig.JSON([]any{table[0].Room, c.Reports(`{"roster":[{"name":"Ada"}],"pupils":[{"name":"Ada","wins":1}]}`)}); strings.Contains(seen, "Pest") {
			t.Errorf("a removed pupil is named in %s", seen)
		}
		waiting := c.Sit(a.Site, ada)
		for _, keptOut := range []protocol.Identity{pest, late} { // not even by the room's own link
			sock := b.Dial(waiting.Room.Code)
			sock.Send(`{"type":"join","token":%q}`, keptOut.Token)
			sock.Refused(protocol.RoomFull)
		}
		c.Change(`{"locked":true}`)
		c.Ask("PATCH", "", `{"locked":false}`)
		fails(t, c.Search(pest), 403, "removed")
		rig.Seated(waiting, c.Sit(b.Site, late))
	})
}

func TestHomeworkIsPlayedAloneAndGoesRoundTheDeck(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		list := a.Deck(a.Player("Maker"), `{"items":"a\nb\nc\nd\ne\nf\ng\nh\ni"}`)
		c := a.Classroom(fmt.Sprintf(`{"seats":1,"deck":%q,"rows":2,"cols":3,"until":%d}`, list, time.Now().Add(time.Hour).UnixMilli()))
		ada := b.Player("Ada")
		table := rig.Seated(c.Sit(b.Site, ada))
		met := table.Finish().Grid
		table.Rematch()
		met = slices.Concat(met, table.Finish().Grid, rig.Seated(c.Sit(a.Site, ada)).Finish().Grid)
		if slices.Sort(met); len(slices.Compact(met)) != 9 {
			t.Errorf("three games of three pairs dealt %v", met)
		}
		c.Reports(`{"seats":1,"pupils":[{"name":"Ada","games":3,"wins":0,"pairs":9}]}`)
	})
}

func TestAClassLastsAYearAndLeavesNothingWhenDeleted(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	c := n.Classroom(`{}`)
	table := rig.Seated(c.Sit(n.Site, n.Player("Ada")), c.Sit(n.Site, n.Player("Bo")))
	lasting := []string{schema.ClassKey(c.ID, ""), schema.ClassCodeKey(c.Code)}
	for _, key := range lasting {
		redis.Do("EXPIRE", key, 3600)
	}
	table.Finish()
	c.Reports(`{"pupils":[{},{}]}`)
	for _, key := range append(lasting, schema.LessonKey(c.ID, 1, ":pupils")) {
		if life := redis.Life(key); life < 365*24*time.Hour {
			t.Errorf("%s lives for %v", key, life)
		}
	}
	table.Rematch()
	table.Play(2)
	c.Ask("DELETE", "", "")
	table[0].Phase(room.Over)
	rig.Eventually(t, "the last game is counted", func() bool { return rig.Get[protocol.Profile](n.Site, "players/"+table[0].Player.ID).Games == 2 })
	fails(t, n.Call("GET /api/v1/classes/"+c.Code, "", ""), 404, "class_not_found")
	holds(t, []any{n.me(c.Teacher), n.me(table[0].Player)}, `[{"classes":[]},{"joined":[]}]`)
	if left := slices.Concat(redis.Keys(schema.ClassKey(c.ID, "*")), redis.Keys("*class-code*")); len(left) > 0 {
		t.Errorf("these are left: %s", left)
	}
}

func TestWhatATeacherAsksIsChecked(t *testing.T) {
	t.Parallel()
	c := start(t, "").Classroom(`{}`)
	for body, cause := range map[string]string{
		`{"phase":"lunch"}`: "phase must be", `{"from":"lunch"}`: "from must be", `{"seats":3}`: "seats must be", `{"seconds":86401}`: "seconds must be", `{"until":5}`: "until must be",
		`{"name":"` + strings.Repeat("n", 61) + `"}`: "60", `{"deck":"none"}`: "deck", `{"rows":3,"cols":3}`: "even", `{"thenMemory":true,"open":true}`: "seats 1",
	} {
		fails(t, c.Ask("PATCH", "", body), 400, cause)
		fails(t, c.Call("POST /api/v1/classes", c.Teacher.Token, body), 400, cause)
	}
	fails(t, c.Call("POST /api/v1/classes", c.Teacher.Token, `{"nextLesson":true}`), 400, "being changed")
	fails(t, c.Ask("GET", "/report?lesson=0", ""), 400, "lesson must be")
	fails(t, c.Ask("GET", "/results.csv?lesson=2", ""), 404, "no such lesson")
	fails(t, c.Ask("GET", "/results.xlsx?offset=east", ""), 400, "offset must be")
	fails(t, c.Ask("POST", "/pupils/nobody/merge", `{"into":"nobody"}`), 404, "no such pupil")
	fails(t, c.Ask("DELETE", "/pupils/nobody", ""), 404, "no such pupil")
	fails(t, c.Ask("GET", "/pupils?players="+strings.Repeat("a,", 50), ""), 400, "50")
	holds(t, c.Ask("GET", "", "").Body, `{"phase":"playing","rows":4,"cols":5,"name":""}`)
}
