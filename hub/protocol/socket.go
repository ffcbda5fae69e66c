// Package protocol is version 1 of what a flipside node and its clients say to each other, over HTTP and WebSockets.
// It is all that a client imports from the hub. Later releases may add fields and messages, and never change these.
package protocol

import (
	"flipside/game/bot"
	"flipside/room"
)

// The types of message that a client sends. The first on a socket is TypeJoin or TypeWatch.
const (
	TypeJoin    = "join"
	TypeWatch   = "watch"
	TypeFlip    = "flip"
	TypeRematch = "rematch"
	TypeResign  = "resign"
	TypeLeave   = "leave"
	TypePing    = "ping"
	TypeReact   = "react"
	TypeBot     = "bot"
	TypeClaim   = "claim"
	TypeReplace = "replace"
	TypeKeep    = "keep"
	TypeChoose  = "choose"
	TypeHelp    = "help"
)

// The types of message that a node sends.
const (
	TypeWelcome  = "welcome"
	TypeState    = "state"
	TypeError    = "error"
	TypePong     = "pong"
	TypeReaction = "reaction"
	TypeWatchers = "watchers"
	TypeHealth   = "health"
)

// A Command is a message from a client. Its Type decides which other fields count.
type Command struct {
	Type string `json:"type"`

	// Token is a join's.
	Token string `json:"token,omitempty"`
	// Client and Attempt are optional in a join. A client that reconnects picks a random Client once and counts its
	// attempts, so that a join which was held up on the way can't take the seat from a later one.
	Client  uint32 `json:"client,omitempty"`
	Attempt uint32 `json:"attempt,omitempty"`
	// Wait, in a join, is for a player who could have a seat but for the game that is on. They are then welcomed as a
	// spectator and not refused, and the room lists them as waiting.
	Wait bool `json:"wait,omitempty"`
	// Watchers, in a join or a watch, asks for Watchers messages, and Health for Health messages.
	Watchers bool `json:"watchers,omitempty"`
	Health   bool `json:"health,omitempty"`

	// Card and Step are a flip's.
	Card *int `json:"card,omitempty"`
	Step *int `json:"step,omitempty"`

	// Game is optional in a resign, rematch, claim, replace or choose, and ties it to that game. Without it a resent one
	// could reach the next.
	Game string `json:"game,omitempty"`
	// Emoji is a react's, and one of Reactions.
	Emoji string `json:"emoji,omitempty"`
	// Level is that of the bot which is to take a free seat.
	Level bot.Level `json:"level,omitempty"`
	// Off, in a claim, calls the game off. In a keep, it makes the room an ordinary one again.
	Off bool `json:"off,omitempty"`
	// With is a replace's.
	With room.Substitute `json:"with,omitempty"`
	// Together, in a leave, gives up every seat that was joined with the same Client.
	Together bool `json:"together,omitempty"`
	// Deck, Rows, Cols, Team and Open are a choose's. A rule that it leaves out stays as it is.
	Deck string `json:"deck,omitempty"`
	Rows *int   `json:"rows,omitempty"`
	Cols *int   `json:"cols,omitempty"`
	Team *bool  `json:"team,omitempty"`
	Open *bool  `json:"open,omitempty"`
}

// Help is the message of TypeHelp. It is no Command, as its level is a number.
type Help struct {
	Type string `json:"type"`
	// Seat is a person's, and Level from 0 to room.MaxHelp.
	Seat  *int `json:"seat,omitempty"`
	Level *int `json:"level,omitempty"`
	// Off ends all help in the room, and needs neither.
	Off bool `json:"off,omitempty"`
}

// Reactions returns all that players can say to each other.
func Reactions() []string { return []string{"👋", "👍", "👏", "😮", "😅", "🤔"} }

// Welcome answers a socket's first message.
type Welcome struct {
	Type string `json:"type"`
	// Seat is room.NoSeat for a spectator.
	Seat room.SeatNumber `json:"seat"`
}

// State is the whole public state of a room, and the event that led to it.
type State struct {
	Type string `json:"type"`
	// Seq rises with every change. On one socket it never falls, except in a sync.
	Seq int `json:"seq"`
	// Now is the server's time. Count down to a deadline from this, and not from the device's clock.
	Now   int64      `json:"now"`
	Event room.Event `json:"event"`
	Room  room.View  `json:"room"`
}

// Pong answers a ping.
type Pong struct {
	Type string `json:"type"`
	Now  int64  `json:"now"`
}

// Reaction passes on a player's emoji. It is not stored.
type Reaction struct {
	Type  string `json:"type"`
	Seat  int    `json:"seat"`
	Emoji string `json:"emoji"`
}

// Health tells that the node has lost Redis, or has it again. Meanwhile another may be well: keep the socket, and try to
// open a second with ?well in its address, which only a node that is well accepts.
type Health struct {
	Type string `json:"type"`
	Well bool   `json:"well"`
}

// Watchers tells how many spectators the room has, on all nodes.
type Watchers struct {
	Type  string `json:"type"`
	Count int    `json:"count"`
}
