package ledger

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"flipside/game/deck"
	"flipside/hub/internal/store"
)

// classGames is the most games that one class counts, which bounds its tally.
const classGames = 5000

// ErrNoClass is for a class that isn't stored.
var ErrNoClass = errors.New("there is no such class; a class lasts 30 days")

var classScript = store.LoadScript(scripts, "class")

// A Class is a teacher's settings for the rooms in which their pupils meet.
type Class struct {
	ID          string `json:"-"`
	Teacher     string `json:"teacher"`
	Deck        string `json:"deck"`
	Rows        int    `json:"rows"`
	Cols        int    `json:"cols"`
	TurnSeconds int    `json:"turnSeconds"`
}

// CreateClass stores a class, sets its ID and lists it as its teacher's. Its deck is kept at least as long as it is.
func (l *Ledger) CreateClass(ctx context.Context, c *Class) error {
	c.ID = store.NewID()
	if err := l.checkRoomToList(ctx, c.Teacher); err != nil {
		return err
	}
	if err := l.setDocument(ctx, store.ClassKey(c.ID, ""), classFormat, c, store.ClassLife); err != nil {
		return err
	}
	if err := l.KeepDecks(ctx, []string{c.Deck}); err != nil {
		return err
	}
	return l.ListClass(ctx, *c)
}

// ListClass puts a class on its teacher's list, unless it is there.
func (l *Ledger) ListClass(ctx context.Context, c Class) error {
	life, err := l.redis.PTTL(ctx, store.ClassKey(c.ID, "")).Result()
	if err != nil {
		return err
	}
	entry := Thing{Made: l.store.Now() - (store.ClassLife - life).Milliseconds(), Own: true}
	switch d, err := l.Deck(ctx, c.Deck); {
	case err == nil:
		entry.Name = d.Name
	case store.Unanswered(err):
		return err
	}
	return l.list(ctx, c.Teacher, classEntry+c.ID, entry)
}

// RemoveClass deletes a class and its results. Its games in play go on, and count for their players alone.
func (l *Ledger) RemoveClass(ctx context.Context, id string) error {
	return l.store.Remove(ctx, store.ClassKey(id, ""), store.ClassKey(id, ":rooms"), store.ClassKey(id, ":games"), store.ClassKey(id, ":tally"))
}

// Class reads a class.
func (l *Ledger) Class(ctx context.Context, id string) (Class, error) {
	c := Class{ID: id}
	if !store.ValidID(id) {
		return c, ErrNoClass
	}
	err := l.getDocument(ctx, store.ClassKey(id, ""), classFormat, &c)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNoClass
	}
	return c, err
}

// A Tally is what one of a class's games adds up to, or all of them.
type Tally struct {
	// Pupils holds each pupil's games, win, draw, pairs, turns, recalled and slip.
	Pupils map[string]map[string]int
	Slips  map[deck.Pair]int
}

// NewTally returns an empty tally.
func NewTally() Tally { return Tally{map[string]map[string]int{}, map[deck.Pair]int{}} }

// Add adds to one of a pupil's counts.
func (t Tally) Add(pupil, count string, n int) {
	if t.Pupils[pupil] == nil {
		t.Pupils[pupil] = map[string]int{}
	}
	t.Pupils[pupil][count] += n
}

// ClassTally reads a class's tally, and the codes of its latest rooms, newest first.
func (l *Ledger) ClassTally(ctx context.Context, id string) (t Tally, codes []string, err error) {
	var rooms *redis.StringSliceCmd
	var fields *redis.MapStringStringCmd
	err = l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		rooms = p.ZRevRange(ctx, store.ClassKey(id, ":rooms"), 0, -1)
		fields = p.HGetAll(ctx, store.ClassKey(id, ":tally"))
	})
	t = NewTally()
	for field, value := range fields.Val() {
		n, _ := strconv.Atoi(value)
		switch name := strings.Split(field, "\t"); { // no face holds a tab
		case len(name) != 3:
		case name[0] == "pair":
			t.Slips[deck.Pair{name[1], name[2]}] = n
		default:
			t.Add(name[1], name[2], n)
		}
	}
	return t, rooms.Val(), err
}

// AddToClass adds a game's tally to its class's, once. It reports false if a failover has undone the game since it was read.
func (l *Ledger) AddToClass(ctx context.Context, class, game string, ended int64, t Tally) (bool, error) {
	gameKey, version := l.store.ProofOfGame(game, ended, store.ClassKey(class, ""))
	keys := []string{store.ClassKey(class, ""), store.ClassKey(class, ":games"), store.ClassKey(class, ":tally"), gameKey}
	args := []any{game, version, classGames}
	for pupil, counts := range t.Pupils {
		for count, n := range counts {
			args = append(args, "pupil\t"+pupil+"\t"+count, n)
		}
	}
	for pair, n := range t.Slips {
		args = append(args, "pair\t"+pair[0]+"\t"+pair[1], n)
	}
	outcome, err := l.store.RunEvenIfFull(ctx, classScript, keys, args...).Text()
	if err == nil && outcome != "counted" && outcome != "again" {
		l.store.ReportDamage(outcome)
	}
	return outcome != "again", err
}
