package simulation

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/game"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// A child is a pupil with a device or two.
type child struct {
	rig.Learner
	name    string
	devices []protocol.Identity
}

// An entry is what the test saw a player do in one game.
type entry struct {
	lesson int
	player string
	open   bool
	totals protocol.Pupil
	// missed has a word for each miss.
	missed []string
}

// A term is one class, and the test's own count of all that is played in it.
type term struct {
	t *testing.T
	rig.Classroom
	dice
	children []*child
	entries  []*entry
	lessons  []protocol.Lesson
	// merged leads from a player to the one that they were merged into, and out has those who were removed.
	merged map[string]string
	out    map[string]bool
}

func newTerm(t *testing.T, n *node, seed uint64) *term {
	return &term{t: t, Classroom: n.Classroom(`{"phase":"over"}`), dice: dice{rand.New(rand.NewPCG(seed, 0))}, merged: map[string]string{}, out: map[string]bool{}}
}

func (m *term) enrol(name string, knows float64, places int) {
	c := &child{Learner: rig.Learner{Dice: m.Rand, Knows: knows, Places: places}, name: name}
	m.children = append(m.children, c)
	m.newDevice(c)
}

func (m *term) newDevice(c *child) { c.devices = append(c.devices, m.Player(c.name)) }

// next begins a lesson or a homework.
func (m *term) next(l protocol.Lesson) {
	l.Lesson, l.Began = len(m.lessons)+2, time.Now().Round(time.Minute).UnixMilli()
	options := protocol.ClassOptions{
		NextLesson: true, FromLesson: l.Lesson - 1, Phase: protocol.ClassPlaying, Deck: l.Deck, Rows: new(3), Cols: new(4), Seats: &l.Seats, Open: &l.Open, ThenMemory: &l.ThenMemory,
	}
	if l.Seats == 1 {
		options.Until = new(time.Now().Add(48 * time.Hour).UnixMilli())
	}
	rig.Holds(m.t, m.Ask("PATCH", "", rig.JSON(options)).Body, fmt.Sprintf(`{"lesson":%d}`, l.Lesson))
	m.lessons = append(m.lessons, l)
}

// play has one or two play a game to its end, or for so many turns. It returns what counts it, once it is over.
func (m *term) play(turns int, players ...*child) (count func()) {
	entries := map[room.SeatNumber]*entry{}
	for _, c := range players {
		c.Sit(m.Sit(m.Site, c.devices[len(c.devices)-1]))
	}
	for _, c := range players {
		c.Phase(room.Playing)
		entries[c.Seat] = &entry{lesson: len(m.lessons) + 1, player: c.Player.ID, open: c.Room.Open}
	}
	for first := players[0]; turns > 0 && first.Room.Phase == room.Playing; turns-- {
		mover := players[slices.IndexFunc(players, func(c *child) bool { return c.Seat == first.Room.Turn })]
		switch word, found := mover.Turn(); {
		case !mover.Room.Open:
		case found:
			entries[mover.Seat].totals.Right++
		default:
			entries[mover.Seat].totals.Wrong++
			entries[mover.Seat].missed = append(entries[mover.Seat].missed, word)
		}
		for _, c := range players {
			c.Until(func(v room.View) bool { return v.Step == mover.Room.Step })
		}
	}
	last := players[0].Room
	for _, c := range players {
		c.Close()
	}
	return func() { m.count(last, entries) }
}

// count enters a game as it was last seen. What is a slip is the rules' to say, so those are read from its review.
func (m *term) count(last room.View, entries map[room.SeatNumber]*entry) {
	review := rig.Get[protocol.Review](m.Site, "games/"+last.Game)
	for seat, e := range entries {
		own, other := last.Players[seat], last.Players[len(entries)-1-int(seat)]
		e.totals.Games, e.totals.Pairs, e.totals.Turns = 1, own.Pairs, own.Turns
		if last.Phase != room.Over {
			e.totals.Unfinished = 1
		}
		if own.Pairs > other.Pairs {
			e.totals.Wins = 1
		}
		for _, turn := range review.History {
			if turn.Seat == int(seat) && turn.Verdict == game.Slip && !e.open {
				e.totals.Slips++
				e.missed = append(e.missed, rig.WordOf(review.Solution[turn.Known[0]]))
			}
		}
		m.entries = append(m.entries, e)
	}
}

