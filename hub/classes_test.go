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

// A classroom is a class, and its teacher at one node.
type classroom struct {
	protocol.Class
	*node
	t       *testing.T
	teacher protocol.Identity
}

func newClassroom(t *testing.T, n *node, options string) classroom {
	teacher := n.Player("Ms Okafor")
	return classroom{rig.Ask[protocol.Class](n.Site, "POST /api/v1/classes", teacher.Token, options), n, t, teacher}
}

// ask makes one of the teacher's requests, to a path below the class's.
func (c classroom) ask(method, path, body string) rig.Answer {
	return c.Call(method+" /api/v1/classes/"+c.ID+path, c.teacher.Token, body)
}

func (c classroom) change(body string) {
	c.t.Helper()
	holds(c.t, c.ask("PATCH", "", body).Body, body)
}

func (c classroom) search(pupil protocol.Identity) rig.Answer {
	return c.Call("POST /api/v1/match", pupil.Token, `{"class":"`+c.ID+`"}`)
}

func (c classroom) sit(n *node, pupil protocol.Identity) *rig.Sock {
	return n.Join(n.Match(pupil, `{"class":"`+c.ID+`"}`), pupil)
}

// reports waits until the report has at least these fields.
func (c classroom) reports(want string) protocol.ClassReport {
	c.t.Helper()
	var body string
	defer func() {
		if c.t.Failed() {
			c.t.Log("the report is", body)
		}
	}()
	rig.Eventually(c.t, "the report holds "+want, func() bool {
		body = c.ask("GET", "/report", "").Body
		return rig.Lacks(body, want) == ""
	})
	return rig.Decode[protocol.ClassReport](body)
}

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
		c, ada, bo := newClassroom(t, a, `{"name":" 5b  French ","phase":"waiting","turnSeconds":90}`), b.Player("Ada"), a.Player("Bo")
		holds(t, rig.Get[any](b.Site, "classes/"+strings.ToLower(c.Code)), `{"id":"`+c.ID+`","name":"5b French","teacher":"Ms Okafor","phase":"waiting","seats":2}`)
		holds(t, rig.Get[any](b.Site, "codes/"+c.Code), `{"class":"`+c.ID+`"}`)
		fails(t, c.search(ada), 409, "class_closed")
		c.reports(`{"roster":[{"name":"Ada","status":"waiting"}],"rooms":[]}`)
		fails(t, b.Call("PATCH /api/v1/classes/"+c.ID, ada.Token, `{"phase":"playing"}`), 403, "only the teacher")

		c.change(`{"phase":"playing"}`)
		table := rig.Seated(c.sit(b, ada), c.sit(a, bo))
		table.Play(7)
		table[0].Close()
		c.reports(`{"roster":[{"status":"away"},{"status":"playing"}]}`)
		if table[0] = c.sit(a, ada); table[0].Room.Code != table[1].Room.Code {
			t.Fatal("a pupil who came back was given another room")
		}

		c.change(`{"phase":"paused"}`)
		for _, sock := range table {
			sock.Until(func(v room.View) bool { return v.Paused && v.Deadline == 0 })
		}
		table.Mover().Flip(19)
		table.Mover().Refused(protocol.NotPlaying)
		fails(t, c.search(ada), 409, "class_closed")
		c.change(`{"phase":"playing"}`)
		for _, sock := range table {
			sock.Until(func(v room.View) bool { return !v.Paused && v.Deadline != 0 })
		}

		c.change(`{"phase":"over"}`)
		table[1].Phase(room.Over)
		holds(t, table[1].Room, `{"ending":"class","closed":true}`)
		table[1].Send(`{"type":"rematch"}`)
		table[1].Refused(protocol.ClassClosed)
		for _, p := range c.reports(`{"rooms":[],"pupils":[{"games":1,"unfinished":1},{"games":1,"unfinished":1}]}`).Pupils {
			if seat := table[1].Room.Players[map[string]int{"Ada": 0, "Bo": 1}[p.Name]]; p.Pairs != seat.Pairs || p.Turns != seat.Turns {
				t.Errorf("the report has %+v for %+v", p, seat)
			}
		}

		c.change(`{"phase":"playing"}`)
		rig.Seated(c.sit(b, ada), c.sit(a, bo)).Finish()
		c.reports(`{"lesson":2,"pupils":[{"games":2},{"games":2}],"latest":[{"games":1},{"games":1}]}`)
		holds(t, b.Call("GET /api/v1/classes/"+c.ID+"/pupils/"+ada.ID, ada.Token, "").Body, `{"name":"Ada","games":1,"rank":0}`)
		fails(t, b.Call("GET /api/v1/classes/"+c.ID+"/pupils/"+ada.ID, bo.Token, ""), 403, "only a pupil and their teacher")
		fails(t, b.Call("GET /api/v1/classes/"+c.ID+"/board", bo.Token, ""), 403, "only the teacher")
		holds(t, a.me(ada), `{"classes":[],"joined":[{"id":"`+c.ID+`","name":"5b French"}]}`)
	})
}

