package room_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/room"
)

// The search visits every state of a small room. Its time stands still at now, and a room's own times move back instead.
// Two rooms are one state if they differ only in what fingerprint leaves out.

const (
	now = 1_800_000_000_000
	// stride is how long a wait is, and a turn's clock.
	stride = room.ClaimAfter
	day    = 24 * 60 * 60 * 1000
)

var fourCards = []game.Card{{Face: "a"}, {Face: "b", Pair: 1}, {Face: "a"}, {Face: "b", Pair: 1}}

// A shape is a kind of small room. One person more than it has seats comes and goes there.
type shape struct {
	seats        int
	clock, class bool
	// shared has the first two people on one device.
	shared bool
	// rules are those of every game. With helped, one seat turns help on and off for the other.
	rules  game.Rules
	helped bool
}

func (s shape) people() []string { return []string{"ada", "bo", "cy", "di"}[:s.seats+1] }

func (s shape) actor(person int) room.Actor {
	device := uint32(person + 1)
	if s.shared && person == 1 {
		device = 1
	}
	return room.Actor{Player: s.people()[person], Conn: room.NewConn(device, 1)}
}

// A move is one thing that can happen next.
type move struct {
	who, what string
	command   room.Command
	// after is the time that passes first.
	after int64
}

// A step is a move that changed a room. Its before has the move's time behind it.
type step struct {
	move
	before, after *room.Room
	event         room.Event
}

// What a move needs of anybody, besides a seat's own doing.
const (
	// byItself is time, a bot, a teacher who resumes, and somebody in the game taking their turn or claiming it.
	byItself = game.MaxSeats + iota
	// byChance is whatever nobody can count on.
	byChance
)

type edge struct {
	from, to int32
	by       int8
	// seats has, for each seat of the one state, which it is in the other.
	seats order
}

// An order lists a small room's seats.
type order [3]int8

type state struct {
	// room is dropped once its moves have been made: to keep them all would slow the collector.
	room   *room.Room
	order  order
	parent int32
	move   string
}

// A graph is all that can become of a room.
type graph struct {
	shape
	states []state
	edges  []edge
	world  room.World
	dice   *rand.PCG
	viewer room.Viewer
	// result is that of resultIn, which is kept for all the moves that start there.
	result   result
	resultIn *room.Room
}

func newGraph(s shape) *graph {
	g := &graph{shape: s, dice: rand.NewPCG(0, 0)}
	pairs := []deck.Pair{{"a", "a"}, {"b", "b"}}
	g.world = room.World{Now: now, Rand: rand.New(g.dice), NextGame: func() (string, []deck.Pair) { return "dealt", pairs }}
	return g
}

// search visits the states nearest to a new room first, so the story of each is a shortest one. It shows each state to
// see, in order, and each step to check.
func (g *graph) search(see func(r *room.Room), check func(from int32, s *step)) {
	settings := room.Settings{SeatCount: g.seats, Rows: 2, Cols: 2, Deck: "first", Rules: g.rules}
	if g.clock {
		settings.TurnSeconds = stride / 1000
	}
	if g.class {
		settings.Queue, settings.Class = "queue", "class"
	}
	known := map[string]int32{}
	var key []byte
	visit := func(r *room.Room, parent int32, m *move) (id int32, seats order) {
		var in order
		key, in = g.fingerprint(key[:0], r)
		id, seen := known[string(key)]
		if !seen {
			id = int32(len(g.states))
			known[string(key)] = id
			g.states = append(g.states, state{g.tidy(r), in, parent, m.who + " " + m.what})
		}
		for i, seat := range in[:g.seats] {
			seats[seat] = g.states[id].order[i]
		}
		return id, seats
	}
	visit(room.New("SEARCH", "ada", settings, nil, g.world), -1, &move{})
	var moves []move
	for from := int32(0); int(from) < len(g.states); from++ {
		r := g.states[from].room
		g.states[from].room = nil
		see(r)
		moves = g.moves(moves[:0], r)
		for _, m := range moves {
			s := g.take(r, m)
			if s.after == r {
				continue
			}
			check(from, &s)
			to, seats := visit(s.after, from, &m)
			g.edges = append(g.edges, edge{from, to, doer(r, &m), seats})
		}
	}
}

func (g *graph) take(r *room.Room, m move) step {
	s := step{move: m, before: r}
	if m.after > 0 || m.what == "moves" {
		s.before = aged(r, m.after)
	}
	if m.what == "passes for the third time" {
		s.before.Game = r.Game.Clone()
		s.before.Game.Scores[r.Game.Turn].Timeouts = 2
	}
	g.dice.Seed(1, 1)
	s.after, s.event, _ = room.Apply(s.before, m.command, g.world)
	return s
}

// aged returns a room as it is so many ms later. Whatever falls due meanwhile is due just now.
func aged(r *room.Room, ms int64) *room.Room {
	r = new(*r)
	r.Seats = slices.Clone(r.Seats)
	for i := range r.Seats {
		r.Seats[i].Since -= ms
	}
	if r.Asked != 0 {
		r.Asked -= ms
	}
	if r.Deadline != 0 {
		r.Deadline = now
	}
	return r
}

