package record

import (
	"flipside/game"
	"flipside/room"
)

// These are the fields that every format has, in order. A new one goes in tagged.go.
// Each function both writes and reads them, so the two can't disagree.

// setup is what changes only with the seats or the deal.
func (c *codec) setup(r *room.Room) {
	text(c, &r.Creator)
	numbers(c, &r.Rows, &r.Cols, &r.TurnSeconds, &r.Round, &r.Starter)
	c.flags(&r.Public)
	text(c, &r.Deck)
	text(c, &r.Queue)
	text(c, &r.Class)
	for i := range list(c, &r.Seats) {
		c.seat(&r.Seats[i])
	}
	text(c, &r.GameID)
	c.solution(&r.Game.Solution)
}

// progress is what a flip can change.
func (c *codec) progress(rec *Record) {
	r, g := rec.Room, &rec.Room.Game
	text(c, &rec.Event.Kind)
	number(c, &rec.Event.Seat)
	for i := range list(c, &rec.Event.Cards) {
		number(c, &rec.Event.Cards[i])
	}
	text(c, &r.Phase)
	numbers(c, &r.Seq, &r.Step, &rec.spilled, &g.Turn, &g.First, &g.Miss[0], &g.Miss[1])
	number(c, &r.Deadline)
	for i := range list(c, &r.Winners) {
		number(c, &r.Winners[i])
	}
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

func (c *codec) move(m *game.Move) {
	c.small(&m.Seat)
	c.small(&m.Card)
}

// solution keeps the faces themselves, so a room outlives its deck. A twin's face is left empty on its second card.
func (c *codec) solution(cards *[]game.Card) {
	var faces [maxCards / 2]string
	for i := range list(c, cards) {
		card := (*cards)[i]
		number(c, &card.Pair)
		if card.Pair < 0 || card.Pair >= len(faces) {
			c.failed = true
			return
		}
		twin := faces[card.Pair]
		if card.Face == twin {
			card.Face = ""
		}
		text(c, &card.Face)
		if card.Face == "" {
			card.Face = twin
		}
		faces[card.Pair] = card.Face
		if c.reading {
			(*cards)[i] = card
		}
	}
}
