package store_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"flipside/game"
	"flipside/hub/internal/record"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
	"flipside/room"
)

// spillAt is how many moves package record lets a room carry.
const spillAt = 64

const day = 24 * time.Hour

func spell(rec *record.Record) string {
	return fmt.Sprint(*rec.Room, rec.Event, rec.Version, rec.Parent)
}

func TestOfCommitsFromOneRecordExactlyOneIsMade(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		m := s.NewMatch(room.Settings{}, "ada", "bo")
		var made atomic.Int32
		var group sync.WaitGroup
		versions := make([]uint64, 20)
		for card := range versions {
			c := m.Prepare(m.Flip(card))
			group.Go(func() {
				stored := rig.Must(s.Send(c, storetest.Soon()))
				if versions[card] = stored.Version; stored == c.Record {
					made.Add(1)
				}
			})
		}
		if group.Wait(); made.Load() != 1 || len(slices.Compact(versions)) != 1 {
			t.Errorf("%d commits were made, and they saw the versions %v", made.Load(), versions)
		}
	})
}

func TestARetriedCommitSucceedsAndWritesNothingTwice(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		m := s.NewMatch(room.Settings{SeatCount: 1}, "ada")
		m.Miss(spillAt/2 - 1)
		m.Do(m.Flip(0))
		spilling := m.Prepare(m.Flip(slices.IndexFunc(m.Room.Game.Solution, func(c game.Card) bool { return c.Pair != m.Room.Game.Solution[0].Pair })))
		m.Send(spilling)
		m.Send(spilling)
		if g, err := s.Game(t.Context(), m.Sweep()); err != nil || len(g.Game.Moves) != spillAt+20 {
			t.Errorf("got %+v and %v, want %d moves", g.Room, err, spillAt+20)
		}
	})
}

func TestACommitThatLosesToFlipsOnAnotherSetupLearnsOfThem(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		m := s.NewMatch(room.Settings{}, "ada", "bo")
		late := m.Prepare(m.Flip(0))
		m.Do(room.Presence{Actor: room.Actor{Player: "bo", Conn: 1}})
		m.Miss(1)
		if slices.Equal(m.Room.Seats, late.Record.Room.Seats) {
			t.Fatal("the setup is the same")
		}
		if stored := rig.Must(s.Send(late, storetest.Soon())); spell(stored) != spell(m.Record) {
			t.Errorf("got %s, want %s", spell(stored), spell(m.Record))
		}
	})
}

func TestASetupThatLiesApartOutlivesItsRoomAndGoesWithIt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		m, ctx := s.NewMatch(room.Settings{}, "ada", "bo"), t.Context()
		key := schema.SetupKey(m.Room.Code)
		m.Miss(1)
		if life := s.Life(key); life != 8*day {
			t.Errorf("it lives for %v, want 8 days", life)
		}
		next, event, err := room.Apply(m.Room, m.Flip(0), storetest.World(m.Room.Code, s.Now()))
		rig.Check(t, err)
		if m.Send(store.Prepare(m.Record, next, event, s.Now()+day.Milliseconds())); s.Must("EXISTS", key).Int() != 0 {
			t.Error("a day later, it is still apart")
		}
		m.Do(m.Flip(1))
		setup := s.Must("GET", key).Text()
		s.Must("DEL", key)
		if err := rig.Must(s.Load(ctx, m.Room.Code))[0].Err; !errors.Is(err, record.ErrDamaged) {
			t.Errorf("without it the room gives %v", err)
		}
		s.Must("SET", key, setup)
		rig.Check(t, s.RemoveRoom(ctx, m.Room.Code))
		if left := s.Must("KEYS", "*"+m.Room.Code).Texts(); len(left) > 0 {
			t.Errorf("a removed room leaves %v", left)
		}
	})
}

