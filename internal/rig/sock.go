package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/room"
)

// A Frame is any message from a server. When the socket has closed, its Type is "closed".
type Frame struct {
	protocol.State
	Seat    room.SeatNumber `json:"seat"`
	Code    protocol.Code   `json:"code"`
	Message string          `json:"message"`
	Step    *int            `json:"step"`
	Count   int             `json:"count"`
	Emoji   string          `json:"emoji"`

	Raw    string               `json:"-"`
	Status websocket.StatusCode `json:"-"`
}

// A Sock is one bare WebSocket. Each state that is read from it is checked by a referee.
type Sock struct {
	Conn   *websocket.Conn
	Player protocol.Identity
	Seat   room.SeatNumber
	// State is the last that was read.
	protocol.State
	Referee referee.Referee

	t      testing.TB
	frames chan *Frame
}

// Open opens a room's socket and reads nothing from it, or returns the answer that refused it.
func (s *Site) Open(code string) (*websocket.Conn, Answer) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	//nolint:bodyclose // Dial closes it
	conn, res, err := websocket.Dial(ctx, s.URL+"/api/v1/rooms/"+code+"/ws", &websocket.DialOptions{HTTPHeader: s.Header, HTTPClient: s.HTTP})
	switch {
	case err == nil:
		conn.SetReadLimit(1 << 20)
		s.t.Cleanup(func() { _ = conn.CloseNow() })
		return conn, Answer{Status: res.StatusCode}
	case res == nil:
		return nil, Answer{Body: err.Error()}
	}
	return nil, readAnswer(res)
}

// Dial opens a room's socket, and sends nothing.
func (s *Site) Dial(code string) *Sock {
	s.t.Helper()
	conn, refusal := s.Open(code)
	if conn == nil {
		s.t.Fatalf("the socket was refused: %d %s", refusal.Status, refusal.Body)
	}
	return s.Listen(conn)
}

