package referee

import (
	"strings"
	"testing"

	"flipside/hub/protocol"
	"flipside/room"
)

func TestTheRefereeCatchesEachKindOfFoul(t *testing.T) {
	const none = room.NoSeat
	state := func(seq, step int) protocol.State {
		return protocol.State{Seq: seq, Event: room.Event{Kind: room.KindFlip}, Room: room.View{
			Code: "ROOM", Game: "game", Phase: room.Playing, Step: step, Players: []*room.Player{{}, {}},
			Grid: []room.Face{"owl", "", "", ""}, Owners: []room.SeatNumber{none, none, none, none},
		}}
	}
	for want, foul := range map[string]func(*protocol.State){
		"":                    func(*protocol.State) {},
		"is now":              func(s *protocol.State) { s.Room.Miss.Faces[0] = "bat" },
		"called a miss":       func(s *protocol.State) { s.Room.Miss.Faces[1] = "owl" },
		"face up":             func(s *protocol.State) { s.Room.Grid[0], s.Room.Grid[1] = "owl", "fox" },
		"without its partner": func(s *protocol.State) { s.Room.Grid[0], s.Room.Owners[0] = "owl", 0 },
		"owns 0 cards":        func(s *protocol.State) { s.Room.Players[0].Pairs = 1 },
		"follows seq":         func(s *protocol.State) { s.Room.Step++ },
		"moved on":            func(s *protocol.State) { s.Event.Seat = 1 },
		"it is seat 0's turn": func(s *protocol.State) { s.Room.Turn = 0 },
		"from 0 turns to 2":   func(s *protocol.State) { s.Room.Players[0].Turns = 2 },
	} {
		var r Referee
		miss := state(2, 2)
		miss.Event.Kind, miss.Room.Turn, miss.Room.Grid[0], miss.Room.Players[0].Turns = room.KindMiss, 1, "", 1
		miss.Room.Miss = &room.Miss{Cards: [2]int{0, 1}, Faces: [2]string{"owl", "fox"}}
		foul(&miss)
		if first, err := r.Follow(state(1, 1)), r.Follow(miss); first != nil || (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v and %v, want %q", first, err, want)
		}
	}
}
