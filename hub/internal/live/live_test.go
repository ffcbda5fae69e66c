package live

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"flipside/hub/internal/health"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
	"flipside/room"
)

func start(t *testing.T, s *storetest.Store) *Rooms {
	mon := monitor.New(slog.New(slog.DiscardHandler), "")
	rooms := New(s.Store, health.New(t.Context(), s.Store, mon), mon)
	var running sync.WaitGroup
	running.Go(func() {
		rooms.Run(t.Context(), func() {}, OtherWork{Count: func(context.Context, []string) error { return nil }})
	})
	t.Cleanup(running.Wait)
	return rooms
}

// A sendFunc is a socket that does something with each frame.
type sendFunc func(frame string)

func (send sendFunc) Send(frame []byte) { send(string(frame)) }
func (sendFunc) Congested() bool        { return false }
func (sendFunc) Fail(error)             {}

func TestAnAuditThatIsWritingToASocketHoldsUpNoOtherRoom(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		rooms, writing, carryOn := start(t, s), make(chan struct{}), make(chan struct{})
		defer close(carryOn)
		player := rig.Must(rooms.Enter(t.Context(), s.NewMatch(room.Settings{}).Room.Code, sendFunc(func(frame string) {
			if strings.Contains(frame, `"count":1`) {
				close(writing)
				<-carryOn
			}
		}), true))
		rig.Check(t, player.Join(t.Context(), room.Join{Actor: room.Actor{Player: "ada", Conn: 1}, Name: "Ada"}, nil))
		watch := func(code string) error {
			return rig.Must(rooms.Enter(t.Context(), code, sendFunc(func(string) {}), false)).Watch()
		}
		rig.Check(t, watch(player.room.code))
		<-writing

		other, entered := s.NewMatch(room.Settings{}).Room.Code, make(chan error, 1)
		go func() { entered <- watch(other) }()
		rig.Eventually(t, "another room can be entered", func() bool { return len(entered) > 0 })
		rig.Check(t, <-entered)
	})
}

func TestChangesAreMadeInTheOrderGivenAndTooManyAreRefused(t *testing.T) {
	t.Parallel()
	link := rig.StartProxy(t, rig.StartRedis(t).Addr)
	s := storetest.Open(t, "redis://"+link.Addr)
	ada := room.Actor{Player: "ada", Conn: 1}
	m := rig.Must(start(t, s).Enter(t.Context(), s.NewMatch(room.Settings{SeatCount: 1}).Room.Code, sendFunc(func(string) {}), false))
	rig.Check(t, m.Join(t.Context(), room.Join{Actor: ada, Name: "Ada"}, nil))
	rig.Eventually(t, "the queue is empty", func() bool {
		m.room.mu.Lock()
		defer m.room.mu.Unlock()
		return len(m.room.changes) == 0
	})

	link.Stall()
	outcomes := make(chan error, maxChanges+1)
	for i := range maxChanges + 1 {
		m.Do(Change{Command: room.Flip{Actor: ada, Card: i % 2, Step: min(i, 1)}}, func(_ *record.Record, err error) { outcomes <- err })
	}
	link.Resume()
	for i, want := range []error{redis.ErrOverloaded, nil, nil, room.ErrStaleStep} {
		if got := <-outcomes; !errors.Is(got, want) {
			t.Errorf("outcome %d is %v, want %v", i, got, want)
		}
	}
}
