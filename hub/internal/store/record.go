package store

import (
	"encoding/binary"
	"fmt"
	"slices"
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
// In format 1 the base follows; then the setup as one text, or the time since which it has lain apart; and then the
// progress.
const envelopeSize = 21

// ErrNoSetup is for a record whose setup lies apart, and was not to hand.
var ErrNoSetup = fmt.Errorf("%w: its setup is missing", ErrDamaged)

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
	// During play the setup, which no flip changes, lies apart in a key of its own, so that a flip writes and publishes
	// only the progress. base is then the Version of the last record that held it, and apartSince when it was moved.
	base       uint64
	apartSince int64
}

func (rec *Record) encode(to []byte) []byte {
	start := len(to)
	to = append(to, format)
	to = binary.BigEndian.AppendUint64(to, rec.Version)
	to = binary.BigEndian.AppendUint64(to, rec.Parent)
	c := codec{out: append(to, 0, 0, 0, 0)}
	text(&c, &rec.Room.Code)
	if number(&c, &rec.base); rec.base == 0 {
		text(&c, new(encodeSetup(rec.Room)))
	} else {
		number(&c, &rec.apartSince)
	}
	c.progress(rec)
	binary.BigEndian.PutUint32(c.out[start+envelopeSize-4:], uint32(len(c.out)-start-envelopeSize))
	return c.out
}

func encodeSetup(r *room.Room) string {
	c := codec{out: make([]byte, 0, 512)}
	c.setup(r)
	return string(c.out)
}

// decode reads a record. Whatever it accepts is safe to view and to play. If its setup lies apart, that is shared with
// one of the known records, any of which may be nil, or else read from apart.
func decode(data, apart string, known ...*Record) (*Record, error) {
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
	c, setup := codec{reading: true, in: data[envelopeSize:]}, apart
	text(&c, &r.Code)
	if number(&c, &rec.base); rec.base == 0 {
		text(&c, &setup)
	} else {
		number(&c, &rec.apartSince)
	}
	// Nothing may point into data, which can be part of a whole batch.
	if i := slices.IndexFunc(known, rec.sharesSetup); i >= 0 {
		*r = *known[i].Room
	} else if setup == "" {
		return nil, ErrNoSetup
	} else {
		own := codec{reading: true, in: strings.Clone(setup)}
		own.setup(r)
		r.Code, r.SeatCount, c.failed = strings.Clone(r.Code), len(r.Seats), c.failed || own.failed || own.in != ""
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

func (rec *Record) sharesSetup(other *Record) bool {
	return rec.base != 0 && other != nil && (other.base == rec.base || other.Version == rec.base)
}

// cutRecord splits a record, of any format, off what follows it.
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
