package lesson

import (
	"context"
	"embed"
	"errors"
	"strconv"
	"strings"

	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
)

// classGames is the most games that one class counts, which bounds its tally.
const classGames = 20_000

//go:embed *.lua
var scripts embed.FS

var tallyScript = redis.LoadScript(scripts, "tally")

// Tally reads a class's tally.
func (l *Lessons) Tally(ctx context.Context, id string) (class.Tally, error) {
	t := class.NewTally()
	read := l.store.Do(ctx, "HGETALL", schema.ClassKey(id, ":tally"))
	if redis.IsWrongType(read.Err) { // the counter reports that
		return t, nil
	}
	for field, value := range read.Fields() {
		n, _ := strconv.Atoi(value)
		switch name := strings.Split(field, "\t"); { // no face holds a tab
		case len(name) != 3:
		case name[0] == "pair":
			t.Slips[deck.Pair{name[1], name[2]}] = n
		default:
			t.Add(name[1], name[2], n)
		}
	}
	return t, read.Err
}

// AddGame adds a game's tally to its class's, once. It reports false if the game should be read and counted again: a
// failover has undone it, or a later release must count it.
func (l *Lessons) AddGame(ctx context.Context, id, game string, ended int64, t class.Tally) (bool, error) {
	c, err := l.read(ctx, id) // for its code
	if store.Unanswered(err) {
		return false, err
	} else if errors.Is(err, record.ErrNewer) {
		return false, nil
	}
	gameKey, version := l.store.ProofOfGame(game, ended, schema.ClassKey(id, ""))
	args := []any{game, version, classGames, schema.ClassLife.Milliseconds()}
	for pupil, counts := range t.Pupils {
		for count, n := range counts {
			args = append(args, "pupil\t"+pupil+"\t"+count, n)
		}
	}
	for pair, n := range t.Slips {
		args = append(args, "pair\t"+pair[0]+"\t"+pair[1], n)
	}
	reply := l.store.RunEvenIfFull(ctx, tallyScript, append([]string{gameKey}, keys(id, c.Code)...), args...)
	outcome := reply.Text()
	if reply.Err == nil && outcome != "counted" && outcome != "again" {
		l.store.ReportDamage(outcome)
	}
	return outcome != "again", reply.Err
}
