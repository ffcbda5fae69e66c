package class

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/room"
)

// A school carries out a class's moves on real rooms, as the hub would.
type school struct {
	*Class
	Whereabouts
	logs   map[string]string
	rng    *rand.Rand
	opened int
	// began is told of each game.
	began func(r *room.Room)
}

func newSchool(t *testing.T, seed uint64, ids ...string) *school {
	s := &school{Class: withPupils(t, ids...), logs: map[string]string{}, rng: rand.New(rand.NewPCG(seed, 0)), began: func(*room.Room) {}}
	s.Whereabouts = Whereabouts{Now: 1e12, CheckIns: map[string]CheckIn{}}
	for _, id := range ids {
		s.CheckIns[id] = CheckIn{At: s.Now}
	}
	return s
}

func (s *school) world() room.World {
	return room.World{Now: s.Now, Rand: s.rng, NextGame: func() (string, []deck.Pair) { return "game", []deck.Pair{{"a", "a"}, {"b", "b"}} }}
}

func (s *school) do(code string, commands ...room.Command) {
	i := slices.IndexFunc(s.Rooms, func(r *room.Room) bool { return r.Code == code })
	for _, command := range commands {
		next, event, err := room.Apply(s.Rooms[i], command, s.world())
		if err != nil {
			panic(fmt.Sprintf("%#v: %v", command, err))
		}
		was := s.Rooms[i]
		if s.Rooms[i] = next; event.Kind == room.KindStart {
			for seat, p := range next.Seats {
				s.logs[p.Player] += LogLine(was, next, seat)
			}
			s.began(next)
		}
	}
}

// call has pupils ask for a match together, and go where they are sent.
func (s *school) call(wish protocol.Opponent, callers ...string) []Move {
	histories := map[string]History{}
	for _, id := range callers {
		s.CheckIns[id] = CheckIn{s.Now, wish}
	}
	for _, id := range slices.Concat(callers, s.Waiters()) {
		histories[id] = ReadLog(s.logs[id])
	}
	moves := s.PairOff(callers, s.Whereabouts, histories)
	for _, mv := range moves {
		if mv.To == "" {
			s.opened++
			mv.To = strconv.Itoa(s.opened)
			s.Rooms = append(s.Rooms, room.New(mv.To, "", room.Settings{SeatCount: s.Seats(), Rows: 2, Cols: 2, Queue: "q", Class: "c"}, nil, s.world()))
		}
		if mv.From != "" {
			s.end(mv.From)
		}
		for _, id := range mv.Players {
			s.do(mv.To, room.Hold{Player: id, Name: id}, room.Join{Actor: room.Actor{Player: id, Conn: 1}, Name: id})
		}
	}
	return moves
}

func (s *school) end(code string) {
	s.Rooms = slices.DeleteFunc(s.Rooms, func(r *room.Room) bool { return r.Code == code })
}

// tables spells who sits with whom.
func (s *school) tables() string {
	var tables []string
	for _, r := range s.Rooms {
		tables = append(tables, strings.Join(slices.Sorted(slices.Values(r.Named())), ""))
	}
	slices.Sort(tables)
	return strings.Join(tables, " ")
}

func (s *school) expect(t *testing.T, why, want string) {
	t.Helper()
	if got := s.tables(); got != want {
		t.Fatalf("%s: got %s, want %s", why, got, want)
	}
}

func TestPartnersWhoFinishTogetherWaitForNewFaces(t *testing.T) {
	s := newSchool(t, 1, "a", "b", "c", "d")
	s.call(protocol.NewOpponent, "a", "b", "c", "d")
	s.call(protocol.NewOpponent, "b", "c")
	s.expect(t, "a pupil goes back to their game", "ab cd")
	s.end("1")
	if moves := s.call(protocol.NewOpponent, "a", "b"); moves[0].Last != "b" || moves[1].Last != "a" {
		t.Errorf("they are offered %+v", moves)
	}
	s.Now += 60_000
	s.call(protocol.AnyOpponent, "a")
	s.call(protocol.NewOpponent, "b")
	s.expect(t, "it takes both to choose each other", "a b cd")
	s.end("2")
	s.call(protocol.NewOpponent, "c", "d")
	s.expect(t, "the next to finish are shared out", "ac bd")
	s.Rooms = nil
	s.call(protocol.NewOpponent, "a", "b", "c", "d")
	s.expect(t, "those who have met least meet", "ad bc")
}

