package protocol

import "flipside/room"

// Me is a player, and all that they have made or joined. Each list has the newest first.
type Me struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Decks   []MyDeck  `json:"decks"`
	Classes []MyClass `json:"classes"`
	// Joined are the classes in which they are a pupil.
	Joined []MyClass `json:"joined"`
	// Rooms are those that they have a seat in or are awaited in, after the kept ones that they have sat in.
	Rooms []room.View `json:"rooms"`
	// HasKey is set if they have a lasting key.
	HasKey bool `json:"hasKey"`
}

// A MyDeck is a deck in a player's list.
type MyDeck struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Pairs int    `json:"pairs"`
	// Playable is the most pairs that a game can have, where some share a face.
	Playable int `json:"playable,omitempty"`
	// Adopted is set for a deck that came from Lists, of which nobody is known to be the maker.
	Adopted bool `json:"adopted,omitempty"`
}

// A MyClass is a class in its teacher's list, or a pupil's.
type MyClass struct {
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`
	DeckName string `json:"deckName"`
	Made     int64  `json:"made"`
}

// Lists is the body that hands over the ids and codes that a client has remembered by itself.
type Lists struct {
	Decks   []string `json:"decks,omitempty"`
	Classes []string `json:"classes,omitempty"`
	Rooms   []string `json:"rooms,omitempty"`
}

// KeyOptions is the body that asks for a key.
type KeyOptions struct {
	// Short asks for one of 8 characters, which works once, within 10 minutes.
	Short bool `json:"short,omitempty"`
}

// A Key gets its player a token on another device. It is told once.
type Key struct {
	Key string `json:"key"`
}

// SignIn is the body that asks for a token: with a key, or with the browser's cookie.
type SignIn struct {
	Key    string `json:"key,omitempty"`
	Cookie bool   `json:"cookie,omitempty"`
}

// Passphrase is the body that gives a server's.
type Passphrase struct {
	Passphrase string `json:"passphrase"`
}
