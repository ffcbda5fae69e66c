package room_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"flipside/game"
	"flipside/room"
)

func TestEverySmallRoomKeepsItsPromises(t *testing.T) {
	t.Parallel()
	for _, s := range []shape{
		{seats: 3, clock: true}, {seats: 3}, {seats: 2, clock: true}, {seats: 2},
		{seats: 2, clock: true, class: true}, {seats: 2, shared: true},
		{seats: 2, clock: true, rules: game.Rules{Team: true}}, {seats: 2, clock: true, rules: game.Rules{Open: true}}, {seats: 2, helped: true},
	} {
		t.Run(s.String(), func(t *testing.T) {
			t.Parallel()
			told := map[string]bool{}
			g := newGraph(s)
			fault := func(what string, at int32, then string) {
				if !told[what] {
					t.Errorf("%s: %s%s", what, g.story(at), then)
				}
				told[what] = true
			}
			var all prospects
			g.search(func(r *room.Room) { all.add(g, r) }, func(from int32, s *step) {
				if what := cmp.Or(stayers(s), results(g, s), series(g, s), waiters(s), rulesOfPlay(g, s), broken(s.after)); what != "" {
					fault(what, from, ", "+s.who+" "+s.what)
				}
			})
			nobodyIsStuck(g, &all, fault)
			t.Logf("visited %d states, by %d moves", len(g.states), len(g.edges))
		})
	}
}

func there(s room.Seat) bool { return s.Taken() && s.Bot == "" && s.Online }

// stayers checks that nobody who has been away for 30 s wins by a timeout, a resignation or a leave of somebody who is there.
func stayers(s *step) string {
	if s.before.Phase != room.Playing || s.after.Ending != room.EndedByTimeout && s.after.Ending != room.EndedByResigning {
		return ""
	}
	for _, seat := range s.after.Winners {
		winner := s.before.Seats[seat]
		if !winner.Online && now-winner.Since >= room.ClaimAfter && there(s.before.Seats[s.event.Seat]) {
			return "somebody who is away wins by a " + string(s.event.Kind)
		}
	}
	return ""
}

// results checks that a result never changes, and that nobody has two parts in it.
func results(g *graph, s *step) string {
	if s.after.Phase == room.Over && s.before.Phase == room.Over {
		if g.resultIn != s.before {
			g.resultIn, g.result = s.before, resultOf(g.viewer.View(s.before))
		}
		if resultOf(g.viewer.View(s.after)) != g.result {
			return "a result changes"
		}
	}
	for _, player := range g.people() {
		if partsOf(s.after, player) > 1 {
			return "a player has two parts in one game"
		}
	}
	return ""
}

// series checks that a series is the sum of its own players' games. A bot that sits down while somebody is missing is none of them.
func series(g *graph, s *step) string {
	for seat, sitter := range s.after.Seats {
		if sitter.Bot != "" && s.before.Seats[seat].Bot == "" && standsIn(sitter) != g.misses(s.after) {
			return "a bot is taken for one of the room's own players, or the other way round"
		}
	}
	ends := s.after.Phase == room.Over && s.before.Phase != room.Over && !s.after.Team && !slices.ContainsFunc(s.before.Seats, standsIn)
	for _, player := range g.people() {
		want := winsOf(s.before, player)
		if ends && len(s.after.Winners) == 1 && s.before.Seats[s.after.Winners[0]].Player == player {
			want++
		}
		if winsOf(s.after, player) != want {
			return "the series is not the sum of its games"
		}
	}
	return ""
}

// waiters checks that no game is dealt without somebody who has waited for it, while a bot or nobody has the seat.
func waiters(s *step) string {
	for _, w := range s.before.Waiters {
		spare := slices.ContainsFunc(s.after.Seats, func(seat room.Seat) bool { return !seat.Taken() || seat.Bot != "" && winsOf(s.before, w.ID) > 0 })
		if s.after.Round > s.before.Round && s.after.SeatOf(w.ID) == game.None && spare {
			return "a game is dealt without somebody who waits"
		}
	}
	return ""
}

