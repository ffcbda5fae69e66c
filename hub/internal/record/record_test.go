package record

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"flipside/game"
	"flipside/game/deck"
	"flipside/internal/rig"
	"flipside/internal/rig/walk"
	"flipside/room"
)

// spell writes a record out so that an empty list and none are alike, except where that counts.
func spell(rec *Record) string {
	rest := *rec
	rest.Room = nil
	return fmt.Sprint(*rec.Room, rec.Room.Winners == nil, rest)
}

func world(now int64) room.World {
	return room.World{Now: now, Rand: rand.New(rand.NewPCG(0, 0)), NextGame: func() (string, []deck.Pair) { return "next", deck.Find(deck.Default).Pairs }}
}

func first() *Record {
	r := room.New("K7QX2M", "creator", room.Settings{SeatCount: 1, Rows: 4, Cols: 5}, nil, world(0))
	rec, _ := Next(nil, r, room.Event{}, 0)
	return rec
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
		var beside Beside
		last, beside = Next(last, new(*s.After), s.Event, s.Now)
		if beside.Setup != "" || beside.SetupIsBack {
			apart = beside.Setup
		}
		if (apart != "") != (last.base != 0) {
			t.Fatalf("%v: the setup %q is kept beside the base %d", s, apart, last.base)
		} else if apart != "" {
			split++
		}
		data := string(last.Append(nil))
		alone := rig.Must(Decode(data, apart))
		shared = rig.Must(Decode(data, "", shared))
		if spell(alone) != spell(last) || spell(shared) != spell(last) {
			t.Fatalf("%v: got\n%s\n%s\nwant\n%s", s, spell(alone), spell(shared), spell(last))
		}
	}
	if split < 1000 {
		t.Errorf("only %d records had their setup apart", split)
	}
}

func TestACutRecordIsDamagedAndANewerOneIsNamed(t *testing.T) {
	whole := string(first().Append(nil))
	for n := range len(whole) {
		if _, err := Decode(whole[:n], ""); !errors.Is(err, ErrDamaged) {
			t.Fatalf("the first %d bytes give %v", n, err)
		}
	}
	future := string(rune(rulesFormat+1)) + whole[1:]
	for _, newer := range []string{future, future + "more"} {
		if _, err := Decode(newer, ""); !errors.Is(err, ErrNewer) || CodeOf(newer) != "K7QX2M" {
			t.Errorf("the next format gives %v for room %q", err, CodeOf(newer))
		}
	}
}

func FuzzDecode(f *testing.F) {
	for s := range walk.Rooms(12, 200) {
		if s.After != s.Before && s.After.Seq%12 == 0 {
			f.Add((&Record{Room: s.After, Event: s.Event}).Append(nil), "")
			f.Add((&Record{Room: s.After, Event: s.Event, base: 1}).Append(nil), encodeSetup(s.After))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, apart string) {
		if whole, _, ok := Cut(string(data)); ok {
			CodeOf(whole)
		}
		rec, err := Decode(string(data), apart)
		if err != nil {
			return
		}
		r := rec.Room
		mover := room.Actor{Player: r.Seats[r.Game.Turn].Player, Conn: r.Seats[r.Game.Turn].Conn}
		rig.JSON(r.View())
		game.Review(r.Game.Solution, r.Game.Moves)
		for _, command := range []room.Command{
			room.Tick{}, room.Flip{Actor: mover, Step: r.Step}, room.Leave{Actor: mover}, room.Rematch{Actor: mover, GameID: r.GameID},
			room.Join{Actor: room.Actor{Player: "new", Conn: 1}}, room.Claim{Actor: mover, GameID: r.GameID},
			room.Replace{Actor: mover, GameID: r.GameID, With: room.WithNobody},
		} {
			next, event, _ := room.Apply(r, command, world(r.Due()))
			if _, err := Decode(string((&Record{Room: next, Event: event}).Append(nil)), ""); err != nil {
				t.Fatalf("after %#v the record is %v", command, err)
			}
		}
	})
}

// BenchmarkRecord shows what a flip saves, on each node, by leaving the setup apart.
func BenchmarkRecord(b *testing.B) {
	whole := first()
	for name, rec := range map[string]*Record{"whole": whole, "a flip's": {Room: whole.Room, base: whole.Version}} {
		encoded := rec.Append(nil)
		b.Run("encode "+name, func(b *testing.B) {
			for b.Loop() {
				encoded = rec.Append(encoded[:0])
			}
		})
		b.Run("decode "+name, func(b *testing.B) {
			for data := string(encoded); b.Loop(); {
				rig.Must(Decode(data, "", whole))
			}
		})
	}
}

func TestFieldsOfALaterReleaseAreSkippedAndWrittenBack(t *testing.T) {
	const fields = "\xc6\x01\x0ahello\xc8\x01\x00" // tag 99 holds "hello", and tag 100 nothing
	later := first()
	later.unknown = fields
	data := string(later.Append(nil))
	actor, apart := room.Actor{Player: "ada", Conn: 1}, ""
	for _, command := range []room.Command{room.Join{Actor: actor}, room.Flip{Actor: actor}, room.Leave{Actor: actor}} {
		from := rig.Must(Decode(data, apart))
		next, event, err := room.Apply(from.Room, command, world(1))
		rig.Check(t, err)
		rec, beside := Next(from, next, event, 1)
		data, apart = string(rec.Append(nil)), beside.Setup
		if !strings.HasSuffix(data, fields) {
			t.Fatalf("after %T the record is %q", command, data)
		}
	}
	later.unknown = fields[:5]
	if _, err := Decode(string(later.Append(nil)), ""); !errors.Is(err, ErrDamaged) {
		t.Errorf("a field that is cut short gives %v", err)
	}
}

func TestARoomOfFormat1IsReadWhateverAudienceFollowsIt(t *testing.T) {
	rec := first()
	if got := rig.Must(Decode(string(rec.append(nil, 1))+"node-a:3 node-b:0", "")); spell(got) != spell(rec) {
		t.Errorf("got %s, want %s", spell(got), spell(rec))
	}
}

func TestTheEndingOfAGameOfFormat1IsWorkedOut(t *testing.T) {
	t.Parallel()
	endings := map[room.Ending]int{}
	for s := range walk.Rooms(400, 400) {
		if s.After.Phase != room.Over || s.Before.Phase == room.Over || s.After.Ending == room.EndedByClaim || s.After.Closed || formatOf(s.After) != usualFormat {
			continue
		}
		old := *s.After
		old.Ending, old.Former, old.Waiters, old.Kept, old.Paused = "", nil, nil, false, false
		if got := rig.Must(Decode(string((&Record{Room: &old}).append(nil, 1)), "")).Room.Ending; got != s.After.Ending {
			t.Fatalf("%v: got %s, want %s", s, got, s.After.Ending)
		}
		endings[s.After.Ending]++
	}
	if len(endings) != 3 {
		t.Errorf("only these were tried: %v", endings)
	}
}

func TestOnlyARoomThatAnOlderNodeWouldPlayWronglyHasTheNewFormat(t *testing.T) {
	t.Parallel()
	formats := map[byte]int{}
	for s := range walk.Rooms(60, 300) {
		v, want := s.After.View(), byte(2)
		if v.Team || v.Open || v.Next.Team || v.Next.Open || v.Helping || v.Helped {
			want = 3
		}
		if got := (&Record{Room: s.After}).Append(nil)[0]; got != want {
			t.Fatalf("%v: the format is %d, want %d", s, got, want)
		}
		formats[want]++
	}
	if min(formats[2], formats[3]) < 1000 {
		t.Errorf("the formats were %v", formats)
	}
}
