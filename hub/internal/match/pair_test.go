package match

import (
	"fmt"
	"strings"
	"testing"

	"flipside/hub/internal/store/storetest"
	"flipside/room"
)

func TestWhoGoesWhere(t *testing.T) {
	for _, c := range []struct{ name, rooms, players, want string }{
		{"strangers share new rooms", "", "a b c", "[{[a b]  } {[c]  }]"},
		{"whoever has waited longest is met first", "x y", "a b c", "[{[a] x } {[b] y } {[c]  }]"},
		{"somebody who waits stays, and can still be met", "x", "x a", "[{[x] x } {[a] x }]"},
		{"two who wait apart meet in one room", "x y", "x y", "[{[x] y x} {[y] y }]"},
		{"nobody leaves a room that has just been filled", "x y", "a x", "[{[a] x } {[x] x }]"},
		{"nobody is sent to a room that is being left", "x y", "x a", "[{[x] y x} {[a]  }]"},
		{"nobody leaves a partner", "xz y", "x", "[{[x] xz }]"},
	} {
		var rooms []*room.Room
		for code := range strings.FieldsSeq(c.rooms) { // each letter of a code holds a seat there
			w := storetest.World(code, 0)
			r := room.New(code, "", room.Settings{SeatCount: 2, Rows: 2, Cols: 2, Queue: "queue"}, nil, w)
			for _, player := range code {
				r, _, _ = room.Apply(r, room.Hold{Player: string(player)}, w)
			}
			rooms = append(rooms, r)
		}
		var moves []string
		for _, mv := range pairOff(strings.Fields(c.players), nil, rooms) {
			moves = append(moves, fmt.Sprintf("{%s %s %s}", mv.Players, mv.To, mv.From))
		}
		if got := fmt.Sprint(moves); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