func TestALessonsTimeRunsOutAfterTheTeachersNodeHasGone(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	a, b := start(t, redis.URL), start(t, redis.URL)
	c := newClassroom(t, a, `{}`)
	table := rig.Seated(c.sit(b, b.Player("Ada")), c.sit(b, b.Player("Bo")))
	table.Play(4)
	c.change(`{"seconds":2}`)
	a.stop()
	table[0].Phase(room.Over)
	c.node = b
	c.reports(`{"phase":"over","pupils":[{"unfinished":1},{"unfinished":1}]}`)
}

func TestANameInAClassChangesOnlyByTheTeachersHand(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, first, second := newClassroom(t, a, `{}`), a.Player("Sam"), b.Player("Sam")
		table := rig.Seated(c.sit(a, first), c.sit(b, second))
		holds(t, table[0].Room, `{"players":[{"name":"Sam"},{"name":"Sam 2"}]}`)
		rig.Ask[any](a.Site, "PATCH /api/v1/players/"+first.ID, first.Token, `{"name":"Hugo"}`)
		holds(t, a.Call("POST /api/v1/classes/"+c.ID+"/pupils", first.Token, `{"name":"Hugo"}`).Body, `{"name":"Sam"}`)
		table[0].Close()
		table[0] = c.sit(b, first)
		holds(t, c.ask("PATCH", "/pupils/"+second.ID, `{"name":"Sam K"}`).Body, `{"name":"Sam K"}`)
		for _, sock := range table {
			sock.Until(func(v room.View) bool { return v.Players[1].Name == "Sam K" })
		}
		holds(t, rig.Get[any](b.Site, "games/"+table.Finish().Game), `{"players":[{"name":"Sam"},{"name":"Sam K"}]}`)
		holds(t, rig.Get[any](b.Site, "classes/"+c.ID+"/pupils?players=nobody,"+first.ID), `{"pupils":[{"name":"Sam"}]}`)

		a.Call("DELETE /api/v1/players/"+second.ID, second.Token, "")
		if report := rig.JSON(c.reports(`{"roster":[{"name":"Sam"}],"pupils":[{},{}]}`)); strings.Contains(report, "Sam K") {
			t.Errorf("a deleted player is named in %s", report)
		}
	})
}

func TestTheDoorKeepsOutNewcomersAndThoseWhoWereRemoved(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		c, ada, pest, late := newClassroom(t, a, `{}`), a.Player("Ada"), b.Player("Pest"), b.Player("Late")
		table := rig.Seated(c.sit(a, ada), c.sit(b, pest))
		table.Play(2)
		c.change(`{"locked":true}`)
		fails(t, c.search(late), 403, "class_locked")
		c.ask("DELETE", "/pupils/"+pest.ID, "")
		table[0].Phase(room.Over)
		if seen := rig.JSON([]any{table[0].Room, c.reports(`{"roster":[{"name":"Ada"}],"pupils":[{"name":"Ada","wins":1}]}`)}); strings.Contains(seen, "Pest") {
			t.Errorf("a removed pupil is named in %s", seen)
		}
		waiting := c.sit(a, ada)
		for _, keptOut := range []protocol.Identity{pest, late} { // not even by the room's own link
			sock := b.Dial(waiting.Room.Code)
			sock.Send(`{"type":"join","token":%q}`, keptOut.Token)
			sock.Refused(protocol.RoomFull)
		}
		c.change(`{"locked":true}`)
		c.ask("PATCH", "", `{"locked":false}`)
		fails(t, c.search(pest), 403, "removed")
		rig.Seated(waiting, c.sit(b, late))
	})
}

