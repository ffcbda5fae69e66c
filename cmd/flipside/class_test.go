package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/internal/rig"
	"flipside/room"
)

// lobby has the crowd wait in a class, and returns its teacher's token.
func (c *crowd) lobby() (token string, class protocol.Class) {
	token = c.nodes[0].Player("Teacher").Token
	class = rig.Ask[protocol.Class](c.nodes[0].Site, "POST /api/v1/classes", token, `{"phase":"waiting"}`)
	var arriving sync.WaitGroup
	for i, player := range c.players {
		arriving.Go(func() {
			rig.Ask[any](c.nodes[i%2].Site, "POST /api/v1/classes/"+class.ID+"/pupils", player.Token, `{}`)
		})
	}
	arriving.Wait()
	return token, class
}

// BenchmarkClassStart times 300 pupils, from the teacher's tap until all are playing. Run it with -benchtime 1x.
func BenchmarkClassStart(b *testing.B) {
	for _, pairs := range []int{50, 10_000} {
		b.Run(fmt.Sprint(pairs, " pairs"), func(b *testing.B) {
			c := newCrowd(b, 300)
			token, class := c.lobby()
			var list strings.Builder
			for n := range pairs {
				fmt.Fprintf(&list, `word %d,palabra %[1]d\n`, n)
			}
			start := fmt.Sprintf(`{"phase":"playing","deck":%q}`, c.nodes[0].Deck(protocol.Identity{Token: token}, `{"items":"%s"}`, &list))
			for b.Loop() {
				rig.Ask[any](c.nodes[0].Site, "PATCH /api/v1/classes/"+class.ID, token, start)
				c.burst(b, fmt.Sprintf(`{"class":%q,"opponent":"new"}`, class.ID))
			}
		})
	}
}

// playOut plays the game that a pupil has a seat in, and returns its end.
func playOut(ctx context.Context, conn *client.Conn, flips *atomic.Int64) (client.State, error) {
	defer conn.Close()
	var ref referee.Referee
	for s, err := range conn.States(ctx) {
		if err == nil {
			err = ref.Follow(s.State)
		}
		if err != nil || s.Room.Phase == room.Over {
			return s, err
		}
		if s.MyTurn() && s.Seq == conn.Latest().Seq && conn.Flip(ctx, ref.Choose(), s.Room.Step) == nil {
			flips.Add(1)
		}
	}
	return client.State{}, ctx.Err()
}

func TestALargeClassGoesOnThroughAKillWithEveryGameCountedOnce(t *testing.T) {
	c := startCrowd(t, 30)
	token, class := c.lobby()
	front, path := rig.StartProxy(t, c.nodes[0].Addr, c.nodes[1].Addr), "/api/v1/classes/"+class.ID
	rig.Ask[any](c.nodes[0].Site, "PATCH "+path, token, `{"phase":"playing"}`)
	ctx, cancel := context.WithTimeout(t.Context(), 4*rig.Patience)
	defer cancel()

	want, flips := make([]protocol.Pupil, len(c.players)), new(atomic.Int64)
	round := func(meanwhile func()) {
		var playing sync.WaitGroup
		for i, player := range c.players {
			playing.Go(func() {
				conn, err := (&client.Client{Server: "http://" + front.Addr, Token: player.Token}).Match(ctx, protocol.Search{Class: class.ID, Opponent: protocol.AnyOpponent})
				var end client.State
				if err == nil {
					end, err = playOut(ctx, conn, flips)
				}
				if err != nil {
					t.Errorf("pupil %d: %v", i, err)
					return
				}
				own := end.Room.Players[end.Seat]
				want[i].Games, want[i].Pairs, want[i].Turns = want[i].Games+1, want[i].Pairs+own.Pairs, want[i].Turns+own.Turns
				if len(end.Room.Winners) == 1 && end.Room.Winners[0] == int(end.Seat) {
					want[i].Wins++
				}
			})
		}
		meanwhile()
		playing.Wait()
	}
	round(func() { // of some 16 flips a pupil, so some games have ended and most have not
		rig.Eventually(t, "the games are well under way", func() bool { return flips.Load() > int64(10*len(c.players)) })
		c.nodes[0].Kill()
	})
	round(func() {})

	var missing string
	defer func() { t.Log(missing) }()
	rig.Eventually(t, "the report is what the pupils saw", func() bool {
		got := map[string]protocol.Pupil{}
		for _, p := range rig.Ask[protocol.ClassReport](c.nodes[1].Site, "GET "+path+"/report", token, "").Pupils {
			got[p.ID] = protocol.Pupil{Games: p.Games, Wins: p.Wins, Pairs: p.Pairs, Turns: p.Turns}
		}
		missing = ""
		for i, player := range c.players {
			if got[player.ID] != want[i] || want[i].Games != 2 {
				missing = fmt.Sprintf("pupil %d has %+v, and saw %+v", i, got[player.ID], want[i])
			}
		}
		return missing == ""
	})
}
