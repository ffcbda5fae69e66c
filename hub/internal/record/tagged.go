package record

import (
	"maps"
	"slices"
	"strings"

	"flipside/game"
	"flipside/room"
)

// A record ends with tagged fields: each is a number that says what it is, and a text. A reader passes over those that
// it doesn't know, and a room's writer puts them back. So a new field needs a new tag and no new format, and nodes of
// two releases can play in one room.
//
// An older node carries a field along whatever it does to the room. So one that belongs to a game or a player must say
// which, and its reader must check that. These begin with the round. A tag is never used for anything else.
const (
	tagEnding = 1 + iota
	tagFewer
	tagFormer
	tagKept // the room's own, so it holds in any round
	tagNext
	tagHalted
	tagAsked
	tagWaiters
	tagQuit  // it follows tagFormer
	tagRules // it follows tagNext
	tagHelp
	tagLesson // the room's own, too
	tagsEnd
)

func hasRules(r *room.Room) bool { return !r.Usual() || !r.Next.Usual() }

func hasHelp(r *room.Room) bool { return len(r.Help) > 0 || r.Helped }

func appendTagged(to []byte, rec *Record) []byte {
	r := rec.Room
	for tag, present := range [...]bool{
		tagEnding: r.Ending != "", tagFewer: r.Fewer, tagFormer: len(r.Former) > 0, tagKept: r.Kept, tagNext: r.Next.Deck != "",
		tagHalted: r.Paused || r.Closed, tagAsked: r.Asked != 0, tagWaiters: len(r.Waiters) > 0,
		tagQuit:  slices.ContainsFunc(r.Former, func(f room.Former) bool { return f.Quit }),
		tagRules: hasRules(r), tagHelp: hasHelp(r), tagLesson: r.Lesson != 0,
	} {
		if !present {
			continue
		}
		var value codec
		number(&value, &r.Round)
		value.tagged(tag, r)
		c := codec{out: to}
		number(&c, &tag)
		text(&c, new(string(value.out)))
		to = c.out
	}
	return append(to, rec.unknown...)
}

// tagged is a field's value, after the round.
func (c *codec) tagged(tag int, r *room.Room) {
	switch tag {
	case tagEnding:
		text(c, &r.Ending)
	case tagFewer:
		c.flags(&r.Fewer)
	case tagFormer:
		for i := range list(c, &r.Former) {
			f := &r.Former[i]
			text(c, &f.Player)
			numbers(c, &f.Wins, &f.Seat)
			text(c, &f.Name)
		}
	case tagKept:
		c.flags(&r.Kept)
	case tagNext:
		text(c, &r.Next.Deck)
		numbers(c, &r.Next.Rows, &r.Next.Cols)
	case tagHalted:
		c.flags(&r.Paused, &r.Closed)
	case tagAsked:
		number(c, &r.Asked)
		c.flags(&r.Inviting)
	case tagWaiters:
		for i := range list(c, &r.Waiters) {
			text(c, &r.Waiters[i].ID)
			text(c, &r.Waiters[i].Name)
			number(c, &r.Waiters[i].Conn)
		}
	case tagQuit:
		c.quitters(r.Former)
	case tagRules:
		c.flags(&r.Team, &r.Open, &r.Next.Team, &r.Next.Open)
	case tagHelp:
		c.flags(&r.Helped)
		c.levels(&r.Help)
	case tagLesson:
		number(c, &r.Lesson)
	}
}

func (c *codec) levels(help *map[string]int) {
	players, read := slices.Sorted(maps.Keys(*help)), map[string]int{}
	for i := range list(c, &players) {
		level := (*help)[players[i]]
		text(c, &players[i])
		number(c, &level)
		read[players[i]] = level
	}
	if c.reading {
		*help = read
	}
}

// quitters names those who have quit. An older node may since have changed the list that they are in.
func (c *codec) quitters(former []room.Former) {
	var players []string
	for _, f := range former {
		if f.Quit {
			players = append(players, f.Player)
		}
	}
	for i := range list(c, &players) {
		text(c, &players[i])
	}
	for i := range former {
		if c.reading {
			former[i].Quit = slices.Contains(players, former[i].Player)
		}
	}
}

// readTagged reads the rest of a record. In format 1 there is none.
func (c *codec) readTagged(rec *Record) {
	r := rec.Room
	r.Ending, r.Fewer, r.Former, r.Kept, r.Next = "", false, nil, false, room.Choice{} // they may have come with a shared setup
	r.Paused, r.Closed, r.Asked, r.Inviting, r.Waiters = false, false, 0, false, nil
	r.Rules, r.Help, r.Helped, r.Lesson = game.Rules{}, nil, false, 0
	var unknown strings.Builder
	for c.in != "" && !c.failed {
		field := c.in
		var tag, round int
		var data string
		number(c, &tag)
		text(c, &data)
		if tag < tagEnding || tag >= tagsEnd {
			unknown.WriteString(field[:len(field)-len(c.in)])
			continue
		}
		value := codec{reading: true, in: strings.Clone(data)}
		number(&value, &round)
		if round == r.Round || tag == tagKept || tag == tagLesson {
			value.tagged(tag, r)
		}
		c.failed = c.failed || value.failed
	}
	rec.unknown, r.Game.Rules = unknown.String(), r.Rules
	r.Waiters = slices.DeleteFunc(r.Waiters, func(w room.Waiter) bool { return r.SeatOf(w.ID) != game.None }) // an older node seated them
	if r.Phase == room.Over && r.Ending == "" {
		r.Ending = inferEnding(&r.Game, len(r.Winners) == 0)
	}
}

// inferEnding works out why a game of format 1 is over. It knew no claims.
func inferEnding(g *game.Game, calledOff bool) room.Ending {
	timedOut := slices.ContainsFunc(g.Scores, func(s game.Score) bool { return s.Out && s.Timeouts > 0 })
	if len(g.Moves) > 0 { // they have seldom just been spilled
		timedOut = g.Moves[len(g.Moves)-1].Card == game.TimedOut
	}
	switch {
	case !slices.Contains(g.Owners, game.None):
		return room.EndedByPairs
	case !g.Deserted() && !calledOff:
		return room.EndedByTurns
	case g.Deserted() && timedOut:
		return room.EndedByTimeout
	}
	return room.EndedByResigning
}