// A sum is the test's own report. Each map is by pupil.
type sum struct {
	totals map[string]protocol.Pupil
	missed map[string]map[string]int
	// finished holds true for a pupil who has finished a game face up, and false for one face down.
	finished map[string]map[bool]bool
	faceUp   bool
}

// sum adds up one lesson, or with 0 all.
func (m *term) sum(lesson int) sum {
	s := sum{totals: map[string]protocol.Pupil{}, missed: map[string]map[string]int{}, finished: map[string]map[bool]bool{}}
	entries := slices.DeleteFunc(slices.Clone(m.entries), func(e *entry) bool { return m.out[e.player] || lesson != 0 && e.lesson != lesson })
	s.faceUp = slices.ContainsFunc(entries, func(e *entry) bool { return e.open })
	for _, e := range entries {
		id := cmp.Or(m.merged[e.player], e.player)
		if s.missed[id] == nil {
			s.missed[id], s.finished[id] = map[string]int{}, map[bool]bool{}
		}
		p, more := s.totals[id], e.totals
		s.totals[id] = protocol.Pupil{
			Games: p.Games + 1, Wins: p.Wins + more.Wins, Pairs: p.Pairs + more.Pairs, Turns: p.Turns + more.Turns, Slips: p.Slips + more.Slips,
			Unfinished: p.Unfinished + more.Unfinished, Right: p.Right + more.Right, Wrong: p.Wrong + more.Wrong,
		}
		if more.Unfinished == 0 {
			s.finished[id][e.open] = true
		}
		for _, word := range e.missed {
			if e.open == s.faceUp {
				s.missed[id][word]++
			}
		}
	}
	return s
}

func (s sum) progress(pupil string, l protocol.Lesson) protocol.Progress {
	switch kinds := len(s.finished[pupil]); {
	case s.totals[pupil].Games == 0:
		return protocol.NotBegun
	case kinds == 0, kinds == 1 && l.ThenMemory:
		return protocol.Begun
	}
	return protocol.Done
}

// check holds a lesson's report and its CSV to the test's own count. The zero Lesson is all of them.
func (m *term) check(l protocol.Lesson) {
	m.t.Helper()
	query, want := "", m.sum(l.Lesson)
	if l.Lesson != 0 {
		query = fmt.Sprint("?lesson=", l.Lesson)
	}
	same := func(what string, got, want any) {
		m.t.Helper()
		if rig.JSON(got) != rig.JSON(want) {
			m.t.Fatalf("after lesson %d, in the report%s, %s:\n got %s\nwant %s", len(m.lessons)+1, query, what, rig.JSON(got), rig.JSON(want))
		}
	}
	report, totals := rig.Decode[protocol.ClassReport](m.Ask("GET", "/report"+query, "").Body), map[string]protocol.Pupil{}
	for _, p := range report.Pupils {
		totals[p.ID] = protocol.Pupil{Games: p.Games, Wins: p.Wins, Pairs: p.Pairs, Turns: p.Turns, Slips: p.Slips, Unfinished: p.Unfinished, Right: p.Right, Wrong: p.Wrong}
	}
	same("the totals", totals, want.totals)
	same("whether it is of face-up play", report.FaceUp, want.faceUp)
	byAll := map[string]int{}
	for _, missed := range want.missed {
		for word, n := range missed {
			byAll[word] += n
		}
	}
	commonest := slices.SortedFunc(maps.Values(byAll), func(a, b int) int { return b - a })
	same("how many pairs are listed", len(report.Slips), min(len(commonest), 20))
	for i, slipped := range report.Slips {
		word := rig.WordOf(slipped.Pair[0])
		same("a pair", []any{slipped.Pair, slipped.Slips, slipped.Slips}, []any{[]string{word + "?", word + "!"}, byAll[word], commonest[i]})
		for id := range totals {
			same("a pupil's misses of "+word, report.Grid[id][i], want.missed[id][word])
		}
	}
	if l.Lesson == 0 {
		return
	}
	lines := map[string]string{}
	for _, row := range rig.Must(csv.NewReader(strings.NewReader(m.Ask("GET", "/results.csv"+query, "").Body)).ReadAll())[1:] {
		lines[row[1]] = row[2] + " " + row[11]
	}
	same("the CSV's lines", len(lines), len(report.Roster))
	for _, p := range report.Roster {
		progress := want.progress(p.ID, l)
		same("the progress of "+p.Name, p.Progress, progress)
		same("the line of "+p.Name, lines[p.Name], fmt.Sprint(want.totals[p.ID].Games, " ", strings.Replace(string(progress), "tB", "t b", 1)))
	}
}

