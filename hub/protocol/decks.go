package protocol

import "flipside/game/deck"

// A PastedList is the JSON body that makes a deck.
type PastedList struct {
	Name  string `json:"name"`
	Items string `json:"items"`
	// Heading says whether the first line is one. Without it the reader guesses, and says so.
	Heading *bool `json:"heading,omitempty"`
	// Separator, Columns, Sheet and Encoding settle what the reader would guess, as in docs/decks.md. Items is text, so
	// the last two count only for a file.
	Separator string `json:"separator,omitempty"`
	Columns   string `json:"columns,omitempty"`
	Sheet     string `json:"sheet,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
}

// A ReadList is a list as it was understood. A preview has no ID.
type ReadList struct {
	ID      string      `json:"id,omitempty"`
	Name    string      `json:"name"`
	Pairs   []deck.Pair `json:"pairs"`
	Notes   []string    `json:"notes"`
	Heading bool        `json:"heading"`
	// Title is the line above the list, if that could be its name. Reasons has one for each note.
	Title   string   `json:"title,omitempty"`
	Reasons []Reason `json:"reasons,omitempty"`
	// Columns and Sheets are those that can be chosen. A column goes by its heading or its first cell.
	Columns []string `json:"columns,omitempty"`
	Sheets  []string `json:"sheets,omitempty"`
	// LeftOut has the first 200 lines that made no pair.
	LeftOut []LeftOut `json:"leftOut,omitempty"`
	// Others are the next best ways to read the list, two at most.
	Others []Reading `json:"others,omitempty"`
}

// A Reading is another way to read a list: the options that ask for it, and its first three Pairs.
type Reading struct {
	Separator string      `json:"separator"`
	Columns   string      `json:"columns"`
	Pairs     []deck.Pair `json:"pairs"`
}

// A LeftOut is a line of a list that made no pair.
type LeftOut struct {
	// Line counts from 1. Before is how many of the list's pairs stand above it.
	Line   int `json:"line"`
	Before int `json:"before"`
	// Faces are what the line had. Either may be empty.
	Faces  deck.Pair `json:"faces"`
	Why    string    `json:"why"`
	Reason Reason    `json:"reason"`
}

// A NewDeck is all that the JSON body which makes a deck can have. It has Items or Pairs.
type NewDeck struct {
	PastedList
	// Pairs each have two faces.
	Pairs [][]string `json:"pairs,omitempty"`
	deck.Looks
	// Replaces is the id of the caller's deck of which this is an edit.
	Replaces string `json:"replaces,omitempty"`
	// IfLatest has the edit refused, with DeckChanged, if that deck has been replaced since.
	IfLatest bool `json:"ifLatest,omitempty"`
}

// A Picture is one that the server has taken.
type Picture struct {
	ID string `json:"id"`
}