func doer(r *room.Room, m *move) int8 {
	switch m.what {
	case "passes", "passes for the third time", "moves", "resumes", "flips", "finds a pair", "misses":
		return byItself
	case "drops", "leaves", "leaves together", "is deleted", "is released":
		return byChance
	}
	switch seat := r.SeatOf(m.who); {
	case seat == game.None:
		return byChance
	case m.what == "claims" && !r.Game.Scores[seat].Out:
		return byItself
	default:
		return int8(seat)
	}
}

// moves appends every command, absence and return that could change a room.
func (g *graph) moves(moves []move, r *room.Room) []move {
	switch {
	case r.Deadline != 0 && r.Seats[r.Game.Turn].Bot != "":
		moves = append(moves, move{who: "a bot", what: "moves", command: room.Tick{}})
		moves = flips(moves, r, room.Actor{Player: r.Seats[r.Game.Turn].Player}) // what it would do with another memory
	case r.Deadline != 0:
		moves = append(moves, move{"30 s", "passes", room.Tick{}, stride}, move{"a turn", "passes for the third time", room.Tick{}, stride},
			move{"an outage", "passes", room.Tick{Outage: true}, stride})
	case r.Round == 1 && r.Phase == room.Waiting || g.class:
		moves = append(moves, move{"30 s", "passes", room.Tick{}, stride}, move{"a day", "passes", room.Tick{}, day})
	default:
		moves = append(moves, move{"30 s", "passes", room.Tick{}, stride})
	}
	if g.class {
		moves = append(moves, move{who: "the class", what: "pauses", command: room.Pause{}},
			move{who: "the class", what: "resumes", command: room.Pause{Off: true}}, move{who: "the class", what: "ends", command: room.Close{}})
	}
	for person := range g.people() {
		moves = g.movesOf(moves, r, g.actor(person))
	}
	return moves
}

func (g *graph) movesOf(moves []move, r *room.Room, a room.Actor) []move {
	add := func(what string, c room.Command) { moves = append(moves, move{who: a.Player, what: what, command: c}) }
	add("drops", room.Presence{Actor: a})
	add("is deleted", room.Forget{Player: a.Player})
	if g.class {
		add("is held", room.Hold{Player: a.Player, Name: a.Player})
		add("is released", room.Release{Player: a.Player})
	}
	seat := r.SeatOf(a.Player)
	if seat == game.None || !r.Seats[seat].Online {
		add("joins", room.Join{Actor: a, Name: a.Player, Wait: true})
		return moves
	}
	add("leaves", room.Leave{Actor: a})
	if g.shared {
		add("leaves together", room.LeaveTogether{Actor: a})
	}
	if other := (seat + 1) % g.seats; g.helped {
		add("gives help, or ends it", room.Help{Actor: a, Seat: other, Level: room.MaxHelp, Off: len(r.Help) > 0})
	}
	if r.Phase != room.Playing {
		add("keeps the room, or no longer", room.Keep{Actor: a, Off: r.Kept})
		add("adds a bot", room.AddBot{Actor: a, Level: bot.Hard, Bots: r.Bots()})
		add("asks for a rematch", room.Rematch{Actor: a, GameID: r.GameID})
		add("invites somebody", room.Replace{Actor: a, GameID: r.GameID, With: room.WithGuest})
		add("takes a bot", room.Replace{Actor: a, GameID: r.GameID, With: room.WithBot, Level: bot.Hard})
		add("plays on", room.Replace{Actor: a, GameID: r.GameID, With: room.WithNobody})
		add("chooses cards", room.Choose{Actor: a, GameID: r.GameID, Choice: room.Choice{Deck: "other", Rows: 2, Cols: 2, Rules: g.rules}})
		return moves
	}
	add("resigns", room.Resign{Actor: a, GameID: r.GameID})
	add("claims", room.Claim{Actor: a, GameID: r.GameID})
	add("calls it off", room.Claim{Actor: a, GameID: r.GameID, Off: true})
	if seat != r.Game.Turn {
		return moves
	}
	return flips(moves, r, a)
}

func flips(moves []move, r *room.Room, a room.Actor) []move {
	flip := func(what string, card int) move {
		return move{who: a.Player, what: what, command: room.Flip{Actor: a, Card: card, Step: r.Step}}
	}
	first := r.Game.First
	if first == game.None {
		return append(moves, flip("flips", slices.Index(r.Game.Owners, game.None)))
	}
	return append(moves, flip("finds a pair", (first+2)%4), flip("misses", (first+1)%4))
}

// tidy lays every game's cards alike, and gives each person whom the room knows wins that are nobody else's.
func (g *graph) tidy(r *room.Room) *room.Room {
	r = new(*r)
	r.Game = r.Game.Clone()
	r.Game.Solution, r.Game.Moves, r.Deck = fourCards, nil, "first"
	r.Seats, r.Former = slices.Clone(r.Seats), slices.Clone(r.Former)
	for i := range r.Seats {
		r.Game.Scores[i].Timeouts = 0
		if !g.class || r.Round > 1 || r.Phase != room.Waiting { // a stranger who has not played yet is forgotten
			r.Seats[i].Wins = g.winsFor(r.Seats[i].Player)
		}
	}
	for i := range r.Former {
		r.Former[i].Wins = g.winsFor(r.Former[i].Player)
	}
	return r
}