func TestTheLastOpponentIsTakenWhenChosenOrWhenThereIsNoOther(t *testing.T) {
	for name, c := range map[string]struct {
		pupils string
		wish   protocol.Opponent
		wait   int64
		want   string
	}{
		"both choose it":           {"abc", protocol.AnyOpponent, 0, "ab"},
		"a class of two":           {"ab", protocol.NewOpponent, 0, "ab"},
		"the third has long gone":  {"abc", protocol.NewOpponent, inClassFor, "ab"},
		"no wish, and too soon":    {"abc", "", patience - 1, "a b"},
		"no wish, and long enough": {"abc", "", patience, "ab"},
	} {
		s := newSchool(t, 1, strings.Split(c.pupils, "")...)
		s.call(c.wish, "a", "b")
		s.end("1")
		s.call(c.wish, "a", "b")
		s.Now += c.wait
		s.call(c.wish, "a")
		s.expect(t, name, c.want)
	}
}

// Pupils take from 2 to 7 s a turn, a game has from 15 to 26 turns, and each looks at its result for up to 6 s. Whoever
// waits calls every 2 s, as the page does, and half of them take their last opponent once that is offered.
func TestAClassOf28WaitsLittleAndMeetsNewFaces(t *testing.T) {
	type pupil struct {
		pace, since, next int64
		last              string
		settles, chose    bool
	}
	var all []int64
	for seed := range uint64(50) {
		var ids []string
		for i := range 28 {
			ids = append(ids, strconv.Itoa(i))
		}
		s, pupils, ends := newSchool(t, seed, ids...), map[string]*pupil{}, map[string]int64{}
		start := s.Now
		for _, id := range ids {
			pupils[id] = &pupil{pace: 2000 + s.rng.Int64N(5000), since: start, next: start, settles: s.rng.IntN(2) == 0}
		}
		var waits []int64
		s.began = func(r *room.Room) {
			ends[r.Code] = s.Now + (15+s.rng.Int64N(12))*(pupils[r.Seats[0].Player].pace+pupils[r.Seats[1].Player].pace)/2
			for seat, own := range r.Seats {
				p, other := pupils[own.Player], r.Seats[1-seat].Player
				if p.last == other && !p.chose {
					t.Fatalf("seed %d: %s meets %s twice running", seed, own.Player, other)
				}
				if p.last != "" { // the start is no wait
					waits = append(waits, s.Now-p.since)
				}
				p.since = ends[r.Code] + s.rng.Int64N(6000)
				p.last, p.next, p.chose = other, p.since, false
			}
		}
		for ; s.Now < start+20*60_000; s.Now += 100 {
			s.Rooms = slices.DeleteFunc(s.Rooms, func(r *room.Room) bool { return r.Phase == room.Playing && ends[r.Code] <= s.Now })
			for _, id := range ids {
				if p := pupils[id]; p.next <= s.Now {
					p.next, p.chose = s.Now+2000, p.settles && s.Now-p.since >= patience
					s.call(map[bool]protocol.Opponent{true: protocol.AnyOpponent, false: protocol.NewOpponent}[p.chose], id)
				}
			}
		}
		if slices.Sort(waits); len(waits) < 200 || waits[len(waits)/2] >= 10_000 {
			t.Errorf("seed %d: the median of %d waits is %d ms", seed, len(waits), waits[len(waits)/2])
		}
		all = append(all, waits...)
	}
	slices.Sort(all)
	t.Logf("%d waits: median %d ms, p90 %d ms, longest %d ms", len(all), all[len(all)/2], all[len(all)*9/10], all[len(all)-1])
}
