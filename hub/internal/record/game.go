package record

import (
	"slices"

	"flipside/game"
	"flipside/game/deck"
	"flipside/room"
)

// A Game is a finished game: its room as it stood at the end, with the whole history in Game.Moves.
type Game struct {
	*room.Room
	Ended int64
}

// encodeGame writes a game as a room's record that names nobody, so that a player who is removed leaves only an id.
// For the same reason it has no field that this release can't read. Its version is the time at which the game ended.
func encodeGame(last *Record, ended int64) string {
	r := *last.Room
	r.Creator, r.Former, r.Waiters, r.Kept, r.Seats = "", nil, nil, false, slices.Clone(r.Seats)
	r.Help = nil
	for i, s := range r.Seats {
		r.Seats[i] = room.Seat{Player: s.Player, Bot: s.Bot}
		if s.Bot != "" {
			r.Seats[i].Name = s.Name
		}
	}
	rec := Record{Room: &r, Version: uint64(ended), spilled: last.spilled}
	return string(rec.Append(make([]byte, 0, 512)))
}

func encodeMoves(moves []game.Move) string {
	var c codec
	for i := range moves {
		c.move(&moves[i])
	}
	return string(c.out)
}

// DecodeGame reads a finished game, given the moves that were kept beside its room.
func DecodeGame(data, moves string) (Game, error) {
	rec, err := Decode(data, "")
	if err != nil {
		return Game{}, err
	}
	earlier, c := make([]game.Move, len(moves)/2), codec{reading: true, in: moves}
	for i := range earlier {
		c.move(&earlier[i])
	}
	g := &rec.Room.Game
	if len(earlier) != rec.spilled || !legalMoves(earlier, g) {
		return Game{}, ErrDamaged
	}
	g.Moves = append(earlier, g.Moves...)
	return Game{rec.Room, int64(rec.Version)}, nil
}

// GameFile returns what a game's file holds: its record, and then the moves that were kept beside its room.
func GameFile(data, moves string) []byte { return []byte(data + moves) }

// DecodeGameFile reads what GameFile wrote.
func DecodeGameFile(file []byte) (Game, error) {
	data, moves, _ := Cut(string(file))
	return DecodeGame(data, moves)
}

// GameSize is roughly the bytes that a game with some of these pairs takes in Redis or the files, its players' entries included.
func GameSize(s room.Settings, pairs []deck.Pair) int {
	faces := 0
	for _, pair := range pairs {
		faces += len(pair[0]) + len(pair[1])
	}
	return 400 + 150*s.SeatCount + s.Rows*s.Cols*(4+faces/(2*len(pairs)))
}
