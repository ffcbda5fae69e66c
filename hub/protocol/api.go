package protocol

import (
	"flipside/game"
	"flipside/game/bot"
	"flipside/room"
)

// Server tells a client how this server is set up.
type Server struct {
	Version string `json:"version"`
	// Private servers have no public list and no leaderboards.
	Private bool `json:"private"`
	// Passphrase is set if one is needed to make anything.
	Passphrase bool `json:"passphrase,omitempty"`
	// PublicURL is the address to put in links, if the operator gave one.
	PublicURL string `json:"publicUrl,omitempty"`
	// LANURL is the machine's address on its network. Only callers on the machine itself are told.
	LANURL string        `json:"lanUrl,omitempty"`
	Decks  []DeckSummary `json:"decks"`
	// OriginRefused is set if the request named an origin whose pages get no sockets here.
	OriginRefused bool `json:"originRefused,omitempty"`
	// Remembered is set if the request came with a cookie, which may be good for a token.
	Remembered bool `json:"remembered,omitempty"`
}

// A DeckSummary is a built-in deck in a list of them.
type DeckSummary struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Pairs   int    `json:"pairs"`
	Picture string `json:"picture"`
	// Sample is three of its pictures, to show what it is like.
	Sample [3]string `json:"sample"`
}

// Naming is the body that registers or renames a player.
type Naming struct {
	Name string `json:"name"`
}

// An Identity is a registered player. The token is told once, and is all that proves who they are.
type Identity struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
}

// A Profile is a player's totals over their finished games. A game alone is neither a win nor a draw.
type Profile struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Games int    `json:"games"`
	Wins  int    `json:"wins"`
	Draws int    `json:"draws"`
	Pairs int    `json:"pairs"`
	Turns int    `json:"turns"`
	// Best holds the fewest turns alone on each grid, such as "4x5". The shorter side comes first.
	Best map[string]int `json:"best"`
	// Recent holds the latest games, newest first. Without the player's own token, it has only those that are public.
	Recent []Played `json:"recent"`
	// Rivals has, by the id of each of those games, who else played it. It lacks a game that can't be read just now.
	Rivals map[string][]Rival `json:"rivals,omitempty"`
}

// A Rival is a person or a bot. The name is empty for a bot, and for somebody who no longer exists.
type Rival struct {
	Name string    `json:"name"`
	Bot  bot.Level `json:"bot,omitempty"`
}

// Played is one player's part in one game.
type Played struct {
	Game  string `json:"game"`
	Ended int64  `json:"ended"`
	Grid  string `json:"grid"`
	// Result is "win", "draw", "loss", "solo" or "team".
	Result string `json:"result"`
	Pairs  int    `json:"pairs"`
	Turns  int    `json:"turns"`
}

// Search is the body that asks for a match: with anyone who names the same deck, or within a class.
type Search struct {
	Deck  string `json:"deck,omitempty"`
	Class string `json:"class,omitempty"`
	// Opponent is for a class.
	Opponent Opponent `json:"opponent,omitempty"`
}

// Assignment names the room that was made or found.
type Assignment struct {
	Code string `json:"code"`
	// Last is the name of a pupil's last opponent, while both are waiting. LastAsks is set if that one would play them again.
	Last     string `json:"last,omitempty"`
	LastAsks bool   `json:"lastAsks,omitempty"`
}

// A Destination is what a code leads to: a room by its code, or a class by its id.
type Destination struct {
	Room  string `json:"room,omitempty"`
	Class string `json:"class,omitempty"`
}

// Queues tells where somebody is waiting for a quick match.
type Queues struct {
	// Decks are built-in decks' ids.
	Decks []string `json:"decks"`
}

// Rooms is the public list.
type Rooms struct {
	Rooms []Listing `json:"rooms"`
}

// A Listing is a room in a list.
type Listing struct {
	room.View
	Watchers int `json:"watchers"`
}

// A Review is a finished game, with nothing hidden.
type Review struct {
	ID       string           `json:"id"`
	Deck     string           `json:"deck"`
	Rows     int              `json:"rows"`
	Cols     int              `json:"cols"`
	Ended    int64            `json:"ended"`
	Solution []string         `json:"solution"`
	Par      float64          `json:"par,omitempty"`
	Players  []ReviewedPlayer `json:"players"`
	Winners  []int            `json:"winners"`
	History  []game.Turn      `json:"history"`
	Ending   room.Ending      `json:"ending"`
	// Odds are seat 0's chances before each turn of History, and after the last. Only a game of two seats has them.
	Odds []float64 `json:"odds,omitempty"`
	// A game with other rules, or with help, is no test of memory. It has no Par, Odds or Memory, and no turn of it is a slip.
	// If it was played face up, its players' verdicts are not counted.
	game.Rules
	Helped bool `json:"helped,omitempty"`
}

// A ReviewedPlayer is one seat of a finished game.
type ReviewedPlayer struct {
	ID string `json:"id"`
	// Name is the player's name today. It is empty if they no longer exist.
	Name     string    `json:"name"`
	Bot      bot.Level `json:"bot,omitempty"`
	Pairs    int       `json:"pairs"`
	Turns    int       `json:"turns"`
	Out      bool      `json:"out,omitempty"`
	Recalled int       `json:"recalled"`
	Lucky    int       `json:"lucky"`
	Slips    int       `json:"slips"`
	Explored int       `json:"explored"`
	// Memory is recalled ÷ (recalled + slips), or nil if there were neither.
	Memory *float64 `json:"memory"`
	// Empty is set for a seat that the game was played without.
	Empty bool `json:"empty,omitempty"`
}

// A Leaderboard is the top of one week's ranking.
type Leaderboard struct {
	Board string `json:"board"`
	// Week is the date of its Monday, in UTC.
	Week    string     `json:"week"`
	Entries []Standing `json:"entries"`
	// You is the standing of the player who was asked about, if they have one.
	You *Standing `json:"you"`
}

// A Standing is a line of a leaderboard. Equal scores share a rank.
type Standing struct {
	Rank int    `json:"rank"`
	ID   string `json:"id"`
	Name string `json:"name"`
	// Turns is the score on the solo board. Wins and TurnsPerPair are on the board of matches.
	Turns        int     `json:"turns,omitempty"`
	Wins         int     `json:"wins"`
	TurnsPerPair float64 `json:"turnsPerPair,omitempty"`
}

// An Exhibition is a whole game between two bots, which is in no room and is not kept. Each state's Now says when to
// show it.
type Exhibition struct {
	States []State `json:"states"`
}
