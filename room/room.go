// Package room seats players round a game: who is there, whose clock runs, and when a rematch starts. It also builds
// the one view of a room that anybody is shown.
//
// It is pure. A room, a command and the time go into [Apply], and a new room and an event come out. It does no I/O,
// reads no clock and starts no goroutine. Times are Unix milliseconds.
package room

import (
	"math/rand/v2"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
)

// A Phase is where a room stands.
type Phase string

// A room is Waiting until every seat is taken and connected, then Playing, then Over until a rematch.
const (
	Waiting Phase = "waiting"
	Playing Phase = "playing"
	Over    Phase = "over"
)

// A Room is the whole state of one room, hidden cards included. Treat it as immutable: Apply returns a new one.
type Room struct {
	Code    string
	Creator string
	Settings

	Phase Phase
	// Seq counts committed changes, and Step flips and timeouts. A rematch resets neither.
	Seq, Step int
	Seats     []Seat

	// Round counts the games dealt here, from 1.
	Round   int
	GameID  string
	Game    game.Game
	Starter int
	// Winners is nil until the game is over, and empty if it was aborted.
	Winners []int
	// Deadline is when the turn times out or, on a bot's turn, when the bot moves. It is 0 while no clock runs.
	Deadline int64

	// Ending is set while the game is over.
	Ending Ending
	// Fewer is set if the rematch is not to wait for the free seats.
	Fewer bool
	// Inviting is set if the rematch is to wait for a guest, although the room is kept.
	Inviting bool
	// Asked is when the rematch was first asked for.
	Asked int64
	// Former holds those who have gone, the earliest first.
	Former  []Former
	Waiters []Waiter

	// Kept is set for a standing table. Next, if not zero, is what its next game will be played with.
	Kept bool
	Next Choice

	// Help holds players' levels of help. While it has any entry, even a 0, the levels adapt after each game.
	Help map[string]int
	// Helped is set if help has been on during this game.
	Helped bool

	// Paused is set while the room's class is, and Closed once its lesson has ended.
	Paused, Closed bool
}

// A Seat is a place in a room. The zero Seat is free.
type Seat struct {
	Player, Name string
	// Bot is empty for a person.
	Bot bot.Level

	// Conn identifies the socket that last joined, on Node. It is 0 while the seat is only held.
	Conn Conn
	Node string
	// Joins counts the sockets that have had the seat, which orders them.
	Joins  int
	Online bool
	// Since is when Online last changed, or the seat was held.
	Since int64

	// Wins is the player's score in this room's series.
	Wins    int
	Rematch bool
	// Left frees the seat, and keeps who sat there for the result of the game.
	Left bool
	// Late marks a newcomer who had no part in the game that is over.
	Late bool
}

// Taken reports whether somebody sits in s.
func (s *Seat) Taken() bool { return s.Player != "" && !s.Left }

func (s *Seat) human() bool { return s.Taken() && s.Bot == "" }

// A Conn identifies a socket: a random number for the client above, and which of its attempts this is below.
type Conn uint64

// NewConn returns the Conn of a client's nth attempt to connect. Client must not be 0.
func NewConn(client, attempt uint32) Conn { return Conn(client)<<32 | Conn(attempt) }

// abandoned reports whether c's own client has since connected again, as other.
func (c Conn) abandoned(other Conn) bool { return c.client() == other.client() && c < other }

func (c Conn) client() uint32 { return uint32(c >> 32) }

// World is all that a room learns from outside.
type World struct {
	Now int64
	// Rand shuffles, picks the first starter and breaks bots' ties.
	Rand *rand.Rand
	// NextGame gives an id and the pairs to draw from. With too few pairs, the last game's are shuffled again.
	// It only hands over what was fetched beforehand: it must do no I/O.
	NextGame func() (id string, pairs []deck.Pair)
	// Deck, if not empty, is the deck that those pairs were fetched for.
	Deck string
	// Edit, if not empty, is the deck that has replaced that one, and whose pairs they are.
	Edit string
	// Class, if not nil, is what the room's class plays now. Those pairs are of its deck.
	Class *Settings
}

// New opens a room and deals its first game. A room of bots alone starts at once.
func New(code, creator string, s Settings, bots []bot.Level, w World) *Room {
	r := &Room{Code: code, Creator: creator, Settings: s, Seq: 1, Seats: make([]Seat, s.SeatCount)}
	for i, level := range bots {
		r.seatBot(s.SeatCount-len(bots)+i, level)
	}
	r.Starter = w.Rand.IntN(s.SeatCount)
	r.deal(w)
	r.start(w)
	return r
}

func (r *Room) deal(w World) {
	id, pairs := w.NextGame()
	coming, playable := r.Coming(), deck.Playable(pairs)
	if w.Edit != "" {
		coming = coming.Edited(w.Edit, playable)
	}
	if w.Class != nil {
		coming, r.TurnSeconds = w.Class.choice(), w.Class.TurnSeconds
	}
	if 2*playable >= coming.Rows*coming.Cols {
		r.Deck, r.Rows, r.Cols = coming.Deck, coming.Rows, coming.Cols
	} else {
		pairs = r.Game.Pairs()
	}
	r.GameID, r.Rules = id, coming.Rules
	r.layOut(pairs, w)
	r.Round++
	r.Phase, r.Winners, r.Ending, r.Next, r.Helped = Waiting, nil, "", Choice{}, false
}

func (r *Room) layOut(pairs []deck.Pair, w World) {
	r.Game = game.Deal(pairs, r.Rows*r.Cols, len(r.Seats), w.Rand)
	r.Game.Rules, r.Game.Turn = r.Rules, r.Starter
}

// start begins play if the room is waiting and everybody is there. It reports whether it did.
func (r *Room) start(w World) bool {
	if r.Phase != Waiting {
		return false
	}
	for seat := range r.Seats {
		if !r.Seats[seat].Online && !r.Game.Scores[seat].Out { // before a game, only a seat that is skipped is out
			return false
		}
	}
	r.Phase, r.Helped = Playing, r.helping()
	r.startTurn(w)
	return true
}

func (r *Room) any(is func(*Seat) bool) bool { return r.find(is) != game.None }

func (r *Room) find(is func(*Seat) bool) int {
	for i := range r.Seats {
		if is(&r.Seats[i]) {
			return i
		}
	}
	return game.None
}

// SeatOf returns a player's seat, or [game.None].
func (r *Room) SeatOf(player string) int {
	return r.find(func(s *Seat) bool { return s.Taken() && s.Player == player })
}

func (r *Room) count(is func(*Seat) bool) (n int) {
	for i := range r.Seats {
		if is(&r.Seats[i]) {
			n++
		}
	}
	return n
}

// unplayed reports whether the room still waits for its first game.
func (r *Room) unplayed() bool { return r.Round == 1 && r.Phase == Waiting }

func (r *Room) attended() bool { return r.any(func(s *Seat) bool { return s.human() && s.Online }) }

// Listed reports whether the room asks to be in the public list: it is marked public, in play, and not deserted. A hub
// still leaves it out if its deck has pictures.
func (r *Room) Listed() bool {
	return r.Public && r.Phase == Playing && (r.attended() || !r.any((*Seat).human))
}

// Seeking reports whether the room belongs in its queue: a seat is free, and the player who waits is connected or
// has only just been sent here.
func (r *Room) Seeking() bool {
	return r.Queue != "" && r.Phase == Waiting &&
		r.any(func(s *Seat) bool { return !s.Taken() }) &&
		r.any(func(s *Seat) bool { return s.human() && (s.Online || s.Conn == 0) })
}
