package room_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/internal/rig/walk"
	"flipside/room"
)

func TestAnyCommandsLeaveALegalRoom(t *testing.T) {
	t.Parallel()
	var ref referee.Referee
	seed, kinds, before := ^uint64(0), map[room.Kind]int{}, ""
	for s := range walk.Rooms(120, 400) {
		if s.Seed != seed {
			seed, ref, before = s.Seed, referee.Referee{Partners: map[string]string{}}, fmt.Sprint(*s.Before)
		}
		if fmt.Sprint(*s.Before) != before {
			t.Fatalf("%v changed the room that it was given", s)
		}
		if before = fmt.Sprint(*s.After); s.After == s.Before {
			continue
		}
		kinds[s.Event.Kind]++
		for _, pair := range s.After.Game.Pairs() {
			ref.Partners[pair[0]], ref.Partners[pair[1]] = pair[1], pair[0]
		}
		if err := ref.Follow(protocol.State{Seq: s.After.Seq, Event: s.Event, Room: s.After.View()}); err != nil {
			t.Fatalf("%v: %v", s, err)
		}
		if broken := broken(s.After); broken != "" {
			t.Fatalf("%v: %s in %+v", s, broken, s.After)
		}
	}
	if len(kinds) != 21 {
		t.Errorf("the walks made only these events: %v", kinds)
	}
}

func broken(r *room.Room) string {
	mover := r.Seats[r.Game.Turn]
	for seat, s := range r.Seats {
		if s.Taken() && r.SeatOf(s.Player) != seat {
			return "a player has two seats"
		}
	}
	switch playing := r.Phase == room.Playing; {
	case playing && (r.Game.Over() || !mover.Taken() || r.Game.Scores[r.Game.Turn].Out):
		return "nobody can move"
	case playing && mover.Bot != "" && !r.Paused && r.Due() == 0:
		return "a bot will never move"
	case (!playing || r.Paused) && r.Deadline != 0:
		return "a clock runs outside play"
	case (r.Phase == room.Over) != (r.Winners != nil) || (r.Phase == room.Over) != (r.Ending != ""):
		return "winners and phase disagree"
	case slices.ContainsFunc(r.Winners, func(seat int) bool { return r.Game.Scores[seat].Out }):
		return "a seat that is out has won"
	case r.Rules != r.Game.Rules:
		return "the room and its game have other rules"
	case playing && len(r.Help) > 0 && !r.Helped:
		return "a game with help passes for one without"
	}
	return ""
}

// playerOf returns whose command it is. A tick is nobody's.
func playerOf(c room.Command) string {
	if player := reflect.ValueOf(c).FieldByName("Player"); player.IsValid() {
		return player.String()
	}
	return ""
}

func sameSeats(a, b *room.Room) bool {
	return a.Fewer == b.Fewer && a.Kept == b.Kept && slices.EqualFunc(a.Seats, b.Seats, func(x, y room.Seat) bool { return x.Taken() == y.Taken() })
}

// A result is who played a game that is over and how they did, as a client reads it from the view.
type result struct {
	ending room.Ending
	rows   [game.MaxSeats]struct {
		id                 string
		pairs, turns, wins int
		won                bool
	}
}

func resultOf(v room.View) result {
	r := result{ending: v.Ending}
	note := func(seat int, id string, pairs, turns, wins int) {
		row := &r.rows[seat]
		row.id += id // so that two in one seat show
		row.pairs, row.turns, row.wins, row.won = pairs, turns, wins, slices.Contains(v.Winners, seat)
	}
	for seat, p := range v.Players {
		if p != nil && !p.Late {
			note(seat, p.ID, p.Pairs, p.Turns, p.Wins)
		}
	}
	for _, p := range v.Left {
		note(p.Seat, p.ID, p.Pairs, p.Turns, p.Wins)
	}
	return r
}

