package frame

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"flipside/game"
	"flipside/hub/protocol"
	"flipside/internal/rig/walk"
	"flipside/room"
)

func stateOf(r *room.Room, event room.Event) *protocol.State {
	return &protocol.State{Type: protocol.TypeState, Seq: r.Seq, Now: 1_800_000_000_000, Event: event, Room: r.View()}
}

func TestAppendStateWritesWhatEncodingJSONDoes(t *testing.T) {
	for s := range walk.Rooms(60, 300) {
		state := stateOf(s.After, s.Event)
		want, err := json.Marshal(state)
		if got := AppendState(nil, state); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%v:\n got %s\nwant %s", s, got, want)
		}
	}
}

// A card that has been missed is hidden again, and may be sent only to remind a helped player of it.
func TestRoomsThatDifferOnlyInHiddenCardsGiveTheSameBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var reminded [room.MaxHelp + 1]int
	for s := range walk.Rooms(60, 300) {
		for level := range reminded {
			r := *s.After
			r.Help = map[string]int{r.Seats[r.Game.Turn].Player: level}
			other, state := r, stateOf(&r, s.Event)
			g := &other.Game
			g.Solution = slices.Clone(g.Solution)
			for card := range g.Solution {
				shown := slices.ContainsFunc(g.Moves, func(m game.Move) bool { return int(m.Card) == card })
				if !r.Open && !g.Showing(card) && !slices.Contains(g.Miss[:], card) && (!shown || level == 0) {
					g.Solution[card] = game.Card{Face: "secret"[:1+rng.IntN(6)], Pair: rng.IntN(50)}
				}
			}
			if got, want := AppendState(nil, stateOf(&other, s.Event)), AppendState(nil, state); !bytes.Equal(got, want) {
				t.Fatalf("%v, with help at %d:\n%s\ndiffers from\n%s", s, level, got, want)
			}
			if state.Room.Reminders != nil {
				reminded[level] = max(reminded[level], len(state.Room.Reminders.Cards))
			}
		}
	}
	if !slices.Equal(reminded[:4], []int{0, 3, 5, 8}) || reminded[4] <= 8 {
		t.Errorf("the most cards that each level reminded of were %v", reminded)
	}
}

func TestParseFlipReadsOurOwnSpelling(t *testing.T) {
	ours, err := json.Marshal(protocol.Command{Type: protocol.TypeFlip, Card: new(17), Step: new(0)})
	if card, step, ok := ParseFlip(ours); err != nil || !ok || card != 17 || step != 0 {
		t.Errorf("%s: got card %d, step %d, %v", ours, card, step, ok)
	}
}

func FuzzParseFlip(f *testing.F) {
	for _, numbers := range []string{`7,"step":12`, `07,"step":1`, `1,"step":1e3`, `-1,"step":0`, `1,"step":12345678901`, `,"step":1`} {
		f.Add([]byte(`{"type":"flip","card":` + numbers + `}`))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		var c protocol.Command
		if card, step, ok := ParseFlip(frame); ok && (json.Unmarshal(frame, &c) != nil || *c.Card != card || *c.Step != step) {
			t.Errorf("%s: got card %d and step %d, which encoding/json doesn't", frame, card, step)
		}
	})
}

func BenchmarkState(b *testing.B) {
	var state *protocol.State
	for s := range walk.Rooms(60, 300) {
		if len(s.After.Game.Solution) == 20 && len(s.After.Seats) == 2 && s.Event.Kind == room.KindMiss {
			state = stateOf(s.After, s.Event)
		}
	}
	for kind, name := range map[string]string{"ASCII": "Ada", "other scripts": "Zoë محمد 🦉", "escaped": `Tom & "Jo"`} {
		for _, p := range state.Room.Players {
			p.Name = name
		}
		b.Run(kind+"/tuned", func(b *testing.B) {
			for buffer := []byte(nil); b.Loop(); {
				buffer = AppendState(buffer[:0], state)
			}
		})
		b.Run(kind+"/plain", func(b *testing.B) {
			for b.Loop() {
				Encode(state)
			}
		})
	}
}

func BenchmarkParseFlip(b *testing.B) {
	flip := []byte(`{"type":"flip","card":17,"step":123}`)
	b.Run("tuned", func(b *testing.B) {
		for b.Loop() {
			ParseFlip(flip)
		}
	})
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			_ = json.Unmarshal(flip, new(protocol.Command))
		}
	})
}

func FuzzText(f *testing.F) {
	for _, s := range []string{"Ada", "Zoë 🦉", "a\u2028", "\u2029", "\xff", "\ufffd", "<\x7f"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if got, want := text(nil, s), Encode(s); !bytes.Equal(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}