func (g *graph) winsFor(player string) int { return 10 * (1 + slices.Index(g.people(), player)) }

func bits(flags ...bool) (b byte) {
	for i, set := range flags {
		if set {
			b |= 1 << i
		}
	}
	return b
}

// fingerprint appends all that the rules ask of a room, with its seats in the order that it returns. It leaves out names, which
// person is which, which cards have been shown, who found which pair, who has what help, counts that only grow, and what has no effect in the
// room's phase. Of three seats, it also leaves out which is which. A seat's run of timeouts is up to the move.
func (g *graph) fingerprint(key []byte, r *room.Room) ([]byte, order) {
	playing, unplayed := r.Phase == room.Playing, r.Round == 1 && r.Phase == room.Waiting
	key = append(key, r.Phase[0], bits(unplayed, r.Fewer, r.Inviting && r.Kept, r.Kept && r.Phase == room.Over, r.Paused, r.Closed, r.Deadline != 0, len(r.Help) > 0))
	if playing {
		key = append(key, bits(r.Game.Begun(), r.Game.First != game.None, slices.Max(r.Game.Owners) != game.None))
	}
	var seats [3]uint16
	for seat := range r.Seats {
		seats[seat] = describe(r, seat)
	}
	in := order{0, 1, 2}
	switch {
	case g.seats > 2 && playing:
		in = order{int8(r.Game.Turn), int8(r.Game.Turn+1) % 3, int8(r.Game.Turn+2) % 3}
	case g.seats > 2:
		slices.SortFunc(in[:], func(a, b int8) int { return cmp.Compare(seats[a], seats[b]) })
	}
	for _, seat := range in[:g.seats] {
		key = binary.BigEndian.AppendUint16(key, seats[seat])
	}
	var people [4]uint16
	for i, player := range g.people() {
		for place, seat := range in[:g.seats] {
			if r.Seats[seat].Player == player {
				people[i] |= 1 << place
			}
		}
		for _, f := range r.Former {
			if f.Player == player {
				people[i] |= uint16(slices.Index(in[:], int8(f.Seat))+2) << 4
			}
		}
		waits := slices.ContainsFunc(r.Waiters, func(w room.Waiter) bool { return w.ID == player })
		people[i] |= uint16(bits(player == r.Creator && unplayed, g.shared && i < 2, waits)) << 8
	}
	slices.Sort(people[:])
	for _, p := range people {
		key = binary.BigEndian.AppendUint16(key, p)
	}
	return key, in
}

func describe(r *room.Room, seat int) uint16 {
	s := &r.Seats[seat]
	away := s.Taken() && !s.Online
	host := s.Player == r.Creator && r.Round == 1 && r.Phase == room.Waiting
	asked := r.Phase == room.Over && slices.ContainsFunc(r.Seats, func(s room.Seat) bool { return s.Rematch })
	silent := asked && there(*s) && !s.Rematch && now-max(r.Asked, s.Since) >= stride
	played := slices.ContainsFunc(r.Former, func(f room.Former) bool { return f.Seat == seat })
	return uint16(bits(s.Bot != "", standsIn(*s), s.Online, s.Rematch, s.Left, s.Late, r.Queue != "" && s.Conn == 0, played))<<8 |
		uint16(bits(away, away && now-s.Since >= stride, host, away && host && now-s.Since >= day, silent,
			r.Phase != room.Over && r.Game.Scores[seat].Out, r.Phase == room.Playing && r.Game.Turn == seat))
}

func standsIn(s room.Seat) bool { return strings.HasSuffix(s.Player, "stand-in") }

// story tells the moves that lead to a state.
func (g *graph) story(id int32) string {
	var moves []string
	for ; id > 0; id = g.states[id].parent {
		moves = append(moves, g.states[id].move)
	}
	slices.Reverse(moves)
	return strings.Join(moves, ", ")
}

// spread takes the seats in each state that are at a goal, and adds those that can reach it: by what happens by itself, and if acts
// is set by their own doing.
func (g *graph) spread(can [][3]bool, acts bool) {
	for grown := true; grown; {
		grown = false
		for _, e := range slices.Backward(g.edges) {
			for seat := range g.seats {
				if !can[e.from][seat] && can[e.to][e.seats[seat]] && (e.by == byItself || acts && int(e.by) == seat) {
					can[e.from][seat], grown = true, true
				}
			}
		}
	}
}

func (s shape) String() string {
	return fmt.Sprint(s.seats, " seats", map[bool]string{true: ", a clock"}[s.clock], map[bool]string{true: ", a class"}[s.class],
		map[bool]string{true: ", a shared device"}[s.shared], map[bool]string{true: ", together"}[s.rules.Team],
		map[bool]string{true: ", face up"}[s.rules.Open], map[bool]string{true: ", with help"}[s.helped])
}
