package live

import (
	"os"
	"strings"
	"testing"

	"flipside/game"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
	"flipside/room"
)

func TestOrderings(t *testing.T) {
	for _, transcript := range strings.Split(string(rig.Must(os.ReadFile("testdata/orderings.txt"))), "\n== ")[1:] {
		lines := strings.Split(strings.TrimSpace(transcript), "\n")
		t.Run(lines[0], func(t *testing.T) {
			s := newStage()
			for _, line := range lines[1:] {
				step, want, _ := strings.Cut(line, "=>")
				s.told = nil
				s.run(t, strings.Fields(step))
				if got := strings.Join(s.told, ", "); got != strings.TrimSpace(want) {
					t.Fatalf("%s\ngot %q", line, got)
				}
			}
		})
	}
}

// A stage is a replica, and its follower.
type stage struct {
	replica replica
	records map[string]*record.Record
	// calls holds the copy as it was when each unanswered call was made.
	calls []*record.Record
	told  []string
}

func newStage() *stage {
	w := storetest.World("K7QX2M", 0)
	r := room.New("K7QX2M", "", room.Settings{SeatCount: 2, Rows: 2, Cols: 2}, nil, w)
	r.Game = game.New([]game.Card{{Face: "a"}, {Face: "a"}, {Face: "b", Pair: 1}, {Face: "b", Pair: 1}}, 2)
	for _, player := range []string{"ada", "bo"} {
		r, _, _ = room.Apply(r, room.Join{Actor: room.Actor{Player: player, Conn: 1}}, w)
	}
	start, _ := record.Next(nil, r, syncEvent, 0)
	s := &stage{records: map[string]*record.Record{"start": start}}
	s.replica = replica{follower: s, current: start}
	return s
}

func (s *stage) moved(_ *record.Record, event room.Event) {
	if event.Kind == room.KindMatch {
		event.Kind = room.KindFlip
	}
	for name, rec := range s.records {
		if rec.Version == s.replica.current.Version {
			s.told = append(s.told, string(event.Kind)+" "+name)
		}
	}
}

func (s *stage) lost(err error) { s.told = append(s.told, "lost: "+err.Error()) }

func (s *stage) run(t *testing.T, words []string) {
	r, name := &s.replica, words[len(words)-1]
	switch words[0] {
	case "forget":
		r.current = nil
	case "send":
		r.pending = s.records[name]
		s.calls = append(s.calls, r.current)
	case "ask":
		s.calls = append(s.calls, r.current)
	case "audit":
		if r.audited() {
			s.calls, s.told = append(s.calls, r.current), append(s.told, "read")
		}
	case "answer":
		r.answered(s.calls[0], s.records[name], map[string]error{"missing": store.ErrNotFound, "damaged": record.ErrDamaged}[name])
		s.calls = s.calls[1:]
	case "fail":
		r.doubt()
		s.calls = s.calls[1:]
	case "publish":
		if name == "newer" {
			r.published(store.Published("\x7f" + string(s.records["start"].Append(nil))[1:]))
		} else {
			r.published(store.Published(s.records[name].Append(nil)))
		}
	default:
		from, bo := s.records[words[2]], room.Actor{Player: "bo", Conn: 1}
		next, event, err := room.Apply(from.Room, map[string]room.Command{
			"flip": room.Flip{Actor: room.Actor{Player: "ada", Conn: 1}, Card: from.Room.Step, Step: from.Room.Step},
			"drop": room.Presence{Actor: bo}, "back": room.Presence{Actor: bo, Online: true},
		}[name], room.World{})
		rig.Check(t, err)
		s.records[words[0]], _ = record.Next(from, next, event, 0)
	}
}
