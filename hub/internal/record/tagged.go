package record

import "strings"

// A record ends with tagged fields: each is a number that says what it is, and a text. A reader passes over those that
// it doesn't know, and a room's writer puts them back. So a new field needs a new tag and no new format, and nodes of
// two releases can play in one room.
//
// An older node carries a field along whatever it does to the room. So one that belongs to a game or a player must say
// which, and its reader must check that. A tag is never used for anything else.

func appendTagged(to []byte, rec *Record) []byte { return append(to, rec.unknown...) }

func (c *codec) readTagged(rec *Record) {
	var unknown strings.Builder
	for c.in != "" && !c.failed {
		field := c.in
		var tag int
		var value string
		number(c, &tag)
		text(c, &value)
		unknown.WriteString(field[:len(field)-len(c.in)])
	}
	rec.unknown = unknown.String()
}
