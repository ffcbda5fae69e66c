package store_test

import (
	"encoding/json"
	"flag"
	"os"
	"strconv"
	"testing"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/internal/archive"
	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/results"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store/storetest"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

var fixtureFile = flag.String("record", "", "write a fixture of today's format to this file; never over one that was released")

// A fixture is all that one release stored in a short run, and what that release read back.
type fixture struct {
	Token, Game, Deck, Class, Week string
	// Helped is a game that was played with help.
	Helped string
	// Rooms holds the code of a room in each phase, and of some with other rules.
	Rooms map[room.Phase]string
	// Keys holds each key's type, and then its contents, as Go string literals.
	Keys map[string][]string
	Read json.RawMessage
}

func (f *fixture) read(t *testing.T, s *storetest.Store) string {
	ctx, l := t.Context(), ledger.New(s.Store)
	lessons := lesson.New(s.Store, l, nil)
	player := rig.Must(l.Authenticate(ctx, f.Token))
	g := rig.Must(s.Game(ctx, f.Game))
	c, pupils := rig.Must(lessons.Class(ctx, f.Class)), map[string]class.Counts{}
	for player, counts := range s.Must("HGETALL", schema.LessonKey(c.ID, class.All, ":pupils")).Fields() {
		pupils[player] = class.ReadCounts(counts)
	}
	slipped := rig.Must(lessons.Results(ctx, c, c.Latest(), 20)).Columns
	read := map[string]any{
		"player": rig.Must(l.Totals(ctx, player.ID)), "game": protocol.NewReview(g.Room, g.Ended), "deck": rig.Must(l.Deck(ctx, f.Deck)),
		"class": c, "pupils": pupils, "slipped": len(slipped), "lobby": rig.Must(s.Lobby(ctx, 5)),
		"solo": rig.Must(l.Leaders(ctx, ledger.SoloBoard, f.Week, 5)), "match": rig.Must(l.Leaders(ctx, ledger.MatchBoard, f.Week, 5)),
	}
	if f.Helped != "" {
		g := rig.Must(s.Game(ctx, f.Helped))
		read["helped game"] = protocol.NewReview(g.Room, g.Ended)
	}
	for phase, code := range f.Rooms {
		found := rig.Must(s.Load(ctx, code))[0]
		rig.Check(t, found.Err)
		r := found.Record.Room
		read[string(phase)] = map[string]any{"view": r.View(), "seq": r.Seq, "solution": r.Game.Solution, "sight": r.Game.Sight(), "due": r.Due(), "lesson": r.Lesson}
	}
	return rig.JSON(read)
}

func TestFormat1Opens(t *testing.T) { opens(t, "testdata/format1.json") }

func TestFormat2Opens(t *testing.T) { opens(t, "testdata/format2.json") }

func TestFormat3Opens(t *testing.T) {
	if *fixtureFile != "" {
		recordFixture(t, storetest.Open(t, ""))
	}
	opens(t, "testdata/format3.json")
}

func opens(t *testing.T, file string) {
	var f fixture
	rig.Check(t, json.Unmarshal(rig.Must(os.ReadFile(file)), &f))
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		s.LoadFixture(f.Keys)
		counter := results.Counter{Store: s.Store, Ledger: ledger.New(s.Store), Archive: archive.New(s.Store, nil, nil, nil)}
		rig.Check(t, counter.Sift(t.Context(), f.Week)) // as a node does when it starts
		if lacks := rig.Lacks(f.read(t, s), string(f.Read)); lacks != "" {
			t.Fatalf("what was stored now reads differently: %s", lacks)
		}
		m := s.Resume(f.Rooms[room.Playing])
		m.Do(room.Leave{Actor: m.Flip(0).Actor})
		if g := rig.Must(s.Game(t.Context(), m.Room.GameID)); len(g.Game.Moves) != 82 {
			t.Errorf("the game that was in play ends with %d moves, want 82", len(g.Game.Moves))
		}
	})
}

