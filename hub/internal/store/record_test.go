package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"flipside/game"
	"flipside/game/deck"
	"flipside/internal/rig"
	"flipside/internal/rig/walk"
	"flipside/room"
)

func TestARecordSurvivesEncoding(t *testing.T) {
	t.Parallel()
	var got *Record // each is decoded with the last, whose setup it shares if it can
	for s := range walk.Rooms(60, 300) {
		want := &Record{Room: s.After, Event: s.Event, Version: ^s.Seed, Parent: s.Seed, spilled: s.After.Step}
		var err error
		got, err = decode(string(want.encode(nil)), got)
		spell := func(rec *Record) string { // in which an empty list and none are alike, except where that counts
			return fmt.Sprint(*rec.Room, rec.Room.Winners == nil, rec.Event, rec.Version, rec.Parent, rec.spilled)
		}
		if err != nil || spell(got) != spell(want) {
			t.Fatalf("%v: got %+v and %v, want %s", s, got, err, spell(want))
		}
	}
}

func TestASetupThatIsPassedOnEncodesAsAFreshOneDoes(t *testing.T) {
	t.Parallel()
	var last *Record
	var seed uint64
	for s := range walk.Rooms(60, 300) {
		if s.Seed != seed {
			last, seed = nil, s.Seed
		}
		next := *s.After
		last = Prepare(last, &next, s.Event, s.Now).Record
		if last.setup != encodeSetup(s.After) {
			t.Fatalf("%v: a stale setup was passed on", s)
		}
	}
}

func TestACutRecordIsDamagedAndANewerOneIsNamed(t *testing.T) {
	whole := string(Prepare(nil, newRoom("K7QX2M", room.Settings{}), room.Event{}, 0).Record.encode(nil))
	for n := 1; n < len(whole); n++ {
		if _, err := decode(whole[:n], nil); !errors.Is(err, ErrDamaged) {
			t.Fatalf("the first %d bytes give %v", n, err)
		}
	}
	for _, newer := range []string{"\x02" + whole[1:], "\x02" + whole[1:] + "more"} {
		if _, err := decode(newer, nil); !errors.Is(err, ErrNewer) || codeOf(newer) != "K7QX2M" {
			t.Errorf("format 2 gives %v for room %q", err, codeOf(newer))
		}
	}
}

func TestShardsNeverChange(t *testing.T) {
	if got := roomKey("K7QX2M") + " " + queueKey(DeckQueue("animals")); got != "fs:{27}:room:K7QX2M fs:{29}:queue:deck:animals" {
		t.Errorf("got %s", got)
	}
}

func FuzzDecode(f *testing.F) {
	for s := range walk.Rooms(12, 200) {
		if s.After != s.Before && s.After.Seq%12 == 0 {
			f.Add((&Record{Room: s.After, Event: s.Event}).encode(nil))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		Listener{Committed: func(string, Published) {}}.hear(messageRecords + string(data))
		rec, err := decode(string(data), nil)
		if err != nil {
			return
		}
		r := rec.Room
		w := room.World{Now: r.Due(), Rand: rand.New(rand.NewPCG(0, 0)), NextGame: func() (string, []deck.Pair) { return "next", nil }}
		mover := room.Actor{Player: r.Seats[r.Game.Turn].Player, Conn: r.Seats[r.Game.Turn].Conn}
		rig.JSON(r.View())
		game.Review(r.Game.Solution, r.Game.Moves)
		for _, command := range []room.Command{
			room.Tick{}, room.Flip{Actor: mover, Step: r.Step}, room.Leave{Actor: mover}, room.Rematch{Actor: mover, GameID: r.GameID},
			room.Join{Actor: room.Actor{Player: "new", Conn: 1}},
		} {
			next, event, _ := room.Apply(r, command, w)
			if _, err := decode(string((&Record{Room: next, Event: event}).encode(nil)), rec); err != nil {
				t.Fatalf("after %#v the record is %v", command, err)
			}
		}
	})
}

func BenchmarkRecord(b *testing.B) {
	rec := Prepare(nil, newRoom("K7QX2M", room.Settings{}), room.Event{}, 0).Record
	encoded := rec.encode(nil)
	b.Run("encode", func(b *testing.B) {
		for b.Loop() {
			encoded = rec.encode(encoded[:0])
		}
	})
	for name, like := range map[string]*Record{"decode": nil, "decode with the last": rec} {
		b.Run(name, func(b *testing.B) {
			for data := string(encoded); b.Loop(); {
				rig.Must(decode(data, like))
			}
		})
	}
}
