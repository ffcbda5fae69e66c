package store

import (
	"encoding/json"
	"flag"
	"os"
	"strconv"
	"testing"

	"github.com/redis/go-redis/v9"

	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

var fixtureFile = flag.String("record", "", "write a fixture of today's format to this file; never over one that was released")

// A fixture is all that one release stored in a short run, and what that release read back.
type fixture struct {
	Token, Game, Deck, Class, Week string
	// Rooms holds the code of a room in each phase.
	Rooms map[room.Phase]string
	// Keys holds each key's type, and then its contents, as Go string literals.
	Keys map[string][]string
	Read json.RawMessage
}

func (f *fixture) read(t *testing.T, s *Store) string {
	ctx := t.Context()
	player := rig.Must(s.Authenticate(ctx, f.Token))
	g, tally := rig.Must(s.Game(ctx, f.Game)), rig.Must(s.ClassTally(ctx, f.Class))
	read := map[string]any{
		"player": rig.Must(s.Totals(ctx, player.ID)), "game": protocol.NewReview(g.Room, g.Ended), "deck": rig.Must(s.Deck(ctx, f.Deck)),
		"class": rig.Must(s.Class(ctx, f.Class)), "pupils": tally.Pupils, "slipped": len(tally.Slips), "lobby": rig.Must(s.Lobby(ctx, 5)),
		"solo": rig.Must(s.Leaders(ctx, SoloBoard, f.Week, 5)), "match": rig.Must(s.Leaders(ctx, MatchBoard, f.Week, 5)),
	}
	for phase, code := range f.Rooms {
		found := rig.Must(s.Load(ctx, code))[0]
		rig.Check(t, found.Err)
		r := found.Record.Room
		read[string(phase)] = map[string]any{"view": r.View(), "seq": r.Seq, "solution": r.Game.Solution, "sight": r.Game.Sight(), "due": r.Due()}
	}
	return rig.JSON(read)
}

func TestFormat1Opens(t *testing.T) {
	if *fixtureFile != "" {
		recordFixture(t, open(t, ""))
	}
	var f fixture
	rig.Check(t, json.Unmarshal(rig.Must(os.ReadFile("testdata/format1.json")), &f))
	eachStore(t, func(t *testing.T, s *Store) {
		for key, quoted := range f.Keys {
			command := []any{map[string]string{"string": "SET", "hash": "HSET", "zset": "ZADD", "set": "SADD"}[quoted[0]], rig.Must(strconv.Unquote(key))}
			for _, value := range quoted[1:] {
				command = append(command, rig.Must(strconv.Unquote(value)))
			}
			rig.Check(t, s.client.Do(t.Context(), command...).Err())
		}
		if lacks := rig.Lacks(f.read(t, s), string(f.Read)); lacks != "" {
			t.Fatalf("what format 1 stored now reads differently: %s", lacks)
		}
		m := &match{t, s, rig.Must(s.Load(t.Context(), f.Rooms[room.Playing]))[0].Record}
		m.do(room.Leave{Actor: m.flip(0).Actor})
		if g := rig.Must(s.Game(t.Context(), m.Room.GameID)); len(g.Game.Moves) != 82 {
			t.Errorf("the game that was in play ends with %d moves, want 82", len(g.Game.Moves))
		}
	})
}

func recordFixture(t *testing.T, s *Store) {
	ctx := t.Context()
	ada, token, err := s.CreatePlayer(ctx, "Zoë 🦉")
	rig.Check(t, err)
	f := fixture{Token: token, Week: Week(s.Now()), Keys: map[string][]string{}}
	f.Deck = rig.Must(s.SaveDeck(ctx, "Spanish", []deck.Pair{{"dog", "perro"}, {"كلب", "7×8"}, {"owl", "owl"}}))
	bo, class := s.player(t, "Bo"), Class{Teacher: ada.ID, Deck: deck.Default, Rows: 4, Cols: 5, TurnSeconds: 20}
	rig.Check(t, s.CreateClass(ctx, &class))
	inClass := s.newMatch(t, room.Settings{Queue: ClassQueue(class.ID), Class: class.ID}, ada.ID, bo)
	inClass.miss(40)
	f.Class, f.Game = class.ID, inClass.sweep()
	quick, alone := s.newMatch(t, room.Settings{Queue: DeckQueue(deck.Default)}, ada.ID, bo), s.newMatch(t, room.Settings{SeatCount: 1}, ada.ID)
	rig.Check(t, s.Count(ctx, []string{f.Game, quick.sweep(), alone.sweep()}))
	playing := s.newMatch(t, room.Settings{Public: true, TurnSeconds: 30}, ada.ID, bo)
	playing.miss(40)
	playing.do(playing.flip(3))
	f.Rooms = map[room.Phase]string{room.Waiting: s.newMatch(t, room.Settings{}, bo).Room.Code, room.Playing: playing.Room.Code, room.Over: quick.Room.Code}
	f.Read = json.RawMessage(f.read(t, s))

	for _, key := range s.client.Keys(ctx, "*").Val() {
		var values []string
		kind := s.client.Type(ctx, key).Val()
		switch kind {
		case "string":
			values = []string{s.client.Get(ctx, key).Val()}
		case "set":
			values = s.client.SMembers(ctx, key).Val()
		case "hash":
			for field, value := range s.client.HGetAll(ctx, key).Val() {
				values = append(values, field, value)
			}
		case "zset":
			for _, z := range s.client.ZRangeArgsWithScores(ctx, redis.ZRangeArgs{Key: key, Start: 0, Stop: -1}).Val() {
				values = append(values, itoa(int64(z.Score)), z.Member.(string))
			}
		}
		for i := range values {
			values[i] = strconv.Quote(values[i])
		}
		f.Keys[strconv.Quote(key)] = append([]string{kind}, values...)
	}
	rig.Check(t, os.WriteFile(*fixtureFile, append(rig.Must(json.Marshal(f)), '\n'), 0o600))
}
