package record

import (
	"math/rand/v2"
	"slices"
	"time"

	"flipside/room"
)

const (
	// spillAt is the most moves that a record carries. Then they are kept beside it, so that a long game's last flip
	// costs what its first did. A usual game ends before that.
	spillAt = 64
	// ApartFor is the longest that a setup lies apart before it comes back into the record. Keep it that much longer
	// than a room, and no flip need touch it.
	ApartFor = 24 * time.Hour
)

// Beside is what must be stored along with a record, all or nothing. After the usual flip it is empty.
type Beside struct {
	// Setup is to be kept for Decode, until a later record has SetupIsBack.
	Setup       string
	SetupIsBack bool
	// Moves are to be appended to the game's earlier ones, for DecodeGame. HasMoves is set while it has any.
	Moves    string
	HasMoves bool
	// Game is the game that has just ended, unless it was called off.
	Game string
}

// Next makes the record that follows another, or a new room's if from is nil. It takes r over: nobody else may change it.
func Next(from *Record, r *room.Room, event room.Event, now int64) (*Record, Beside) {
	rec := &Record{Room: r, Event: event, Version: rand.Uint64() | 1}
	var beside Beside
	if from != nil {
		rec.Parent, rec.unknown = from.Version, from.unknown
		if from.Room.GameID == r.GameID {
			rec.spilled = from.spilled
		}
		rec.placeSetup(from, now, &beside)
		if from.Room.Phase == room.Over && r.Phase == room.Over {
			return rec, beside
		}
	}
	if len(r.Game.Moves) >= spillAt {
		beside.Moves = encodeMoves(r.Game.Moves)
		rec.spilled += len(r.Game.Moves)
		r.Game.Moves = nil
	}
	beside.HasMoves = rec.spilled > 0
	if len(r.Winners) > 0 {
		beside.Game = encodeGame(rec, now)
	}
	return rec, beside
}

// placeSetup moves the setup apart with the first flip after any other change, and back with the next such change.
// It is a short cut, and docs/performance.md says what it earns.
func (rec *Record) placeSetup(from *Record, now int64, beside *Beside) {
	was, r := from.Room, rec.Room
	same := r.Phase == room.Playing && was.GameID == r.GameID && slices.Equal(was.Seats, r.Seats)
	switch {
	case same && from.base == 0:
		rec.base, rec.apartSince = from.Version, now
		beside.Setup = encodeSetup(r)
	case same && now-from.apartSince < ApartFor.Milliseconds():
		rec.base, rec.apartSince = from.base, from.apartSince
	case from.base != 0:
		beside.SetupIsBack = true
	}
}
