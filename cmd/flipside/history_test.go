package main

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"flipside/game"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// An op is one entry of a room's history.
type op struct {
	// kind is "flip" (accepted at step), "timeout" (of that step), "read" (the API said step) or "told" (a socket was sent step).
	kind string
	step int
}

// history adds what the sockets saw to the reads. The steps are the games' records, which say which were timeouts. One
// can't have come before a deadline that was shown for it, and may have come at any time after.
func (s *stage) history(steps []int, history []porcupine.Operation) []porcupine.Operation {
	deadlines := map[int]time.Time{}
	for _, seen := range s.seen {
		history = append(history, porcupine.Operation{Input: op{"told", seen.Room.Step}, Call: seen.at.UnixNano(), Return: seen.at.UnixNano() + 1})
		if _, known := deadlines[seen.Room.Step]; !known && seen.Room.Deadline != 0 {
			deadlines[seen.Room.Step] = time.UnixMilli(int64(seen.Room.Deadline))
		}
	}
	const clockError = 100 * time.Millisecond // a node's reading of Redis's time
	for step, card := range steps {
		if card == game.TimedOut {
			earliest := int64(0)
			if deadline, known := deadlines[step]; known {
				earliest = deadline.Add(-clockError).UnixNano()
			}
			history = append(history, porcupine.Operation{Input: op{"timeout", step}, Call: earliest, Return: math.MaxInt64})
		}
	}
	for _, f := range s.flipped {
		if f.step >= len(steps) || steps[f.step] != game.TimedOut { // after a drop, a client can't tell that its flip lost to one
			history = append(history, porcupine.Operation{Input: op{"flip", f.step}, Call: f.sent.UnixNano(), Return: f.answer.UnixNano()})
		}
	}
	return history
}

// linearizable holds a room to a counter of steps, which a flip or a timeout compares and swaps.
func linearizable(history []porcupine.Operation) bool {
	model := porcupine.Model{
		Init: func() any { return 0 },
		Step: func(state, input, _ any) (bool, any) {
			step, o := state.(int), input.(op)
			switch o.kind {
			case "read":
				return step == o.step, step
			case "told":
				return step >= o.step, step
			}
			return step == o.step, step + 1
		},
	}
	return porcupine.CheckOperationsTimeout(model, history, 2*rig.Patience) == porcupine.Ok
}

func TestTheModelOfARoomWithAClockCanFail(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	told := func(second int64, step int) sighting {
		return sighting{at: at(second), State: protocol.State{Room: room.View{Step: step, Deadline: room.Time(at(second + 10).UnixMilli())}}}
	}
	read := func(second int64, step int) []porcupine.Operation {
		return []porcupine.Operation{{Input: op{"read", step}, Call: at(second).UnixNano(), Return: at(second).UnixNano() + 1}}
	}
	flips := []flipping{{1, at(22), at(23)}}
	for name, c := range map[string]struct {
		seen  []sighting
		reads []porcupine.Operation
		want  bool
	}{
		"a timeout and then a flip":       {[]sighting{told(10, 0), told(21, 1), told(23, 2)}, read(24, 2), true},
		"a timeout before its deadline":   {[]sighting{told(10, 0), told(15, 1)}, nil, false},
		"a flip told before it was sent":  {[]sighting{told(10, 0), told(21, 2)}, nil, false},
		"a read of a step that none took": {[]sighting{told(10, 0)}, read(24, 3), false},
		"a read that lacks a flip":        {[]sighting{told(10, 0)}, read(24, 1), false},
	} {
		s := &stage{seen: c.seen, flipped: flips}
		if got := linearizable(s.history([]int{game.TimedOut, 7}, c.reads)); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func (s *stage) checkNothingSeenIsLost(t *testing.T) {
	views, last := map[int]string{}, [3]int{}
	for _, seen := range s.seen {
		view := rig.JSON(seen.Room)
		if other, ok := views[seen.Seq]; ok && other != view || seen.Seq < last[seen.socket] {
			t.Errorf("room %s: what was seen is lost: seq %d came after %d, as\n%s\nand was\n%s", s.code, seen.Seq, last[seen.socket], view, other)
			return
		}
		views[seen.Seq], last[seen.socket] = view, seen.Seq
	}
}

// checkGames holds each game's record to what was seen of it. It returns the card that was flipped at each step of
// the room, or game.TimedOut.
func (s *stage) checkGames(t *testing.T, site *rig.Site) (steps []int) {
	for _, end := range s.ends {
		review, turns := rig.Get[protocol.Review](site, "games/"+end.Game), [2]int{}
		for _, turn := range review.History {
			if steps = append(steps, turn.Cards...); turn.Verdict == game.Unfinished {
				steps = append(steps, game.TimedOut)
			}
			turns[turn.Seat]++
		}
		if len(steps) != end.Step || turns != [2]int{end.Players[0].Turns, end.Players[1].Turns} {
			t.Errorf("room %s: a record of %d steps and %v turns ends in %s", s.code, len(steps), turns, rig.JSON(end))
			return nil
		}
	}
	for _, seen := range s.seen {
		if cards := seen.Event.Cards; len(cards) > 0 && steps[seen.Room.Step-1] != cards[len(cards)-1] {
			t.Errorf("room %s: step %d was seen as %v, and recorded as %d", s.code, seen.Room.Step, cards, steps[seen.Room.Step-1])
		}
	}
	return steps
}

// checkTotals holds each player's totals to the records of their room's games. A game that a failover undid has none.
func (tr *troupe) checkTotals() {
	for _, s := range tr.rooms {
		games := map[string]bool{}
		s.mu.Lock()
		for _, seen := range s.seen {
			games[seen.Room.Game] = true
		}
		s.mu.Unlock()
		var want [2]protocol.Profile
		for id := range games {
			var answer rig.Answer
			rig.Eventually(tr.t, "a game can be looked up", func() bool {
				answer = tr.site.Call("GET /api/v1/games/"+id, "", "")
				return answer.Status == 200 || answer.Status == 404
			})
			review := rig.Decode[protocol.Review](answer.Body)
			for seat, p := range review.Players {
				w := &want[seat]
				w.Games, w.Pairs, w.Turns = w.Games+1, w.Pairs+p.Pairs, w.Turns+p.Turns
				if len(review.Winners) == 2 {
					w.Draws++
				} else if review.Winners[0] == seat {
					w.Wins++
				}
			}
		}
		for seat, w := range want {
			var got protocol.Profile
			rig.Eventually(tr.t, "every game is counted", func() bool {
				got = rig.Decode[protocol.Profile](tr.site.Call("GET /api/v1/players/"+s.players[seat].ID, "", "").Body)
				return got.Games >= max(w.Games, 1)
			})
			if got, want := fmt.Sprint(got.Games, got.Wins, got.Draws, got.Pairs, got.Turns), fmt.Sprint(w.Games, w.Wins, w.Draws, w.Pairs, w.Turns); got != want {
				tr.t.Errorf("room %s, seat %d: the totals are %s, and the games add up to %s", s.code, seat, got, want)
			}
		}
	}
}
