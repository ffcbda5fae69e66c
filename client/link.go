package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
	"flipside/room"
)

const (
	// The wait before another attempt is random, up to a limit that doubles from firstBackoff to lastBackoff.
	firstBackoff, lastBackoff = 40 * time.Millisecond, 3 * time.Second
	// firstAttempts is how often a Conn that has never connected tries, before its caller is told why it can't.
	firstAttempts = 6
	// A socket that has been silent for pingAfter is pinged, sooner if a command waits. It is dead if that has no
	// answer within pongWithin, which allows for a node that is waiting on Redis.
	pingAfter, pingAfterCommand, pongWithin = 5 * time.Second, time.Second, 3 * time.Second
	resendAfter                             = 250 * time.Millisecond
	searchEvery                             = 3 * time.Second
)

var (
	errSilent = errors.New("the server stopped answering")
	errMoved  = errors.New("the hub has assigned another room")
)

// A link is the goroutine behind a Conn, and all that only it touches.
type link struct {
	*Conn
	code     string
	watching bool
	// search is the quick match that is being waited in, until its game starts.
	search *protocol.Search
	// ready is closed at the first state.
	ready     chan struct{}
	connected bool

	attempt  uint32
	failures int
	seat     room.SeatNumber
	pending  *command
	// sentOn is the attempt on whose socket pending was last sent.
	sentOn uint32
}

// run opens one socket after another, until the Conn is closed or the server says that there is no point.
func (l *link) run() {
	defer close(l.stopped)
	for {
		l.attempt++
		err := l.converse()
		if l.failures++; l.ended.Err() != nil || final(err) || !l.connected && l.failures >= firstAttempts {
			l.end(err)
			return
		}
		if errors.Is(err, errMoved) {
			continue
		}
		l.trouble(err)
		wait := rand.N(min(firstBackoff<<min(l.failures-1, 10), lastBackoff))
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.RateLimited {
			wait += time.Duration(refusal.RetryAfter) * time.Second
		} else if l.failures == 1 && websocket.CloseStatus(err) == websocket.StatusServiceRestart {
			wait = 0
		}
		select {
		case <-time.After(wait):
		case <-l.ended.Done():
			return
		}
	}
}

func final(err error) bool {
	refusal, ok := errors.AsType[*protocol.Error](err)
	return ok && !passing(refusal.Code)
}

func passing(code protocol.Code) bool {
	return code == protocol.Unavailable || code == protocol.RateLimited
}

func (l *link) trouble(err error) {
	if l.client.Trouble != nil {
		l.client.Trouble(err)
	}
}

// converse holds one socket for as long as it lasts, and returns why it ended.
func (l *link) converse() error {
	s, err := l.dial()
	if err != nil {
		return err
	}
	defer s.close()

	// The hello counts as a ping: a node that has frozen accepts a socket and then says nothing.
	alarm, pinged, greeted := time.NewTimer(pongWithin), true, false
	defer alarm.Stop()
	var resend, searchAgain <-chan time.Time
	if l.search != nil {
		searchAgain = time.After(searchEvery)
	}
	for {
		var commands <-chan *command
		var abandoned <-chan struct{}
		if l.pending != nil {
			abandoned = l.pending.abandoned
		} else if greeted {
			commands = l.commands
		}
		if greeted && l.pending != nil && l.sentOn != l.attempt {
			l.sentOn = l.attempt
			if s.send(l.pending.Command); !pinged {
				alarm.Reset(pingAfterCommand)
			}
		}
		select {
		case <-l.ended.Done():
			return context.Cause(l.ended)
		case l.pending = <-commands:
			l.sentOn = 0
			l.settle(l.Latest())
		case <-abandoned:
			l.pending = nil
		case <-resend:
			l.sentOn = 0
		case <-searchAgain:
			if err := l.searchAgain(); err != nil {
				return err
			}
			searchAgain = time.After(searchEvery)
		case <-alarm.C:
			if pinged {
				return errSilent
			}
			s.send(protocol.Command{Type: protocol.TypePing})
			alarm.Reset(pongWithin)
			pinged = true
		case m := <-s.messages:
			alarm.Reset(pingAfter)
			pinged = false
			again, err := l.hear(m, greeted)
			if err != nil {
				return err
			}
			if greeted = greeted || m.Type == protocol.TypeState; again {
				resend = time.After(resendAfter)
			}
		}
	}
}

// hear takes in one message. It reports whether the pending command must be sent again, or why the socket is over.
func (l *link) hear(m message, greeted bool) (again bool, err error) {
	switch m.Type {
	case protocol.TypeWelcome:
		l.seat = m.Seat
	case protocol.TypeState:
		l.advance(m.State)
	case protocol.TypeError:
		refusal := &protocol.Error{Code: m.Code, Message: m.Message, Command: m.Command, Card: m.Card, Step: m.Step, RetryAfter: m.RetryAfter}
		switch {
		case !greeted || slices.Contains([]protocol.Code{protocol.Replaced, protocol.RoomNotFound, protocol.Damaged}, m.Code):
			return false, refusal
		case passing(m.Code):
			l.trouble(refusal)
			return true, nil
		case l.pending != nil && l.pending.refusedBy(refusal): // otherwise it answers one that was abandoned or settled
			l.pending.result <- refusal
			l.pending = nil
		}
	}
	return false, m.err
}

func (l *link) advance(s protocol.State) {
	state := State{s, l.seat}
	if l.seat != room.NoSeat && state.me().ID == "" {
		l.seat, state.Seat = room.NoSeat, room.NoSeat
		l.watching = l.pending != nil && l.pending.Type == protocol.TypeLeave
	}
	if s.Room.Phase != room.Waiting || l.watching {
		l.search = nil
	}
	l.failures = 0
	l.publish(state)
	l.settle(state)
	if !l.connected {
		l.connected = true
		close(l.ready)
	}
}

func (l *link) settle(state State) {
	if l.pending == nil {
		return
	}
	if done, err := l.pending.settled(state); done {
		l.pending.result <- err
		l.pending = nil
	}
}

// searchAgain asks the hub where a player who is still waiting should be.
func (l *link) searchAgain() error {
	if l.search == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(l.ended, pongWithin/2)
	defer cancel()
	code, err := l.client.match(ctx, *l.search)
	if err != nil {
		l.trouble(err)
		return nil
	}
	if code == l.code && l.seat != room.NoSeat {
		return nil
	}
	l.code = code
	return errMoved
}