// Listen starts to read from a socket.
func (s *Site) Listen(conn *websocket.Conn) *Sock {
	sock := &Sock{Conn: conn, t: s.t, frames: make(chan *Frame, 4096)}
	go func() {
		for {
			_, raw, err := conn.Read(context.Background())
			frame := Frame{Raw: string(raw)}
			if err != nil {
				frame.Type, frame.Raw, frame.Status = "closed", err.Error(), websocket.CloseStatus(err)
			} else if err := json.Unmarshal(raw, &frame); err != nil {
				frame.Type = "not JSON"
			}
			select {
			case sock.frames <- &frame:
			case <-s.t.Context().Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return sock
}

// Join takes a seat, and reads the welcome and the first state.
func (s *Site) Join(code string, player protocol.Identity) *Sock {
	s.t.Helper()
	sock := s.Dial(code).Greet(`{"type":"join","token":%q}`, player.Token)
	sock.Player = player
	return sock
}

// Watch spectates, and reads the welcome and the first state.
func (s *Site) Watch(code string) *Sock {
	s.t.Helper()
	return s.Dial(code).Greet(`{"type":"watch"}`)
}

// Greet sends a first frame that must be welcomed.
func (s *Sock) Greet(format string, args ...any) *Sock {
	s.t.Helper()
	s.Send(format, args...)
	s.Seat = s.Expect("welcome").Seat
	if first := s.Expect("state"); first.Event.Kind != room.KindSync {
		s.t.Fatalf("the first state is no sync: %s", first.Raw)
	}
	return s
}

// Send writes a text frame.
func (s *Sock) Send(format string, args ...any) {
	s.t.Helper()
	Check(s.t, s.Conn.Write(s.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

// Flip sends a flip at the step of the last state.
func (s *Sock) Flip(card int) {
	s.t.Helper()
	s.Send(`{"type":"flip","card":%d,"step":%d}`, card, s.Room.Step)
}

// Next reads a frame.
func (s *Sock) Next() Frame {
	s.t.Helper()
	select {
	case frame := <-s.frames:
		if frame.Type == protocol.TypeState {
			s.State = frame.State
			Check(s.t, s.Referee.Follow(frame.State))
		}
		return *frame
	case <-time.After(Patience):
		s.t.Fatalf("no frame came after %s", JSON(s.State))
		return Frame{}
	}
}

// Expect reads the next frame, which must be of this type.
func (s *Sock) Expect(kind string) Frame {
	s.t.Helper()
	frame := s.Next()
	if frame.Type != kind {
		s.t.Fatalf("wanted a %s, got %s", kind, frame.Raw)
	}
	return frame
}

// Skip reads on to the next frame that is not a state.
func (s *Sock) Skip() Frame {
	s.t.Helper()
	for {
		if frame := s.Next(); frame.Type != protocol.TypeState {
			return frame
		}
	}
}

// Refused reads on to an error, which must have this code.
func (s *Sock) Refused(code protocol.Code) Frame {
	s.t.Helper()
	frame := s.Skip()
	if frame.Code != code || frame.Message == "" {
		s.t.Fatalf("wanted the error %s, got %s", code, frame.Raw)
	}
	return frame
}

// Until reads states, and nothing else, until one suits.
func (s *Sock) Until(suits func(room.View) bool) {
	s.t.Helper()
	for !suits(s.Room) {
		s.Expect("state")
	}
}

// Phase reads states until the room is in a phase.
func (s *Sock) Phase(phase room.Phase) {
	s.t.Helper()
	s.Until(func(v room.View) bool { return v.Phase == phase })
}

// Close drops the socket, as a lost connection does.
func (s *Sock) Close() { _ = s.Conn.CloseNow() }

// A Table is the sockets of a room: its seats in order, and then any spectators.
type Table []*Sock

// Seated waits until all the sockets know that their game has begun.
func Seated(socks ...*Sock) Table {
	for _, s := range socks {
		s.t.Helper()
		s.Phase(room.Playing)
	}
	return socks
}

// Mover is the socket whose turn it is, and Waiter another player's.
func (t Table) Mover() *Sock { return t[t[0].Room.Turn] }

// Waiter is the other socket of two.
func (t Table) Waiter() *Sock { return t[1-t[0].Room.Turn] }

// Flip has the mover flip a card, and waits until every socket has heard.
func (t Table) Flip(card int) {
	t[0].t.Helper()
	step := t[0].Room.Step
	t.Mover().Flip(card)
	for _, s := range t {
		s.Until(func(v room.View) bool { return v.Step > step })
	}
}

// Play makes so many flips with perfect memory.
func (t Table) Play(flips int) {
	t[0].t.Helper()
	for ; flips > 0 && t[0].Room.Phase == room.Playing; flips-- {
		t.Flip(t.Mover().Referee.Choose())
	}
}

// Slip has somebody miss a card whose partner they have been shown, on a grid so large that luck can't clear it first.
func (t Table) Slip() {
	t[0].t.Helper()
	seen := map[room.Face]int{}
	for card := range t[0].Room.Grid { // each in turn is a first card, until its face has been seen elsewhere
		if t[0].Room.Grid[card] != room.Hidden {
			continue
		}
		t.Flip(card)
		face := t[0].Room.Grid[card]
		partner, known := seen[face]
		seen[face] = card
		second := len(t[0].Room.Grid) - 1
		for second == card || known && second == partner || t[0].Room.Grid[second] != room.Hidden {
			second--
		}
		t.Flip(second)
		if known {
			return
		}
	}
}

// Finish plays the game out, and returns its last view.
func (t Table) Finish() room.View {
	t[0].t.Helper()
	t.Play(1 << 20)
	return t[0].Room
}

// Rematch has every player ask for one, and waits until it has begun.
func (t Table) Rematch() {
	t[0].t.Helper()
	for _, s := range t {
		if s.Seat != room.NoSeat {
			s.Send(`{"type":"rematch"}`)
		}
	}
	Seated(t...)
}