func recordFixture(t *testing.T, s *storetest.Store) {
	ctx, l := t.Context(), ledger.New(s.Store)
	lessons := lesson.New(s.Store, l, nil)
	ada, token, err := l.CreatePlayer(ctx, "Zoë 🦉")
	rig.Check(t, err)
	f := fixture{Token: token, Week: ledger.Week(s.Now()), Keys: map[string][]string{}}
	f.Deck = rig.Must(l.SaveDeck(ctx, ada.ID, &deck.Deck{Name: "Spanish", Pairs: []deck.Pair{{"dog", "perro"}, {"كلب", "7×8"}, {"owl", "owl"}}}, ""))
	other, _, err := l.CreatePlayer(ctx, "Bo")
	rig.Check(t, err)
	bo := other.ID
	first := &class.Class{Teacher: ada.ID, Deck: deck.Default, Rows: 4, Cols: 5, TurnSeconds: 20, Phase: protocol.ClassPlaying, Lesson: 1}
	class := rig.Must(lessons.Create(ctx, *rig.Must(class.Apply(rig.Must(class.Apply(first, class.Change{}, s.Now())), class.Change{NextLesson: true}, s.Now()))))
	lesson := room.Settings{Queue: schema.ClassQueue(class.ID), Class: class.ID, Lesson: class.Lesson}
	inClass := s.NewMatch(lesson, ada.ID, bo)
	inClass.Miss(40)
	f.Class, f.Game = class.ID, inClass.Sweep()
	quick, alone := s.NewMatch(room.Settings{Queue: schema.DeckQueue(deck.Default)}, ada.ID, bo), s.NewMatch(room.Settings{SeatCount: 1}, ada.ID)
	rig.Check(t, results.Counter{Store: s.Store, Ledger: l, Lessons: lessons}.Count(ctx, []string{f.Game, quick.Sweep(), alone.Sweep()}))
	over := s.NewMatch(room.Settings{SeatCount: 3}, ada.ID, bo, "cy") // with each tagged field
	winner := over.Mover()
	over.Sweep()
	over.Do(room.Leave{Actor: winner})
	late := room.Actor{Player: "late", Conn: 1}
	over.Do(room.Join{Actor: late, Name: "Late"})
	over.Do(room.Leave{Actor: room.Actor{Player: over.Room.Seats[(over.Room.SeatOf("late")+1)%3].Player, Conn: 1}})
	over.Do(room.Replace{Actor: late, GameID: over.Room.GameID, With: room.WithNobody})
	playing := s.NewMatch(room.Settings{Public: true, TurnSeconds: 30}, ada.ID, bo)
	playing.Miss(40)
	playing.Do(playing.Flip(3))
	f.Rooms = map[room.Phase]string{room.Waiting: s.NewMatch(room.Settings{}, bo).Room.Code, room.Playing: playing.Room.Code, room.Over: over.Room.Code}
	helped := s.NewMatch(room.Settings{Rules: game.Rules{Team: true}}, ada.ID, bo)
	helped.Do(room.Help{Actor: helped.Mover(), Seat: 0, Level: 1})
	helped.Do(room.Help{Actor: helped.Mover(), Seat: 1, Level: 4})
	helped.Miss(3)
	open := s.NewMatch(room.Settings{Rules: game.Rules{Open: true}}, ada.ID, bo)
	chooser := open.Mover()
	open.Do(room.Help{Actor: chooser, Seat: 1, Level: 2})
	f.Helped = open.Sweep()
	open.Do(room.Choose{Actor: chooser, GameID: f.Helped, Choice: room.Choice{Deck: "food", Rows: 2, Cols: 3, Rules: game.Rules{Team: true}}})
	f.Rooms["helped"], f.Rooms["open"] = helped.Room.Code, open.Room.Code
	f.Rooms["lesson"] = inClass.Room.Code
	f.Read = json.RawMessage(f.read(t, s))

	for _, key := range s.Must("KEYS", "*").Texts() {
		var values []string
		kind := s.Must("TYPE", key).Text()
		switch kind {
		case "string":
			values = []string{s.Must("GET", key).Text()}
		case "set":
			values = s.Must("SMEMBERS", key).Texts()
		case "hash":
			for field, value := range s.Must("HGETALL", key).Fields() {
				values = append(values, field, value)
			}
		case "zset":
			for _, z := range s.Must("ZRANGE", key, 0, -1, "WITHSCORES").Scores() {
				values = append(values, strconv.FormatInt(z.Score, 10), z.Member)
			}
		}
		for i := range values {
			values[i] = strconv.Quote(values[i])
		}
		f.Keys[strconv.Quote(key)] = append([]string{kind}, values...)
	}
	rig.Check(t, os.WriteFile(*fixtureFile, append(rig.Must(json.Marshal(f)), '\n'), 0o600))
}
