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