// lesson has all play twice in pairs, and ends while the second games may still be in play.
func (m *term) lesson(deck string, open bool) {
	m.next(protocol.Lesson{Deck: deck, Seats: 2, Open: open})
	var counts []func()
	for round, turns := range []int{1000, pick(m.dice, 3, 5, 1000)} {
		for i := 0; i < len(m.children); i += 2 {
			counts = append(counts, m.play(turns, m.children[(i+round)%len(m.children)], m.children[(i+round+1)%len(m.children)]))
		}
	}
	m.Change(`{"phase":"over"}`)
	for _, count := range counts {
		count()
	}
}

// homework has each do some, all or none of it. It returns what counts that, once it has closed.
func (m *term) homework(deck string, open, thenMemory bool) (counts []func()) {
	m.next(protocol.Lesson{Deck: deck, Seats: 1, Open: open, ThenMemory: thenMemory})
	for _, c := range m.children {
		for _, turns := range pick(m.dice, nil, []int{2}, []int{1000}, []int{1000, 2}, []int{1000, 1000}) {
			counts = append(counts, m.play(turns, c))
		}
	}
	return counts
}

func TestEveryReportOfATermOfTwelveWeeksEqualsItsOwnCount(t *testing.T) {
	onCalendar(t, func(t *testing.T, n *node, at func(string) *node) {
		m, deck := newTerm(t, n, *firstSeed), ""
		for i, name := range strings.Fields("Sam Ada Bo Cy Di Ed Flo Gus") {
			m.enrol(name, float64(i+2)/9, 2+i%4)
		}
		day := func(days int) {
			m.Site = at(date("2000-01-03 09:00").AddDate(0, 0, days).Format("2006-01-02 15:04")).Site
		}
		for week := range 12 {
			day(7 * week)
			if week%2 == 0 { // each shares some words with the last
				deck = m.Site.Deck(m.Teacher, "%s", rig.Words(6*week, 16))
			}
			switch c := m.children[week%5]; week {
			case 2, 6:
				m.newDevice(c)
			case 9:
				for _, c := range m.children[6:] {
					rig.Holds(t, m.Ask("DELETE", "/pupils/"+c.devices[0].ID, "").Status, "204")
					m.out[c.devices[0].ID] = true
				}
				m.children = m.children[:6]
			}
			m.lesson(deck, week%3 == 1)
			day(7*week + 1)
			counts := m.homework(deck, week%4 > 0, week%4 > 1)
			day(7*week + 4)
			time.Sleep(10 * time.Second) // it closed while the node was stopped
			for _, count := range counts {
				count()
			}
			if week == 3 || week == 6 {
				c := m.children[map[int]int{3: 2, 6: 1}[week]]
				rig.Holds(t, m.Ask("POST", "/pupils/"+c.devices[1].ID+"/merge", `{"into":"`+c.devices[0].ID+`"}`).Body, `{"name":"`+c.name+`"}`)
				m.merged[c.devices[1].ID] = c.devices[0].ID
			}
			for _, l := range append([]protocol.Lesson{{}}, m.lessons...) {
				m.check(l)
			}
		}
		report := m.Reports(`{"lesson":25,"roster":[{},{},{},{},{},{}]}`)
		for i := range report.Lessons {
			report.Lessons[i].Began = time.UnixMilli(report.Lessons[i].Began).Round(time.Minute).UnixMilli()
		}
		rig.Holds(t, report.Lessons[1:], rig.JSON(m.lessons))
	})
}

