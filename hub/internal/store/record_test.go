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

// spell writes a record out so that an empty list and none are alike, except where that counts.
func spell(rec *Record) string {
	return fmt.Sprint(*rec.Room, rec.Room.Winners == nil, rec.Event, rec.Version, rec.Parent, rec.spilled, rec.base, rec.apartSince)
}

func TestARecordSurvivesEncodingWithItsSetupWithinApartOrShared(t *testing.T) {
	t.Parallel()
	var last, shared *Record
	var seed uint64
	var apart string
	var split int
	for s := range walk.Rooms(60, 300) {
		if s.Seed != seed {
			last, shared, apart, seed = nil, nil, "", s.Seed
		}
		c := Prepare(last, new(*s.After), s.Event, s.Now)
		for _, write := range c.writes {
			if write[1] == setupKey(s.After.Code) {
				apart = append(write, "")[2]
			}
		}
		if last = c.Record; (apart != "") != (last.base != 0) {
			t.Fatalf("%v: the setup's key holds %q beside the base %d", s, apart, last.base)
		} else if apart != "" {
			split++
		}
		data := string(last.encode(nil))
		alone := rig.Must(decode(data, apart))
		if shared = rig.Must(decode(data, "", shared)); spell(alone) != spell(last) || spell(shared) != spell(last) {
			t.Fatalf("%v: got\n%s\n%s\nwant\n%s", s, spell(alone), spell(shared), spell(last))
		}
	}
	if split < 1000 {
		t.Errorf("only %d records had their setup apart", split)
	}
}

func TestACutRecordIsDamagedAndANewerOneIsNamed(t *testing.T) {
	whole := string(Prepare(nil, newRoom("K7QX2M", room.Settings{}), room.Event{}, 0).Record.encode(nil))
	for n := 1; n < len(whole); n++ {
		if _, err := decode(whole[:n], ""); !errors.Is(err, ErrDamaged) {
			t.Fatalf("the first %d bytes give %v", n, err)
		}
	}
	for _, newer := range []string{"\x02" + whole[1:], "\x02" + whole[1:] + "more"} {
		if _, err := decode(newer, ""); !errors.Is(err, ErrNewer) || codeOf(newer) != "K7QX2M" {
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
			f.Add((&Record{Room: s.After, Event: s.Event}).encode(nil), "")
			f.Add((&Record{Room: s.After, Event: s.Event, base: 1}).encode(nil), encodeSetup(s.After))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, apart string) {
		Listener{Committed: func(string, Published) {}}.hear(messageRecords + string(data))
		found := snapshot(string(data), apart)
		found.Audience.Watchers("node")
		if found.Err != nil {
			return
		}
		r := found.Record.Room
		w := room.World{Now: r.Due(), Rand: rand.New(rand.NewPCG(0, 0)), NextGame: func() (string, []deck.Pair) { return "next", nil }}
		mover := room.Actor{Player: r.Seats[r.Game.Turn].Player, Conn: r.Seats[r.Game.Turn].Conn}
		rig.JSON(r.View())
		game.Review(r.Game.Solution, r.Game.Moves)
		for _, command := range []room.Command{
			room.Tick{}, room.Flip{Actor: mover, Step: r.Step}, room.Leave{Actor: mover}, room.Rematch{Actor: mover, GameID: r.GameID},
			room.Join{Actor: room.Actor{Player: "new", Conn: 1}},
		} {
			next, event, _ := room.Apply(r, command, w)
			if _, err := decode(string((&Record{Room: next, Event: event}).encode(nil)), ""); err != nil {
				t.Fatalf("after %#v the record is %v", command, err)
			}
		}
	})
}

func BenchmarkRecord(b *testing.B) {
	whole := Prepare(nil, newRoom("K7QX2M", room.Settings{}), room.Event{}, 0).Record
	for name, rec := range map[string]*Record{"whole": whole, "a flip's": {Room: whole.Room, base: whole.Version}} {
		encoded := rec.encode(nil)
		b.Run("encode "+name, func(b *testing.B) {
			for b.Loop() {
				encoded = rec.encode(encoded[:0])
			}
		})
		b.Run("decode "+name, func(b *testing.B) {
			for data := string(encoded); b.Loop(); {
				rig.Must(decode(data, "", whole))
			}
		})
	}
}