func TestALongGameKeepsItsRecordSmallAndItsHistoryWhole(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		m := s.NewMatch(room.Settings{}, "ada", "bo")
		m.Miss(1)
		first := len(m.Append(nil))
		m.Miss(299)
		if _, err := s.Game(t.Context(), m.Room.GameID); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("a game in play gives %v", err)
		}
		if size := len(m.Append(nil)); size > first+2*spillAt+20 {
			t.Errorf("the record has grown from %d bytes to %d", first, size)
		}
		g := rig.Must(s.Game(t.Context(), m.Sweep()))
		if turns := game.Review(g.Game.Solution, g.Game.Moves); len(turns) != 310 || g.Seats[0].Name != "" {
			t.Errorf("%d turns, by %q; want 310 and no name", len(turns), g.Seats[0].Name)
		}
	})
}

// BenchmarkFlip shows that a flip costs the same early and late in a long game.
func BenchmarkFlip(b *testing.B) {
	s := storetest.Open(b, rig.StartRedis(b).URL)
	for _, before := range []int{0, 4900} {
		b.Run(fmt.Sprint("after ", before, " turns"), func(b *testing.B) {
			m := s.NewMatch(room.Settings{SeatCount: 1}, "ada")
			m.Miss(before)
			start := m.Room.Game.Scores[0].Turns
			for b.Loop() {
				m.Miss(1)
				m.Room.Game.Scores[0].Turns = start // or the game would end
			}
		})
	}
}

func TestAnAudienceSurvivesCommitsChangesNoRoomAndLeavesNothingBehind(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		m, ctx := s.NewMatch(room.Settings{}, "ada"), t.Context()
		s.Subscribe(ctx, &store.Subscription{Code: m.Room.Code, Watchers: 3}, &store.Subscription{Code: "222222"})
		if life := s.Life(schema.RoomKey(m.Room.Code)); life != day {
			t.Errorf("the room lives for %v, want a day", life)
		}
		m.Do(room.Join{Actor: room.Actor{Player: "bo", Conn: 1}, Name: "Bo", Node: "node"})
		m.Miss(1)
		found, leaving := rig.Must(s.Load(ctx, m.Room.Code))[0], &store.Subscription{Code: m.Room.Code, Watchers: store.Absent}
		s.Subscribe(ctx, leaving)
		if found.Audience != store.Audience(s.Node()+":3") || spell(leaving.Found.Record) != spell(m.Record) {
			t.Errorf("the audience was %q, and leaving gave %+v", found.Audience, leaving)
		}
		if left := s.Must("KEYS", "*:audience:*").Texts(); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func TestAWriteThatFailsBesideACommitIsReportedAndTheCommitStands(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		m := s.NewMatch(room.Settings{Public: true}, "ada")
		lobby := fmt.Sprintf("fs:{%d}:lobby", schema.ShardOf(m.Room.Code))
		s.Must("SET", lobby, "rubbish")
		m.Do(room.Join{Actor: room.Actor{Player: "bo", Conn: 1}, Name: "Bo", Node: "node"})
		if phase := s.Resume(m.Room.Code).Room.Phase; phase != room.Playing || !strings.Contains(s.Damage.String(), lobby+": WRONGTYPE") {
			t.Errorf("the room is %s, and the report %q", phase, s.Damage)
		}
	})
}

func TestAssignmentsCollideOnlyOverAPlayerOrOverWhoWaits(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		queue := schema.DeckQueue("food")
		search := rig.Must(s.Search(t.Context(), queue, strings.Fields("a b c d e f g")))
		for _, c := range []struct {
			players string
			want    error
		}{{"a", nil}, {"b c", nil}, {"d", store.ErrQueueMoved}, {"e c", store.ErrQueueMoved}, {"d e", nil}} {
			code, players := schema.NewCode(queue), strings.Fields(c.players)
			w := storetest.World(code, s.Now())
			r := room.New(code, "", room.Settings{SeatCount: 2, Rows: 2, Cols: 2, Queue: queue}, nil, w)
			for _, player := range players {
				r, _, _ = room.Apply(r, room.Hold{Player: player}, w)
			}
			commit := store.Prepare(nil, r, room.Event{}, w.Now)
			commit.Assign(store.Assignment{Search: search, Players: players})
			if _, err := s.Send(commit, storetest.Soon()); !errors.Is(err, c.want) {
				t.Errorf("a room for %s gives %v, want %v", c.players, err, c.want)
			}
		}
	})
}
