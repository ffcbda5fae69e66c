// Package record turns a room, and a finished game, into bytes and back, in every format that a release has written.
// It knows no Redis, does no I/O and decides nothing about play.
package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"flipside/room"
)

// The formats that this release writes, for rooms and games alike. A record's first byte says which it has.
const (
	usualFormat = 2
	// rulesFormat is laid out the same. It keeps a room that has other rules, or help, from a node that would play it as the usual game.
	rulesFormat = 3
)

func formatOf(r *room.Room) byte {
	if hasRules(r) || hasHelp(r) {
		return rulesFormat
	}
	return usualFormat
}

// A record opens with an envelope that is the same in every format, because scripts read it, and because a node must
// be able to tell which room a newer record is for:
//
//	format (1 byte) · version (8) · parent (8) · length of the rest (4) · the room's code
//
// The base follows; then the setup as one text, or the time since which it has lain apart; the progress; and from
// format 2 on, tagged fields.
const envelopeSize = 21

// Why something that is stored can't be read.
var (
	ErrDamaged = errors.New("the stored record is damaged")
	ErrNewer   = errors.New("the stored record is from a newer release of flipside")
	// ErrNoSetup is for a record whose setup lies apart, and was not to hand.
	ErrNoSetup = fmt.Errorf("%w: its setup is missing", ErrDamaged)
)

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
	// unknown holds the tagged fields that this release can't read, as they were stored. It writes them back.
	unknown string
}

// Append appends the record's bytes.
func (rec *Record) Append(to []byte) []byte { return rec.append(to, formatOf(rec.Room)) }

func (rec *Record) append(to []byte, format byte) []byte {
	start := len(to)
	to = append(to, format)
	to = binary.BigEndian.AppendUint64(to, rec.Version)
	to = binary.BigEndian.AppendUint64(to, rec.Parent)
	c := codec{out: append(to, 0, 0, 0, 0)}
	text(&c, &rec.Room.Code)
	number(&c, &rec.base)
	if rec.base == 0 {
		text(&c, new(encodeSetup(rec.Room)))
	} else {
		number(&c, &rec.apartSince)
	}
	c.progress(rec)
	c.out = appendTagged(c.out, rec)
	binary.BigEndian.PutUint32(c.out[start+envelopeSize-4:], uint32(len(c.out)-start-envelopeSize))
	return c.out
}

func encodeSetup(r *room.Room) string {
	c := codec{out: make([]byte, 0, 512)}
	c.setup(r)
	return string(c.out)
}

// Decode reads a room's record. Whatever it accepts is safe to view and to play. If its setup lies apart, that is
// shared with one of the known records, any of which may be nil, or else read from apart.
func Decode(data, apart string, known ...*Record) (*Record, error) {
	data, rest, ok := Cut(data)
	switch {
	case ok && data[0] > rulesFormat:
		return nil, ErrNewer
	case !ok || data[0] == 0 || rest != "" && data[0] > 1: // in format 1 a room's audience followed its record
		return nil, ErrDamaged
	}
	r := new(room.Room)
	rec := &Record{Room: r, Version: binary.BigEndian.Uint64([]byte(data[1:9])), Parent: binary.BigEndian.Uint64([]byte(data[9:17]))}
	c, setup := codec{reading: true, in: data[envelopeSize:]}, apart
	text(&c, &r.Code)
	number(&c, &rec.base)
	if rec.base == 0 {
		text(&c, &setup)
	} else {
		number(&c, &rec.apartSince)
	}
	// Nothing may point into data, which can be part of a whole batch.
	switch i := slices.IndexFunc(known, rec.sharesSetup); {
	case i >= 0:
		*r = *known[i].Room
	case setup == "":
		return nil, ErrNoSetup
	default:
		own := codec{reading: true, in: strings.Clone(setup)}
		own.setup(r)
		r.Code, r.SeatCount = strings.Clone(r.Code), len(r.Seats)
		c.failed = c.failed || own.failed || own.in != ""
	}
	c.progress(rec)
	c.failed = c.failed || data[0] == 1 && c.in != ""
	c.readTagged(rec)
	r.Phase = room.Phase(strings.Clone(string(r.Phase)))
	rec.Event.Kind = room.Kind(strings.Clone(string(rec.Event.Kind)))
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

// Cut splits a record, of any format, off what follows it.
func Cut(data string) (record, rest string, ok bool) {
	if len(data) < envelopeSize {
		return "", "", false
	}
	size := envelopeSize + uint64(binary.BigEndian.Uint32([]byte(data[envelopeSize-4:envelopeSize])))
	if size > uint64(len(data)) {
		return "", "", false
	}
	return data[:size], data[size:], true
}

// CodeOf returns the room that a record of any format is for. The record must have come from Cut.
func CodeOf(record string) (code string) {
	c := codec{reading: true, in: record[envelopeSize:]}
	text(&c, &code)
	return code
}
