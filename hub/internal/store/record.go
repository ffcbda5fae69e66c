package store

import (
	"encoding/binary"
	"strings"

	"flipside/room"
)

// format is the stored format that this code writes. Every record begins with it.
const format = 1

// A room's record opens with an envelope that is the same in every format, because scripts read it, and because a
// node must be able to tell which room a newer record is for:
//
//	format (1 byte) · version (8) · parent (8) · length of the rest (4) · the room's code
//
// In format 1 the setup follows, as one text, and then the progress.
const envelopeSize = 21

// A Record is a room as it is stored: one link in the chain of its changes. It never changes once it is made.
type Record struct {
	Room *room.Room
	// Event is the change that led here from Parent.
	Event room.Event
	// Version is random, and not a counter: after a failover, a counter could repeat with other contents.
	// Parent is the Version before, or 0 for a new room.
	Version, Parent uint64
	// spilled counts the game's earlier moves, which have gone from the record to a key of their own.
	spilled int
	// setup is the encoding of all that no flip changes. It passes from each record to the next for as long as that
	// holds, so a flip's commit encodes, and other nodes decode, only the rest.
	setup string
}

func (rec *Record) encode(to []byte) []byte {
	start, setup := len(to), rec.setup
	if setup == "" {
		setup = encodeSetup(rec.Room)
	}
	to = append(to, format)
	to = binary.BigEndian.AppendUint64(to, rec.Version)
	to = binary.BigEndian.AppendUint64(to, rec.Parent)
	c := codec{out: append(to, 0, 0, 0, 0)}
	text(&c, &rec.Room.Code)
	text(&c, &setup)
	c.progress(rec)
	binary.BigEndian.PutUint32(c.out[start+envelopeSize-4:], uint32(len(c.out)-start-envelopeSize))
	return c.out
}

func encodeSetup(r *room.Room) string {
	c := codec{out: make([]byte, 0, 512)}
	c.setup(r)
	return string(c.out)
}

// decode reads a record. Whatever it accepts is safe to view and to play. Like is an earlier record of the room, or
// nil: if the two have the same setup, they share it.
func decode(data string, like *Record) (*Record, error) {
	if data == "" {
		return nil, ErrNotFound
	}
	switch _, rest, ok := cutRecord(data); {
	case ok && data[0] > format:
		return nil, ErrNewer
	case !ok || rest != "" || data[0] == 0:
		return nil, ErrDamaged
	}
	r := new(room.Room)
	rec := &Record{Room: r, Version: binary.BigEndian.Uint64([]byte(data[1:9])), Parent: binary.BigEndian.Uint64([]byte(data[9:17]))}
	c := codec{reading: true, in: data[envelopeSize:]}
	text(&c, &r.Code)
	text(&c, &rec.setup)
	// Nothing may point into data, which can be part of a whole batch.
	if like != nil && like.setup == rec.setup && like.Room.Code == r.Code {
		*r, rec.setup = *like.Room, like.setup
	} else {
		r.Code, rec.setup = strings.Clone(r.Code), strings.Clone(rec.setup)
		setup := codec{reading: true, in: rec.setup}
		setup.setup(r)
		r.SeatCount, c.failed = len(r.Seats), c.failed || setup.failed || setup.in != ""
	}
	c.progress(rec)
	r.Phase, rec.Event.Kind = room.Phase(strings.Clone(string(r.Phase))), room.Kind(strings.Clone(string(rec.Event.Kind)))
	if r.Phase == room.Over && r.Winners == nil {
		r.Winners = []int{}
	}
	if c.failed || c.in != "" || !playable(r) {
		return nil, ErrDamaged
	}
	return rec, nil
}

// cutRecord splits the first record, of any format, off several.
func cutRecord(data string) (record, rest string, ok bool) {
	if len(data) < envelopeSize {
		return "", "", false
	}
	size := envelopeSize + uint64(binary.BigEndian.Uint32([]byte(data[envelopeSize-4:envelopeSize])))
	if size > uint64(len(data)) {
		return "", "", false
	}
	return data[:size], data[size:], true
}

// codeOf returns the room that a record of any format is for.
func codeOf(record string) (code string) {
	c := codec{reading: true, in: record[envelopeSize:]}
	text(&c, &code)
	return code
}
