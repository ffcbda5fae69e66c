package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
)

func TestScenarios(t *testing.T) {
	file, err := os.ReadFile("testdata/scenarios.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, scenario := range strings.Split(string(file), "\n== ")[1:] {
		lines := strings.Split(strings.TrimSpace(scenario), "\n")
		name, options, _ := strings.Cut(lines[0], " {")
		t.Run(name, func(t *testing.T) {
			s := newStage(t, "{"+cmp.Or(options, "}"))
			for _, line := range lines[1:] {
				command, want, _ := strings.Cut(line, "=>")
				got := s.run(strings.Fields(command))
				for fact := range strings.FieldsSeq(want) {
					if !slices.Contains(got, fact) {
						t.Fatalf("%s\nwant %s among %v", line, fact, got)
					}
				}
				if want == "" && s.err != nil {
					t.Fatalf("%s: %v", line, s.err)
				}
			}
		})
	}
}

type stage struct {
	room  *Room
	world World
	conns map[string]Conn
	last  Command
	err   error
}

func newStage(t *testing.T, options string) *stage {
	o := struct {
		Options
		Queue, Class bool
	}{Options: Options{Rows: new(2), Cols: new(3)}}
	if err := json.Unmarshal([]byte(options), &o); err != nil {
		t.Fatal(err)
	}
	settings, err := o.Settle(deck.Find(deck.Default))
	if err != nil {
		t.Fatal(err)
	}
	if o.Queue {
		settings.Queue = "queue"
	}
	if o.Class {
		settings.Queue, settings.Class = "queue", "class"
	}
	games := 0
	s := &stage{conns: map[string]Conn{}, world: World{Now: 1e12, Rand: rand.New(rand.NewPCG(1, 1)), NextGame: func() (string, []deck.Pair) {
		games++
		return strconv.Itoa(games), deck.Find(deck.Default).Pairs
	}}}
	s.room = New("SCENES", "ada", settings, o.Bots, s.world)
	s.room.Starter, s.room.Game.Turn = 0, 0
	for card := range 6 {
		s.room.Game.Solution[card] = game.Card{Face: string(rune('a' + card%3)), Pair: card % 3}
	}
	return s
}

// run applies a scenario's command, and returns the facts that hold afterwards.
func (s *stage) run(words []string) []string {
	who, verb, r := words[0], words[1], s.room
	n, _ := strconv.Atoi(words[len(words)-1])
	if verb == "join" || verb == "queue" { // those whose names begin alike share a device
		s.conns[who] = NewConn(uint32(who[0]), uint32(r.Seq))
	}
	actor := Actor{who, s.conns[who]}
	command := map[string]Command{
		"join": Join{actor, who, "node", false}, "queue": Join{actor, who, "node", true}, "flip": Flip{actor, n, r.Step}, "drop": Presence{actor, false}, "again": s.last,
		"resign": Resign{actor, r.GameID}, "rematch": Rematch{actor, r.GameID}, "leave": Leave{actor},
		"hold": Hold{who, who}, "release": Release{who}, "bot": AddBot{actor, bot.Easy, r.Bots()},
		"claim": Claim{actor, r.GameID, false}, "off": Claim{actor, r.GameID, true}, "leave-together": LeaveTogether{actor},
		"keep": Keep{actor, false}, "unkeep": Keep{actor, true}, "forget": Forget{who}, "choose": Choose{actor, r.GameID, Choice{"food", 2, n, r.Rules}},
		"help": Help{actor, r.SeatOf(words[min(2, len(words)-1)]), n, false}, "unhelp": Help{Actor: actor, Off: true},
		"rules":   Choose{actor, r.GameID, Choice{r.Deck, r.Rows, r.Cols, game.Rules{Team: slices.Contains(words, "team"), Open: slices.Contains(words, "open")}}},
		"replace": Replace{actor, r.GameID, Substitute(words[len(words)-1]), bot.Easy},
		"pause":   Pause{}, "resume": Pause{true}, "close": Close{}, "rename": Rename{who, words[len(words)-1]},
	}[verb]
	if who == "wait" || who == "outage" {
		command, s.world.Now = Tick{who == "outage"}, s.world.Now+1000*int64(n)
	}
	if who == "fetch" { // the pairs that later commands come with
		command, s.world.Deck = Tick{}, verb
	}
	var event Event
	s.room, event, s.err = Apply(r, command, s.world)
	s.last = command
	refusal := map[error]string{
		ErrFull: "full", ErrNotSeated: "not_seated", ErrStaleStep: "stale_step", ErrNotPlaying: "not_playing",
		ErrNotYourTurn: "not_your_turn", game.ErrBadCard: "bad_card", ErrTooSoon: "too_soon",
		ErrMatched: "matched", ErrOtherDeck: "other_deck", ErrBadHelp: "bad_help",
	}[s.err]
	return append(s.facts(), cmp.Or(refusal, string(event.Kind), "nothing"))
}

