package room

import (
	"errors"
	"slices"

	"flipside/game"
)

// The refusals, beside [game.ErrBadCard].
var (
	ErrFull        = errors.New("every seat in this room is taken")
	ErrReplaced    = errors.New("this seat is now played from somewhere else")
	ErrNotSeated   = errors.New("you have no seat in this room")
	ErrStaleStep   = errors.New("the room is at another step")
	ErrNotPlaying  = errors.New("the room is not in the phase for that")
	ErrTooSoon     = errors.New("nobody has been away for long enough")
	ErrNotYourTurn = errors.New("it is not your turn")
	ErrMatched     = errors.New("a room that the hub fills can't be kept, give help, or change its game")
	// Deprecated: no command is refused with it.
	ErrNotKept = errors.New("only a kept room can change its deck or grid")
	// ErrOtherDeck is for a command that came with one deck's pairs just as another was chosen. Send it again.
	ErrOtherDeck = errors.New("another deck has just been chosen; try again")
)

// A Command asks for one change of a room. Every command is harmless twice, because a commit whose answer was lost
// is tried again, perhaps after other people's.
type Command interface {
	// apply changes r, a clone. The zero Event means that there was nothing to do.
	apply(r *Room, w World) (Event, error)
}

// Apply returns the room as it is after a command, and what happened. It never changes r. If the command is refused
// or has nothing to do, it returns r itself.
func Apply(r *Room, c Command, w World) (*Room, Event, error) {
	next := new(*r)
	next.Game = r.Game.Clone()
	if _, flip := c.(Flip); !flip { // a flip changes no seat until it ends the game, and finish copies them then
		next.Seats = slices.Clone(r.Seats)
	}
	event, err := c.apply(next, w)
	if err != nil || event.Kind == "" {
		return r, Event{}, err
	}
	next.Seq++
	return next, event, nil
}

// An Actor is a player on one of their sockets. Only the seat's newest socket can act for it.
type Actor struct {
	Player string
	Conn   Conn
}

func (r *Room) seated(a Actor) (int, error) {
	seat := r.SeatOf(a.Player)
	if seat == game.None || r.Seats[seat].Conn != a.Conn {
		return game.None, ErrNotSeated
	}
	return seat, nil
}

// An Event says what a change was.
type Event struct {
	Kind Kind `json:"kind"`
	// Seat is whose doing it was, if anybody's.
	Seat SeatNumber `json:"seat"`
	// Cards are the cards that this turn has flipped.
	Cards []int `json:"cards,omitempty"`
}

func event(kind Kind, seat int, cards ...int) Event { return Event{kind, SeatNumber(seat), cards} }

// A Kind is a sort of event. Later releases may add more, so ignore those that you don't know.
type Kind string

// The kinds of event.
const (
	KindSync    Kind = "sync"    // no change: the state as it stands
	KindJoin    Kind = "join"    // a seat was taken or held, or its player is back
	KindStart   Kind = "start"   // a game began
	KindFlip    Kind = "flip"    // a turn's first card
	KindMatch   Kind = "match"   // its second card made a pair
	KindMiss    Kind = "miss"    // or didn't
	KindTimeout Kind = "timeout" // the turn's clock ran out
	KindClock   Kind = "clock"   // the clock paused, or started afresh
	KindOffline Kind = "offline" // a seat lost its socket
	KindResign  Kind = "resign"  // a seat is out of this game
	KindLeave   Kind = "leave"   // a seat was given up, or lapsed
	KindRematch Kind = "rematch" // a seat asked for another game
	KindClaim   Kind = "claim"   // a seat put out those who were away, or called the game off
	KindReplace Kind = "replace" // a seat went on without those who had gone
	KindKeep    Kind = "keep"    // a seat had the room kept, or no longer
	KindChoose  Kind = "choose"  // a seat chose the next game's deck, grid and rules
	KindForget  Kind = "forget"  // the name of somebody who had left was taken out
	KindPause   Kind = "pause"   // the room's class was paused, or goes on
	KindClose   Kind = "close"   // its lesson ended
	KindRename  Kind = "rename"  // somebody's name changed
	KindWait    Kind = "wait"    // somebody began to wait for a seat in the next game, or stopped
	KindHelp    Kind = "help"    // a seat set somebody's help, or ended all help
)
