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
	// answer within answerWithin, which allows for a node that is waiting on Redis. The link's round trip is added.
	pingAfter, pingAfterCommand, answerWithin = 5 * time.Second, 400 * time.Millisecond, 2700 * time.Millisecond
	// pingInPlayAfter is for a seat in a game, which is waited for if its node freezes.
	pingInPlayAfter = 2 * time.Second
	// maxRoundTrip is the slowest that a link is believed to be.
	maxRoundTrip = 5 * time.Second
	resendAfter  = 250 * time.Millisecond
)

var (
	errSilent = errors.New("the server stopped answering")
	errMoved  = errors.New("the hub has assigned another room")
	errUnwell = errors.New("the node has lost Redis, and another is well")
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

	// roundTrip is the latest that was measured.
	roundTrip time.Duration
	attempt   uint32
	failures  int
	seat      room.SeatNumber
	pending   *command
	// spare is a socket that is open already, for the next attempt.
	spare *websocket.Conn
	// sentOn is the attempt on whose socket pending was last sent.
	sentOn uint32
}

// run opens one socket after another, until the Conn is closed or the server says that there is no point.
func (l *link) run() {
	defer close(l.stopped)
	defer func() {
		if l.spare != nil {
			_ = l.spare.CloseNow() // nothing has been said on it
		}
	}()
	for {
		l.attempt++
		err := l.converse()
		if errors.Is(err, protocol.RoomFull) && l.search != nil { // the seat that was held lapsed on the way
			err = l.moveTo(l.find(l.ended, *l.search))
		}
		l.failures++
		unreachable := !l.connected && (l.failures >= firstAttempts || errors.Is(err, context.DeadlineExceeded))
		if l.ended.Err() != nil || final(err) || unreachable {
			l.end(err)
			return
		}
		if errors.Is(err, errMoved) {
			continue
		}
		l.trouble(err)
		if l.spare != nil {
			continue
		}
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

func (l *link) measured(roundTrip time.Duration) { l.roundTrip = min(roundTrip, maxRoundTrip) }

func (l *link) patience() time.Duration { return answerWithin + 2*l.roundTrip }

// quietFor is how long the socket may be silent before it is pinged.
func (l *link) quietFor() time.Duration {
	if l.seat != room.NoSeat && l.Latest().Room.Phase == room.Playing {
		return pingInPlayAfter
	}
	return pingAfter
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
	alarm, pinged, pingedAt, greeted := time.NewTimer(l.patience()), true, time.Now(), false
	defer alarm.Stop()
	ctx, cancel := context.WithCancel(l.ended)
	defer cancel()
	var resend <-chan time.Time
	var elsewhere lookout
	searched := l.searchSoon(ctx)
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
			s.send(l.pending.message)
			if !pinged {
				alarm.Reset(pingAfterCommand + l.roundTrip)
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
		case l.spare = <-elsewhere.found:
			return errUnwell
		case <-resend:
			l.sentOn = 0
		case found := <-searched:
			switch {
			case l.search == nil: // the game began meanwhile
			case found.err != nil:
				l.trouble(found.err)
			case found.code != l.code || greeted && l.seat == room.NoSeat:
				return l.moveTo(found)
			}
			searched = l.searchSoon(ctx)
		case <-alarm.C:
			if pinged {
				return errSilent
			}
			s.send(protocol.Command{Type: protocol.TypePing})
			alarm.Reset(l.patience())
			pinged, pingedAt = true, time.Now()
		case m := <-s.messages:
			if pinged && (m.Type == protocol.TypePong || m.Type == protocol.TypeWelcome) {
				l.measured(time.Since(pingedAt))
			}
			if m.Type == protocol.TypeHealth {
				elsewhere.look(ctx, l, !m.Well)
			}
			again, err := l.hear(m, greeted)
			if err != nil {
				return err
			}
			alarm.Reset(l.quietFor())
			pinged = false
			greeted = greeted || m.Type == protocol.TypeState
			if again {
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
	case protocol.TypeReaction:
		l.reacted(m)
	case protocol.TypeWatchers:
		if l.client.Watchers != nil {
			l.client.Watchers(l.code, m.Count)
		}
	case protocol.TypeError:
		refusal := &protocol.Error{Code: m.Code, Message: m.Message, Reason: m.Reason, Command: m.Command, Card: m.Card, Step: m.Step, RetryAfter: m.RetryAfter}
		switch {
		case !greeted || slices.Contains([]protocol.Code{protocol.Replaced, protocol.BadToken, protocol.RoomNotFound, protocol.Damaged}, m.Code):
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

// reacted passes a reaction on. The seat's own is also the answer to its React.
func (l *link) reacted(m message) {
	if l.client.Reaction != nil {
		l.client.Reaction(l.code, protocol.Reaction{Type: m.Type, Seat: int(m.Seat), Emoji: m.Emoji})
	}
	if l.pending != nil && l.pending.Type == protocol.TypeReact && m.Seat == l.seat {
		l.pending.result <- nil
		l.pending = nil
	}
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
