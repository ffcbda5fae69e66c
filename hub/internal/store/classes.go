package store

import (
	"context"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/internal/record"
)

// classGames is the most games that one class counts, which bounds its tally.
const classGames = 5000

var classScript = script("class")

// A Class is a teacher's settings for the rooms in which their pupils meet.
type Class struct {
	ID          string `json:"-"`
	Teacher     string `json:"teacher"`
	Deck        string `json:"deck"`
	Rows        int    `json:"rows"`
	Cols        int    `json:"cols"`
	TurnSeconds int    `json:"turnSeconds"`
}

// CreateClass stores a class and sets its ID. Its teacher and its deck are kept at least as long as it is.
func (s *Store) CreateClass(ctx context.Context, c *Class) error {
	c.ID = newID()
	if err := s.setDocument(ctx, classKey(c.ID, ""), c, classLife); err != nil {
		return err
	}
	return s.pipeline(ctx, func(p redis.Pipeliner) {
		p.ExpireGT(ctx, playerKey(c.Teacher), classLife)
		p.ExpireGT(ctx, deckKey(c.Deck), classLife)
	})
}

// Class reads a class.
func (s *Store) Class(ctx context.Context, id string) (Class, error) {
	c := Class{ID: id}
	if !validID(id) {
		return c, ErrNotFound
	}
	err := s.getDocument(ctx, classKey(id, ""), &c)
	return c, err
}

// A ClassTally is what a class's games add up to.
type ClassTally struct {
	// Rooms are the codes of its latest rooms, newest first.
	Rooms []string
	// Pupils holds each pupil's games, win, draw, pairs, turns, recalled and slip.
	Pupils map[string]map[string]int
	Slips  map[deck.Pair]int
}

// ClassTally reads a class's tally.
func (s *Store) ClassTally(ctx context.Context, id string) (ClassTally, error) {
	var rooms *redis.StringSliceCmd
	var fields *redis.MapStringStringCmd
	err := s.pipeline(ctx, func(p redis.Pipeliner) {
		rooms = p.ZRevRange(ctx, classKey(id, ":rooms"), 0, -1)
		fields = p.HGetAll(ctx, classKey(id, ":tally"))
	})
	t := ClassTally{Rooms: rooms.Val(), Pupils: map[string]map[string]int{}, Slips: map[deck.Pair]int{}}
	for field, value := range fields.Val() {
		n, _ := strconv.Atoi(value)
		switch name := strings.Split(field, "\t"); { // no face holds a tab
		case len(name) != 3:
		case name[0] == "pair":
			t.Slips[deck.Pair{name[1], name[2]}] = n
		case t.Pupils[name[1]] == nil:
			t.Pupils[name[1]] = map[string]int{name[2]: n}
		default:
			t.Pupils[name[1]][name[2]] = n
		}
	}
	return t, err
}

// countInClass adds a game to its class, if it has one. Bots' turns don't count.
func (s *Store) countInClass(ctx context.Context, g record.Game) error {
	if g.Class == "" {
		return nil
	}
	add := map[string]int{}
	pupil := func(seat int, what string, n int) {
		if g.Seats[seat].Bot == "" {
			add["pupil\t"+g.Seats[seat].Player+"\t"+what] += n
		}
	}
	for seat := range g.Seats {
		played := partOf(g, seat)
		pupil(seat, "games", 1)
		pupil(seat, played.Result, 1)
		pupil(seat, "pairs", played.Pairs)
		pupil(seat, "turns", played.Turns)
	}
	for _, turn := range game.Review(g.Game.Solution, g.Game.Moves) {
		pupil(turn.Seat, string(turn.Verdict), 1)
		if turn.Verdict == game.Slip && g.Seats[turn.Seat].Bot == "" {
			a, b := g.Game.Solution[turn.Known[0]].Face, g.Game.Solution[turn.Known[1]].Face
			add["pair\t"+min(a, b)+"\t"+max(a, b)]++
		}
	}
	args := []any{g.GameID, classGames}
	for field, n := range add {
		args = append(args, field, n)
	}
	keys := []string{classKey(g.Class, ""), classKey(g.Class, ":games"), classKey(g.Class, ":tally")}
	return classScript.Run(ctx, s.client, keys, args...).Err()
}
