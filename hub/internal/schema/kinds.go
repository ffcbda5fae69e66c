package schema

import "strings"

// What a key's name says about it.

// Fleeting reports whether a key only tells of the nodes that are running, or of who is there now.
func Fleeting(key string) bool {
	kind := kindOf(key)
	return kind == "nodes" || kind == "audience" || isAboutWaiting(kind, key)
}

// Brief reports whether a key holds nothing of anybody's, and does harm if it outlasts its time.
func Brief(key string) bool {
	kind := kindOf(key)
	return kind == "chore" || kind == "short-code" || kind == "once" || isAboutWaiting(kind, key)
}

func isAboutWaiting(kind, key string) bool {
	return kind == "ticket" || kind == "search" || kind == "class" && strings.HasSuffix(key, ":calls")
}

// kindOf returns the first word of a key's name.
func kindOf(key string) string {
	_, name, _ := strings.Cut(key, "}:")
	kind, _, _ := strings.Cut(name, ":")
	return kind
}

// LoadOrder ranks a key for copying into a store on which nodes run. Players come first, as whatever names a missing one forgets
// them. The lists of work come last, as that is dropped if its subject is missing.
func LoadOrder(key string) int {
	switch kindOf(key) {
	case "player":
		return 0
	case "due", "unfiled", "pictures", "lobby", "queue":
		return 2
	}
	return 1
}

// A Kind is a kind of key that can be scanned for.
type Kind string

// The kinds.
const (
	Games   Kind = "game:"
	Rooms   Kind = "room:"
	Classes Kind = "class:"
	Players Kind = "player:"
	Decks   Kind = "deck:"
	// Played has each player who has finished a game.
	Played Kind = "played:"
	// Edits has the first id of each deck that has been edited.
	Edits Kind = "edits:"
)

// AnyKey matches all of flipside's keys.
const AnyKey = "fs:*"

// Pattern matches the keys of the kind, and some others.
func (k Kind) Pattern() string { return "fs:{*}:" + string(k) + "*" }

// IDIn returns the id in a key of the kind, or "" for any other key.
func (k Kind) IDIn(key string) string {
	_, name, _ := strings.Cut(key, "}:")
	if id, ok := strings.CutPrefix(name, string(k)); ok && !strings.Contains(id, ":") {
		return id
	}
	return ""
}