// rulesOfPlay checks that a team wins whole and only by finding every pair, that no turn is kept after a pair but in the usual
// game, and that help shows nothing new and changes only when somebody asks or wins.
func rulesOfPlay(g *graph, s *step) string {
	r := s.after
	var in []int
	for seat, score := range r.Game.Scores {
		if !score.Out {
			in = append(in, seat)
		}
	}
	switch {
	case r.Team && len(r.Winners) > 0 && (!slices.Equal(r.Winners, in) || r.Ending != room.EndedByPairs):
		return "a team wins in part, or with cards left"
	case s.event.Kind == room.KindMatch && r.Phase == room.Playing && len(in) > 1 && (r.Game.Turn == s.before.Game.Turn) != r.Usual():
		return "the wrong seat moves after a pair"
	case !g.helped:
		return ""
	case !maps.Equal(r.Help, s.before.Help) && s.event.Kind != room.KindHelp && (s.before.Phase != room.Playing || len(r.Winners) != 1):
		return "help changes by itself"
	}
	if v := g.viewer.View(r); v.Reminders != nil && (v.Players[v.Turn].Help == 0 || len(v.Reminders.Cards) > len(r.Game.Glimpses)) {
		return "somebody is reminded who has no help, or of more than has been shown"
	}
	return ""
}

// misses reports whether somebody who has had a seat has none.
func (g *graph) misses(r *room.Room) bool {
	return slices.ContainsFunc(g.people(), func(player string) bool {
		return r.SeatOf(player) == game.None && slices.ContainsFunc(r.Former, func(f room.Former) bool { return f.Player == player })
	})
}

func winsOf(r *room.Room, player string) int {
	for _, s := range r.Seats {
		if s.Player == player {
			return s.Wins
		}
	}
	for _, f := range r.Former {
		if f.Player == player {
			return f.Wins
		}
	}
	return 0
}

func partsOf(r *room.Room, player string) (parts int) {
	for _, s := range r.Seats {
		if s.Player == player && !s.Late {
			parts++
		}
	}
	for _, f := range r.Former {
		if f.Player == player && f.Seat != game.None {
			parts++
		}
	}
	return parts
}

// prospects holds what nobodyIsStuck needs of each state, by seat.
type prospects struct {
	phase []room.Phase
	// sits is the same for all seats: no bot keeps anybody out.
	there, plays, sits [][3]bool
}

func (p *prospects) add(g *graph, r *room.Room) {
	var present, plays [3]bool
	for seat := range r.Seats {
		present[seat] = there(r.Seats[seat])
		plays[seat] = r.Closed || r.Phase == room.Playing && !r.Paused && !r.Game.Scores[seat].Out
	}
	sits := !g.botKeepsOut(r)
	p.phase, p.there = append(p.phase, r.Phase), append(p.there, present)
	p.plays, p.sits = append(p.plays, plays), append(p.sits, [3]bool{sits, sits, sits})
}

// nobodyIsStuck checks that whoever is there can reach a game with no help but from those who are in one, and that whoever has had a
// seat can get one back from a bot.
func nobodyIsStuck(g *graph, p *prospects, fault func(what string, at int32, then string)) {
	g.spread(p.plays, true)
	g.spread(p.sits, false)
	for id := range g.states {
		for seat := range g.seats {
			if p.there[id][seat] && !p.plays[id][seat] {
				fault("somebody is stuck in a room that is "+string(p.phase[id]), int32(id), "")
			}
		}
		if !p.sits[id][0] {
			fault("a bot keeps somebody's seat", int32(id), "")
		}
	}
}

// botKeepsOut reports whether a room has a bot, and no seat for somebody who has had one.
func (g *graph) botKeepsOut(r *room.Room) bool {
	for person, player := range g.people() {
		if r.Bots() == 0 || r.SeatOf(player) != game.None || winsOf(r, player) == 0 {
			continue
		}
		if back, _, _ := room.Apply(r, room.Join{Actor: g.actor(person), Name: player}, g.world); back.SeatOf(player) == game.None {
			return true
		}
	}
	return false
}
