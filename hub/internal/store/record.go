package store

import (
	"encoding/binary"
	"strings"

	"flipside/game"
	"flipside/room"
)

// format is the stored format that this code writes. Every record begins with it.
const format = 1

// A room's record opens with an envelope that is the same in every format, because scripts read it, and because a
// node must be able to tell which room a newer record is for:
//
//	format (1 byte) · version (8) · parent (8) · length of the rest (4) · the room's code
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
}

func (rec *Record) encode(to []byte) []byte {
	start := len(to)
	to = append(to, format)
	to = binary.BigEndian.AppendUint64(to, rec.Version)
	to = binary.BigEndian.AppendUint64(to, rec.Parent)
	c := codec{out: append(to, 0, 0, 0, 0)}
	c.record(rec)
	binary.BigEndian.PutUint32(c.out[start+envelopeSize-4:], uint32(len(c.out)-start-envelopeSize))
	return c.out
}

// decode reads a record, whose strings then share data's memory. Whatever it accepts is safe to view and to play.
func decode(data string) (*Record, error) {
	if data == "" {
		return nil, ErrNotFound
	}
	switch _, rest, ok := cutRecord(data); {
	case ok && data[0] > format:
		return nil, ErrNewer
	case !ok || rest != "" || data[0] == 0:
		return nil, ErrDamaged
	}
	rec := &Record{
		Room:    &room.Room{},
		Version: binary.BigEndian.Uint64([]byte(data[1:9])),
		Parent:  binary.BigEndian.Uint64([]byte(data[9:17])),
	}
	c := codec{reading: true, in: data[envelopeSize:]}
	c.record(rec)
	if c.failed || c.in != "" || !playable(rec.Room) {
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
	return strings.Clone(code)
}

// record lists the fields of format 1, in order. It both writes and reads them, so the two can't disagree.
func (c *codec) record(rec *Record) {
	r := rec.Room
	text(c, &r.Code)
	text(c, &rec.Event.Kind)
	number(c, &rec.Event.Seat)
	for i := range list(c, &rec.Event.Cards) {
		number(c, &rec.Event.Cards[i])
	}
	text(c, &r.Creator)
	numbers(c, &r.Rows, &r.Cols, &r.TurnSeconds)
	c.flags(&r.Public)
	text(c, &r.Deck)
	text(c, &r.Queue)
	text(c, &r.Class)
	text(c, &r.Phase)
	numbers(c, &r.Seq, &r.Step, &r.Round, &r.Starter, &rec.spilled)
	number(c, &r.Deadline)
	for i := range list(c, &r.Seats) {
		c.seat(&r.Seats[i])
	}
	for i := range list(c, &r.Winners) {
		number(c, &r.Winners[i])
	}
	text(c, &r.GameID)
	c.game(&r.Game)
	if c.reading {
		r.SeatCount = len(r.Seats)
		if r.Phase == room.Over && r.Winners == nil {
			r.Winners = []int{}
		}
	}
}

func (c *codec) seat(s *room.Seat) {
	text(c, &s.Player)
	text(c, &s.Name)
	text(c, &s.Bot)
	text(c, &s.Node)
	number(c, &s.Conn)
	number(c, &s.Since)
	numbers(c, &s.Joins, &s.Wins)
	c.flags(&s.Online, &s.Rematch, &s.Left, &s.Late)
}

func (c *codec) game(g *game.Game) {
	numbers(c, &g.Turn, &g.First, &g.Miss[0], &g.Miss[1])
	c.solution(&g.Solution)
	for i := range list(c, &g.Owners) {
		c.small(&g.Owners[i])
	}
	for i := range list(c, &g.Scores) {
		numbers(c, &g.Scores[i].Pairs, &g.Scores[i].Turns, &g.Scores[i].Timeouts)
		c.flags(&g.Scores[i].Out)
	}
	for i := range list(c, &g.Glimpses) {
		c.small(&g.Glimpses[i].Card)
		c.small(&g.Glimpses[i].Depth)
	}
	for i := range list(c, &g.Moves) {
		c.move(&g.Moves[i])
	}
}

func (c *codec) move(m *game.Move) {
	c.small(&m.Seat)
	c.small(&m.Card)
}

// solution keeps the faces themselves, so a room outlives its deck. A twin's face is left empty on its second card.
func (c *codec) solution(cards *[]game.Card) {
	var faces [maxCards / 2]string
	for i := range list(c, cards) {
		card := (*cards)[i]
		if number(c, &card.Pair); card.Pair < 0 || card.Pair >= len(faces) {
			c.failed = true
			return
		}
		twin := faces[card.Pair]
		if card.Face == twin {
			card.Face = ""
		}
		if text(c, &card.Face); card.Face == "" {
			card.Face = twin
		}
		faces[card.Pair] = card.Face
		if c.reading {
			(*cards)[i] = card
		}
	}
}
