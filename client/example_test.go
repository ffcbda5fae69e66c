package client_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/room"
)

// A whole bot. It remembers every card that it is shown, and plays one game.
func Example_bot() {
	ctx := context.Background()
	c := &client.Client{Server: server}
	_, registering := c.Register(ctx, "Elephant")
	code, creating := c.Create(ctx, room.Options{Seats: new(1)})
	conn, joining := c.Join(ctx, code) // or c.Match, to play anyone
	if err := cmp.Or(registering, creating, joining); err != nil {
		log.Fatal(err)
	}
	defer conn.Close()

	seen := map[int]room.Face{}
	for s, err := range conn.States(ctx) {
		if err != nil || s.Room.Phase == room.Over {
			fmt.Println(s.Room.Phase, s.Room.Winners, err)
			return
		}
		if miss := s.Room.Miss; miss != nil {
			seen[miss.Cards[0]], seen[miss.Cards[1]] = room.Face(miss.Faces[0]), room.Face(miss.Faces[1])
		}
		best, bestScore := 0, -1 // the partner of the face-up card, else an unseen card, else any
		for card, face := range s.Room.Grid {
			score := 0
			if seen[card] == room.Hidden {
				score = 1
			} else if s.Event.Kind == room.KindFlip && seen[card] == s.Room.Grid[s.Event.Cards[0]] {
				score = 2
			}
			if face == room.Hidden && score > bestScore {
				best, bestScore = card, score
			}
		}
		if s.MyTurn() {
			_ = conn.Flip(ctx, best, s.Room.Step) // if it is refused, a newer state is on its way
		}
	}
	// Output: over [0] <nil>
}

func ExampleClient_Watch() {
	c := &client.Client{Server: server}
	_, err := c.Watch(context.Background(), "222222")
	fmt.Println(errors.Is(err, protocol.RoomNotFound))
	// Output: true
}

func ExampleClient_Match() {
	ctx := context.Background()
	var conns []*client.Conn
	for _, name := range []string{"Ada", "Bo"} {
		c := &client.Client{Server: server}
		if _, err := c.Register(ctx, name); err != nil {
			log.Fatal(err)
		}
		conn, err := c.Match(ctx, protocol.Search{Deck: "food"})
		if err != nil {
			log.Fatal(err)
		}
		conns = append(conns, conn)
	}
	v := conns[1].Latest().Room
	fmt.Println(v.Phase, v.Players[0].Name, v.Players[1].Name)
	conns[0].Close()
	conns[1].Close()
	// Output: playing Ada Bo
}
