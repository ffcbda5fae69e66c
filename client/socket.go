package client

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
	"flipside/room"
)

const maxFrame = 1 << 20

// A message is any that a server sends, or the error that ended the socket.
type message struct {
	protocol.State
	Seat       room.SeatNumber  `json:"seat"`
	Code       protocol.Code    `json:"code"`
	Message    string           `json:"message"`
	Command    string           `json:"command"`
	Card       *int             `json:"card"`
	Step       *int             `json:"step"`
	Reason     *protocol.Reason `json:"reason"`
	Emoji      string           `json:"emoji"`
	Count      int              `json:"count"`
	Well       bool             `json:"well"`
	RetryAfter int              `json:"retryAfter"`
	err        error
}

// A socket is one WebSocket, and the goroutine that reads it.
type socket struct {
	conn     *websocket.Conn
	messages chan message
	closed   chan struct{}
}

// dial opens a socket and sends its first message.
func (l *link) dial() (*socket, error) {
	conn, err := l.open()
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxFrame)
	s := &socket{conn, make(chan message), make(chan struct{})}
	go s.read()
	hello := protocol.Command{Type: protocol.TypeWatch, Health: true, Watchers: l.client.Watchers != nil}
	if !l.watching {
		hello.Type, hello.Token, hello.Client, hello.Attempt = protocol.TypeJoin, l.client.Token, l.id, l.attempt
	}
	s.send(hello)
	return s, nil
}

func (s *socket) read() {
	for {
		var m message
		_, frame, err := s.conn.Read(context.Background())
		if err == nil {
			err = json.Unmarshal(frame, &m)
		}
		if err == nil && m.Type == protocol.TypeState && !wellFormed(&m.Room) {
			err = errors.New("the server sent a state that makes no sense")
		}
		if err != nil {
			m = message{err: err}
		}
		select {
		case s.messages <- m:
			if err != nil {
				return
			}
		case <-s.closed:
			return
		}
	}
}

// wellFormed reports whether a view's cards and seats can be used as indexes.
func wellFormed(v *room.View) bool {
	cards, seats := len(v.Grid), len(v.Players)
	noSeat := func(seat room.SeatNumber) bool { return seat < room.NoSeat || int(seat) >= seats }
	noCard := func(card int) bool { return card < 0 || card >= cards }
	return v.Rows > 0 && v.Cols > 0 && cards == v.Rows*v.Cols && len(v.Owners) == cards &&
		!noSeat(v.Turn) && !slices.ContainsFunc(v.Owners, noSeat) &&
		!slices.ContainsFunc(v.Winners, func(seat int) bool { return seat < 0 || seat >= seats }) &&
		(v.Miss == nil || !slices.ContainsFunc(v.Miss.Cards[:], noCard)) && (len(v.Faces) == 0 || len(v.Faces) == cards) &&
		(v.Reminders == nil || len(v.Reminders.Faces) == len(v.Reminders.Cards) && !slices.ContainsFunc(v.Reminders.Cards, noCard))
}

// send reports no error: a socket that fails a write fails its reader too.
func (s *socket) send(command any) {
	ctx, cancel := context.WithTimeout(context.Background(), answerWithin)
	defer cancel()
	frame, _ := json.Marshal(command)
	_ = s.conn.Write(ctx, websocket.MessageText, frame)
}

func (s *socket) close() {
	close(s.closed)
	_ = s.conn.CloseNow() // it may have closed already
}