func (s *stage) facts() []string {
	v, grid, miss, clock, seeking := s.room.View(), "", "", "none", "filled"
	for _, face := range v.Grid {
		grid += cmp.Or(string(face), ".")
	}
	if v.Miss != nil {
		miss = v.Miss.Faces[0] + v.Miss.Faces[1]
	}
	if v.Deadline != 0 {
		clock = fmt.Sprint((int64(v.Deadline) - s.world.Now) / 1000)
	}
	if s.room.Seeking() {
		seeking = "seeking"
	}
	reminders := ""
	if v.Reminders != nil {
		reminders = strings.Join(v.Reminders.Faces, "")
	}
	var left, queue []string
	for _, p := range v.Left {
		left = append(left, fmt.Sprint(strings.ReplaceAll(p.Name, " ", "_"), ":", p.Pairs, ":", p.Wins))
	}
	for _, p := range v.Waiting {
		queue = append(queue, p.Name)
	}
	expects := slices.DeleteFunc([]string{"ada", "bo", "cy"}, func(player string) bool { return !s.room.Expects(player) })
	each := func(field func(*Player) any) string {
		values := slices.Repeat([]string{"-"}, len(v.Players))
		for seat, p := range v.Players {
			if p != nil {
				values[seat] = fmt.Sprint(field(p))
			}
		}
		return strings.Join(values, ",")
	}
	return append([]string{"winners=" + strings.ReplaceAll(fmt.Sprint(v.Winners), " ", ",")}, string(v.Phase), seeking, "grid="+grid, "miss="+miss, "clock="+clock,
		fmt.Sprint("turn=", v.Turn), fmt.Sprint("step=", v.Step), "seats="+each(func(p *Player) any { return strings.ReplaceAll(p.Name, " ", "_") }),
		"pairs="+each(func(p *Player) any { return p.Pairs }), "turns="+each(func(p *Player) any { return p.Turns }),
		"wins="+each(func(p *Player) any { return p.Wins }), "timeouts="+each(func(p *Player) any { return p.Timeouts }),
		fmt.Sprint("kept=", v.Kept), fmt.Sprintf("game=%s:%d:%d", v.Deck, len(v.Grid), v.Round), fmt.Sprint("next=", v.Next.Deck, v.Next.Rows*v.Next.Cols),
		"ending="+string(v.Ending), "left="+strings.Join(left, ","), "queue="+strings.Join(queue, ","), "expects="+strings.Join(expects, ","),
		fmt.Sprint("cancelled=", v.Cancelled), "shared="+each(func(p *Player) any { return p.Shared }),
		"help="+each(func(p *Player) any { return p.Help }), "reminders="+reminders, fmt.Sprint("helping=", v.Helping), fmt.Sprint("helped=", v.Helped),
		fmt.Sprint("team=", v.Team), fmt.Sprint("faces=", len(v.Faces)),
		"asked="+each(func(p *Player) any { return max(int64(p.AskedSince)+answerFor-s.world.Now, 0) / 1000 }))
}

func TestAGameThatReachesItsLimitOfTurnsSaysSo(t *testing.T) {
	s := newStage(t, `{"seats":1}`)
	s.run([]string{"ada", "join"})
	for card := 0; s.room.Phase == Playing; card = 1 - card {
		s.room, _, _ = Apply(s.room, Flip{Actor{"ada", s.conns["ada"]}, card, s.room.Step}, s.world)
	}
	if s.room.Ending != EndedByTurns {
		t.Errorf("the ending is %s", s.room.Ending)
	}
}