func TestThoseWhoKnowTheWordsAreToldFromThoseWhoDoNotWhateverTheirMemory(t *testing.T) {
	onCalendar(t, func(t *testing.T, n *node, _ func(string) *node) {
		m := newTerm(t, n, *firstSeed)
		m.next(protocol.Lesson{Deck: m.Site.Deck(m.Teacher, "%s", rig.Words(0, 18)), Seats: 1, Open: true, ThenMemory: true})
		for _, places := range []int{0, 3, 100} {
			m.enrol(fmt.Sprint("Knows ", places), 1, places)
			m.enrol(fmt.Sprint("Guesses ", places), 0.3, places)
		}
		for _, c := range m.children {
			var games []room.View
			for range 10 {
				m.play(1000, c)
				games = append(games, c.Room)
			}
			for i := 0; i < len(games); i += 2 {
				if up, down := games[i], games[i+1]; !up.Open || down.Open || !slices.Equal(slices.Sorted(slices.Values(up.Grid)), slices.Sorted(slices.Values(down.Grid))) {
					t.Fatalf("after %s came %s", rig.JSON(up), rig.JSON(down))
				}
			}
		}
		time.Sleep(time.Second)
		report, slips := m.Reports(`{"faceUp":true,"pupils":[{},{},{},{},{},{}]}`), map[string]int{}
		for _, p := range report.Pupils {
			misses, right := 0, float64(p.Right)/float64(p.Right+p.Wrong)
			for _, n := range report.Grid[p.ID] {
				misses += n
			}
			if knows := strings.HasPrefix(p.Name, "Knows"); knows && (misses > 0 || right < 1) || !knows && (misses < 5 || right > 0.85) {
				t.Errorf("%s has %d misses in the grid, and %.2f right", p.Name, misses, right)
			}
			slips[p.Name] = p.Slips
		}
		if slips["Knows 0"] <= slips["Knows 100"] {
			t.Errorf("the slips should tell memory, and are %v", slips)
		}
	})
}

func TestASchoolOf600BehindOneAddressGetsInAndAStrangerThereGainsNothing(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		s.config.NoRateLimits = false
		n := s.start()
		var socks []*rig.Sock
		takes(t, "getting in", 0, 11*time.Second, func() {
			var waits int64
			if socks, waits = (rig.School{Classes: 20, Deck: "animals", Arriving: 10 * time.Second}).Open(n.Site); waits > 0 {
				t.Errorf("%d calls were refused", waits)
			}
		})
		for _, sock := range socks[:150] {
			n.Deck(sock.Player, `{"items":"a\nb"}`)
		}
		if log := n.log.String(); strings.Contains(log, "--limit-scale") {
			t.Errorf("the node logged:\n%s", log)
		}
		stranger, decks := n.Player("Stranger"), 0
		for range 150 {
			if n.Call("POST /api/v1/decks", stranger.Token, `{"items":"a\nb"}`).Status == 201 {
				decks++
			}
		}
		if log := n.log.String(); decks != 100 || strings.Count(log, "--limit-scale") != 1 || !strings.Contains(log, "new decks") {
			t.Errorf("a stranger made %d decks, and the node logged:\n%s", decks, log)
		}
		leave(socks)
	})
}