func TestAResultNeverChangesAndTheSeriesIsEachPlayersWins(t *testing.T) {
	t.Parallel()
	var seed uint64
	wins, returns := map[string]int{}, 0
	for s := range walk.Rooms(300, 600) {
		if s.Seed != seed {
			seed, wins = s.Seed, map[string]int{}
		}
		before, after := s.Before.View(), s.After.View()
		switch {
		case after.Phase != room.Over:
		case before.Phase == room.Over && resultOf(before) != resultOf(after):
			t.Fatalf("%v changed the result from %v to %v", s, resultOf(before), resultOf(after))
		case before.Phase != room.Over && len(after.Winners) == 1 && len(after.Players) > 1 && !after.Team && !slices.ContainsFunc(s.Before.Seats, standsIn):
			wins[s.After.Seats[after.Winners[0]].Player]++
		}
		for _, p := range after.Players {
			if p != nil && p.Bot == "" && p.Wins != wins[p.ID] {
				t.Fatalf("%v: %s has %d wins, want %d", s, p.ID, p.Wins, wins[p.ID])
			}
			if p != nil && p.Wins > 0 && s.Before.SeatOf(p.ID) == game.None {
				returns++
			}
		}
	}
	if returns < 50 {
		t.Errorf("only %d winners came back", returns)
	}
}

func TestARoomRemembersOnlySoManyWhoHaveGone(t *testing.T) {
	w := room.World{Now: 1, Rand: rand.New(rand.NewPCG(0, 0)), NextGame: func() (string, []deck.Pair) { return "game", deck.Find(deck.Default).Pairs }}
	r, host := room.New("SERIES", "", room.Settings{SeatCount: 2, Rows: 2, Cols: 2}, nil, w), room.Actor{Player: "host", Conn: 1}
	for i := range 40 {
		guest := room.Actor{Player: fmt.Sprint(i), Conn: 1}
		for _, c := range []room.Command{
			room.Join{Actor: host}, room.Join{Actor: guest}, room.Rematch{Actor: host, GameID: "game"}, room.Rematch{Actor: guest, GameID: "game"},
			room.Resign{Actor: host, GameID: "game"}, room.Leave{Actor: guest},
		} {
			r, _, _ = room.Apply(r, c, w)
		}
	}
	if len(r.Former) != 32 || r.Former[0].Player != "8" {
		t.Errorf("it remembers %v", r.Former)
	}
}

// A commit whose answer was lost is tried again. Its player waits meanwhile, but anybody else may have acted.
func TestEveryCommandIsHarmlessTwiceWhateverOthersDidInBetween(t *testing.T) {
	t.Parallel()
	var seed uint64
	last, repeats := map[string]walk.Step{}, map[string]int{}
	for s := range walk.Rooms(120, 400) {
		if s.Seed != seed {
			seed, last = s.Seed, map[string]walk.Step{}
		}
		if s.After == s.Before {
			continue
		}
		if _, together := s.Command.(room.LeaveTogether); together { // it is a command of everybody on that device
			maps.DeleteFunc(last, func(player string, _ walk.Step) bool { return s.After.SeatOf(player) == game.None })
		}
		if _, replace := s.Command.(room.Replace); replace { // those who didn't answer it have lost their seats, and can join anew
			maps.DeleteFunc(last, func(player string, _ walk.Step) bool { return s.After.SeatOf(player) != s.Before.SeatOf(player) })
		}
		if player := playerOf(s.Command); player != "" {
			last[player] = s
		}
		for player, earlier := range last {
			if _, hold := earlier.Command.(room.Hold); hold && s.After.SeatOf(player) == game.None {
				continue // it has lapsed, and the caller still needs a seat
			}
			if add, is := earlier.Command.(room.AddBot); is && s.After.Bots() == add.Bots {
				continue // its bot has made way for somebody, and the room again has as few as were seen
			}
			if _, rematch := earlier.Command.(room.Rematch); rematch && s.After.Kept && earlier.After != s.After && s.After.Phase == room.Over {
				continue // a kept room is asked again so that it goes on without those who have gone since
			}
			if _, replace := earlier.Command.(room.Replace); replace && earlier.After != s.After && !sameSeats(earlier.After, s.After) {
				continue // it is for whoever is missing when it arrives
			}
			if _, replace := earlier.Command.(room.Replace); replace && earlier.Before.Phase == room.Waiting && s.After.Phase == room.Over {
				continue // a whole game later, it can't be told from one that asks for a rematch
			}
			w := room.World{Now: earlier.Now, Rand: rand.New(rand.NewPCG(0, 0)), NextGame: func() (string, []deck.Pair) { return "again", nil }}
			again, _, _ := room.Apply(s.After, earlier.Command, w)
			if earlier.Event.Kind == room.KindWait && earlier.After != s.After && again.SeatOf(player) != game.None {
				continue // the seat that it waited for can now be had
			}
			if again != s.After && fmt.Sprint(again.Seats, again.Game, again.Step) != fmt.Sprint(s.After.Seats, s.After.Game, s.After.Step) {
				t.Fatalf("%v changed the room again after %v", earlier, s)
			}
			if earlier.After != s.After {
				repeats[fmt.Sprintf("%T", earlier.Command)]++
			}
		}
	}
	if len(repeats) != 17 {
		t.Errorf("only these were repeated after another's: %v", repeats)
	}
}

