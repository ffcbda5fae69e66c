// Package walk takes rooms through seeded random commands, for property tests. Only tests import it.
package walk

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/room"
)

// A Step is one command, and what came of it.
type Step struct {
	Seed          uint64
	Command       room.Command
	Now           int64
	Before, After *room.Room
	Event         room.Event
	Err           error
}

func (s Step) String() string {
	return fmt.Sprintf("seed %d, seq %d, %#v", s.Seed, s.Before.Seq, s.Command)
}

// awkward has pairs of different faces, which need escaping in JSON.
var awkward = &deck.Deck{ID: "awkward", Pairs: []deck.Pair{
	{"dog", "perro"}, {`"quoted"`, `back\slash`}, {"<b>&", "7×8"}, {"كلب", "🐶"}, {"twin", "twin"}, {"a\u2028b", "\x7f"},
}}

// Rooms yields every step of so many rooms, of all shapes, each from its own seed.
func Rooms(rooms, steps int) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for seed := range uint64(rooms) {
			rng := rand.New(rand.NewPCG(seed, 1))
			r, w := open(rng)
			for range steps {
				w.Now += []int64{0, 0, 0, 10, 900, 3_000, 16_000}[rng.IntN(7)]
				s := Step{Seed: seed, Command: command(r, rng), Now: w.Now, Before: r}
				if s.After, s.Event, s.Err = room.Apply(r, s.Command, w); !yield(s) {
					return
				}
				r = s.After
			}
		}
	}
}

func open(rng *rand.Rand) (*room.Room, room.World) {
	d, grid := deck.Find(deck.Default), [][2]int{{2, 2}, {2, 3}, {3, 4}, {4, 5}, {10, 10}}[rng.IntN(5)]
	if grid[0] < 4 && rng.IntN(2) == 0 {
		d = awkward
	}
	o := room.Options{Seats: new(1 + rng.IntN(game.MaxSeats)), Rows: &grid[0], Cols: &grid[1], TurnSeconds: new(rng.IntN(3)), Public: rng.IntN(2) == 0}
	for range *o.Seats {
		if rng.IntN(5) == 0 {
			o.Bots = append(o.Bots, []bot.Level{bot.Easy, bot.Medium, bot.Hard, bot.Perfect}[rng.IntN(4)])
		}
	}
	settings, err := o.Settle(d)
	if err != nil {
		panic(err)
	}
	if settings.SeatCount == 2 && rng.IntN(2) == 0 {
		settings.Queue, settings.Class = "queue", "class"
	}
	settings.Rules = rules(rng)
	games := 0
	w := room.World{Now: 1_800_000_000_000, Rand: rng, NextGame: func() (string, []deck.Pair) {
		games++
		return "game" + strconv.Itoa(games), d.Pairs
	}}
	return room.New("WALK42", "p0", settings, o.Bots, w), w
}

// rules are mostly the usual ones.
func rules(rng *rand.Rand) game.Rules {
	return game.Rules{Team: rng.IntN(5) == 0, Open: rng.IntN(5) == 0}
}

// command is mostly a sensible one, so that games get played, and otherwise anything at all.
func command(r *room.Room, rng *rand.Rand) room.Command {
	actor := room.Actor{Player: "p" + strconv.Itoa(rng.IntN(8)), Conn: room.NewConn(1+rng.Uint32N(2), rng.Uint32N(3))}
	if seat := r.SeatOf(actor.Player); seat != game.None && rng.IntN(10) > 0 {
		actor.Conn = r.Seats[seat].Conn
	}
	switch n, mover := rng.IntN(100), r.Seats[r.Game.Turn]; {
	case n < 50 && r.Phase == room.Playing && mover.Bot == "":
		return room.Flip{Actor: room.Actor{Player: mover.Player, Conn: mover.Conn}, Card: bot.Medium.Choose(r.Game.Sight(), rng), Step: r.Step}
	case n < 25:
		return room.Rematch{Actor: actor, GameID: r.GameID}
	case n < 60:
		return room.Tick{}
	case n < 78:
		return room.Join{Actor: actor, Name: `<Zoë "` + actor.Player + `">`, Node: "node", Wait: n%2 == 0}
	case n < 83:
		return room.Flip{Actor: actor, Card: rng.IntN(len(r.Game.Solution)+2) - 1, Step: r.Step - rng.IntN(2)}
	case n < 90:
		return room.Presence{Actor: actor, Online: rng.IntN(2) == 0}
	case n < 93 && r.Class != "" && r.Seq > 40 && rng.IntN(5) == 0:
		return room.Close{}
	case n < 93 && r.Class != "":
		return []room.Command{room.Pause{Off: r.Paused}, room.Pause{Off: true}, room.Rename{Player: actor.Player, Name: "Sam"}}[rng.IntN(3)]
	}
	return []room.Command{
		room.Resign{Actor: actor, GameID: r.GameID}, room.Leave{Actor: actor}, room.Release{Player: actor.Player},
		room.Hold{Player: actor.Player, Name: "Held"}, room.AddBot{Actor: actor, Level: bot.Hard, Bots: r.Bots()},
		room.Claim{Actor: actor, GameID: r.GameID, Off: rng.IntN(4) == 0}, room.LeaveTogether{Actor: actor},
		room.Replace{Actor: actor, GameID: r.GameID, With: []room.Substitute{room.WithGuest, room.WithBot, room.WithNobody}[rng.IntN(3)], Level: bot.Easy},
		room.Keep{Actor: actor, Off: rng.IntN(4) == 0}, room.Forget{Player: actor.Player},
		room.Choose{Actor: actor, GameID: r.GameID, Choice: room.Choice{Deck: r.Deck, Rows: 2, Cols: 2 + rng.IntN(2), Rules: rules(rng)}},
		room.Help{Actor: actor, Seat: rng.IntN(len(r.Seats) + 1), Level: rng.IntN(room.MaxHelp + 2), Off: rng.IntN(4) == 0},
	}[rng.IntN(12)]
}
