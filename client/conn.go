package client

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"sync"

	"flipside/hub/protocol"
	"flipside/room"
)

// backlog is how many states wait for Next. A reader that falls further behind skips to the newest, as a sync.
const backlog = 256

// ErrClosed ends the states of a Conn that has been closed.
var ErrClosed = errors.New("the connection is closed")

// A State is a room's state, and the seat from which it is seen.
type State struct {
	protocol.State
	// Seat is room.NoSeat for a spectator.
	Seat room.SeatNumber
}

// MyTurn reports whether this seat is to move. Nobody is while the room's class is paused.
func (s State) MyTurn() bool { return s.Seat != room.NoSeat && s.Room.Turn == s.Seat && !s.Room.Paused }

// A Conn is a seat in a room, or a place to watch it from. It outlives its sockets: when one drops, or its node dies,
// the Conn opens another and sends again whatever had no answer. It is safe for concurrent use.
type Conn struct {
	client *Client
	// id tells the server that all this Conn's sockets are one client's.
	id     uint32
	states chan State
	// commands carries one command at a time to the goroutine that owns the socket.
	commands chan *command
	// ended is done when the Conn is, and its cause says why.
	ended   context.Context
	end     context.CancelCauseFunc
	stopped chan struct{}

	mu     sync.Mutex
	latest State
}

// Join takes the lowest free seat of a room, or resumes the player's own. ctx is for getting there only.
func (c *Client) Join(ctx context.Context, code string) (*Conn, error) {
	return c.connect(ctx, &link{code: code})
}

// Watch spectates a room. It needs no token.
func (c *Client) Watch(ctx context.Context, code string) (*Conn, error) {
	return c.connect(ctx, &link{code: code, watching: true})
}

// Match joins the room that the hub assigns. While nobody else has come, the Conn asks again now and then, and may be
// moved to the room of somebody else who waits: its states then have another code.
func (c *Client) Match(ctx context.Context, search protocol.Search) (*Conn, error) {
	code, err := c.match(ctx, search)
	if err != nil {
		return nil, err
	}
	return c.connect(ctx, &link{code: code, search: &search})
}

func (c *Client) connect(ctx context.Context, l *link) (*Conn, error) {
	conn := &Conn{
		client: c, id: 1 + rand.Uint32N(math.MaxUint32),
		states: make(chan State, backlog), commands: make(chan *command), stopped: make(chan struct{}),
	}
	conn.ended, conn.end = context.WithCancelCause(context.Background())
	l.Conn, l.ready = conn, make(chan struct{})
	go l.run()
	select {
	case <-l.ready:
		return conn, nil
	case <-conn.stopped:
		return nil, context.Cause(conn.ended)
	case <-ctx.Done():
		conn.Close()
		return nil, ctx.Err()
	}
}

// Next waits for the next state. The first is the room as it stood on connecting. An error other than ctx's is final:
// ErrClosed, or a refusal such as protocol.Replaced.
func (c *Conn) Next(ctx context.Context) (State, error) {
	select {
	case state := <-c.states:
		return state, nil
	case <-ctx.Done():
		return State{}, ctx.Err()
	case <-c.stopped:
	}
	select {
	case state := <-c.states:
		return state, nil
	default:
		return State{}, context.Cause(c.ended)
	}
}

// States yields what Next returns, up to and including its first error.
func (c *Conn) States(ctx context.Context) iter.Seq2[State, error] {
	return func(yield func(State, error) bool) {
		for {
			if state, err := c.Next(ctx); !yield(state, err) || err != nil {
				return
			}
		}
	}
}

// Latest returns the newest state that has arrived, whether or not Next has got to it.
func (c *Conn) Latest() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.latest
}

// Close drops the connection. The player keeps their seat: Leave gives it up.
func (c *Conn) Close() {
	c.end(ErrClosed)
	<-c.stopped
}

// publish is called by the link alone, so a send after the backlog is emptied can't block.
func (c *Conn) publish(state State) {
	c.mu.Lock()
	c.latest = state
	c.mu.Unlock()
	select {
	case c.states <- state:
		return
	default:
	}
	for range backlog {
		select {
		case <-c.states:
		default:
		}
	}
	state.Event = room.Event{Kind: room.KindSync, Seat: room.NoSeat}
	c.states <- state
}