func TestBadOptionsNameTheFieldAndWhatIsAllowed(t *testing.T) {
	for options, want := range map[string]string{
		`{"seats":0}`: "seats must be from 1 to 6", `{"seats":7}`: "seats must be from 1 to 6",
		`{"rows":1}`: "rows must be from 2 to 10", `{"cols":11}`: "cols must be from 2 to 10",
		`{"rows":3}`: "an even number", `{"rows":10,"cols":10}`: "needs 50 pairs, and this deck has 20",
		`{"turnSeconds":-1}`: "turnSeconds must be from 0", `{"bots":["clever"]}`: "easy, medium, hard or perfect",
		`{"seats":1,"bots":["easy","easy"]}`: "bots can take at most",
	} {
		var o room.Options
		if err := json.Unmarshal([]byte(options), &o); err != nil {
			t.Fatal(err)
		}
		if _, err := o.Settle(deck.Find("shapes")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", options, err, want)
		}
	}
}

func TestASmallDeckGetsTheLargestGridThatFits(t *testing.T) {
	for pairs, want := range map[int]string{2: "2×2", 3: "2×3", 5: "2×5", 6: "3×4", 7: "2×7", 8: "4×4", 9: "3×6", 10: "4×5", 99: "4×5"} {
		s, err := room.Options{}.Settle(&deck.Deck{Pairs: deck.Find(deck.Default).Pairs[:min(pairs, 50)]})
		if got := fmt.Sprintf("%d×%d", s.Rows, s.Cols); err != nil || got != want {
			t.Errorf("%d pairs: got %s and %v, want %s", pairs, got, err, want)
		}
	}
}

func FuzzOptions(f *testing.F) {
	f.Add(`{"seats":3,"rows":2,"cols":10,"turnSeconds":1,"public":true,"bots":["easy","perfect"]}`, uint8(9))
	f.Fuzz(func(t *testing.T, options string, pairs uint8) {
		var o room.Options
		d := &deck.Deck{Pairs: deck.Find(deck.Default).Pairs[:pairs%55]}
		if json.Unmarshal([]byte(options), &o) != nil {
			return
		}
		settings, err := o.Settle(d)
		if err != nil {
			return
		}
		w := room.World{Now: 1, Rand: rand.New(rand.NewPCG(0, 0)), NextGame: func() (string, []deck.Pair) { return "game", d.Pairs }}
		r := room.New("FUZZED", "", settings, o.Bots, w)
		if v := r.View(); broken(r) != "" || len(v.Grid) != v.Rows*v.Cols || len(v.Grid) > 100 || len(v.Players) > game.MaxSeats {
			t.Errorf("%s opens %+v", options, r)
		}
	})
}

func TestPairsThatShareAFaceCountOnceTowardsAGrid(t *testing.T) {
	d := &deck.Deck{Pairs: []deck.Pair{{"3×4", "12"}, {"2×6", "12"}, {"5×5", "25"}}}
	s, err := room.Options{}.Settle(d)
	_, refusal := room.Options{Rows: new(2), Cols: new(3)}.Settle(d)
	if err != nil || s.Rows*s.Cols != 4 || !strings.Contains(fmt.Sprint(refusal), "only 2 that share no face") {
		t.Errorf("got %d×%d and %v, and for 2×3 %v", s.Rows, s.Cols, err, refusal)
	}
}