func TestHomeworkIsPlayedAloneAndGoesRoundTheDeck(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		list := a.Deck(a.Player("Maker"), `{"items":"a\nb\nc\nd\ne\nf\ng\nh\ni"}`)
		c := newClassroom(t, a, fmt.Sprintf(`{"seats":1,"deck":%q,"rows":2,"cols":3,"until":%d}`, list, time.Now().Add(time.Hour).UnixMilli()))
		ada := b.Player("Ada")
		table := rig.Seated(c.sit(b, ada))
		met := table.Finish().Grid
		table.Rematch()
		met = slices.Concat(met, table.Finish().Grid, rig.Seated(c.sit(a, ada)).Finish().Grid)
		if slices.Sort(met); len(slices.Compact(met)) != 9 {
			t.Errorf("three games of three pairs dealt %v", met)
		}
		c.reports(`{"seats":1,"pupils":[{"name":"Ada","games":3,"wins":0,"pairs":9}]}`)
		c.change(fmt.Sprintf(`{"until":%d}`, time.Now().Add(2*time.Second).UnixMilli()))
		c.reports(`{"phase":"over"}`)
		fails(t, c.search(ada), 409, "class_closed")
	})
}

func TestAClassLastsAYearAndLeavesNothingWhenDeleted(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	c := newClassroom(t, n, `{}`)
	table := rig.Seated(c.sit(n, n.Player("Ada")), c.sit(n, n.Player("Bo")))
	lasting := []string{schema.ClassKey(c.ID, ""), schema.ClassCodeKey(c.Code)}
	for _, key := range lasting {
		redis.Do("EXPIRE", key, 3600)
	}
	table.Finish()
	c.reports(`{"pupils":[{},{}]}`)
	for _, key := range append(lasting, schema.ClassKey(c.ID, ":tally")) {
		if life := redis.Client.TTL(t.Context(), key).Val(); life < 365*24*time.Hour {
			t.Errorf("%s lives for %v", key, life)
		}
	}
	table.Rematch()
	table.Play(2)
	c.ask("DELETE", "", "")
	table[0].Phase(room.Over)
	rig.Eventually(t, "the last game is counted", func() bool { return rig.Get[protocol.Profile](n.Site, "players/"+table[0].Player.ID).Games == 2 })
	fails(t, n.Call("GET /api/v1/classes/"+c.Code, "", ""), 404, "class_not_found")
	holds(t, []any{n.me(c.teacher), n.me(table[0].Player)}, `[{"classes":[]},{"joined":[]}]`)
	if left := slices.Concat(redis.Keys(schema.ClassKey(c.ID, "*")), redis.Keys("*class-code*")); len(left) > 0 {
		t.Errorf("these are left: %s", left)
	}
}

func TestWhatATeacherAsksIsChecked(t *testing.T) {
	t.Parallel()
	c := newClassroom(t, start(t, ""), `{}`)
	for body, cause := range map[string]string{
		`{"phase":"lunch"}`: "phase must be", `{"from":"lunch"}`: "from must be", `{"seats":3}`: "seats must be", `{"seconds":86401}`: "seconds must be", `{"until":5}`: "until must be",
		`{"name":"` + strings.Repeat("n", 61) + `"}`: "60", `{"deck":"none"}`: "deck", `{"rows":3,"cols":3}`: "even",
	} {
		fails(t, c.ask("PATCH", "", body), 400, cause)
		fails(t, c.Call("POST /api/v1/classes", c.teacher.Token, body), 400, cause)
	}
	fails(t, c.ask("DELETE", "/pupils/nobody", ""), 404, "no such pupil")
	fails(t, c.ask("GET", "/pupils?players="+strings.Repeat("a,", 50), ""), 400, "50")
	holds(t, c.ask("GET", "", "").Body, `{"phase":"playing","rows":4,"cols":5,"name":""}`)
}
