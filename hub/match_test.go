package hub

import (
	"sync"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// atOnce has players ask for a match at the same moment, on alternate nodes, and returns who was sent to each room.
func atOnce(nodes [2]*node, players []protocol.Identity, search string) map[string][]protocol.Identity {
	var group sync.WaitGroup
	codes := make([]string, len(players))
	for i, player := range players {
		group.Go(func() { codes[i] = nodes[i%2].Match(player, search) })
	}
	group.Wait()
	rooms := map[string][]protocol.Identity{}
	for i, code := range codes {
		rooms[code] = append(rooms[code], players[i])
	}
	return rooms
}

func (n *node) players(count int) (players []protocol.Identity) {
	for range count {
		players = append(players, n.Player("Pupil"))
	}
	return players
}

func TestFortyCallersAtOnceEndInTwentyRoomsOfTwo(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		for code, pair := range atOnce([2]*node{a, b}, a.players(40), `{}`) {
			if len(pair) != 2 {
				t.Fatalf("room %s was given to %d callers", code, len(pair))
			}
			table := rig.Seated(a.Join(code, pair[0]), b.Join(code, pair[1]))
			holds(t, table[0].Room, `{"turnSeconds":30,"public":true,"matched":true}`)
		}
	})
}

func TestNobodyMeetsThemselvesOrSomebodyOnAnotherDeck(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		rooms := atOnce([2]*node{a, b}, []protocol.Identity{ada, ada, ada, ada, ada, ada}, `{}`)
		code := a.Match(ada, `{"deck":"animals"}`)
		if len(rooms[code]) != 6 || b.Match(b.Player("Cy"), `{"deck":"food"}`) == code {
			t.Fatalf("one caller was sent to %v, or another deck's to %s", rooms, code)
		}
		holds(t, rig.Get[any](a.Site, "rooms/"+code), `{"players":[{"name":"Ada","online":false},null]}`)
		if bo, again := b.Match(b.Player("Bo"), `{}`), b.Match(ada, `{}`); bo != code || again != code {
			t.Errorf("Bo was sent to %s and Ada then to %s, want %s", bo, again, code)
		}
	})
}

func TestNobodyIsSentToAPlayerWhoHasGone(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		code := a.Match(ada, `{}`)
		sock, spectator := a.Join(code, ada), b.Watch(code)
		sock.Close()
		spectator.Until(func(v room.View) bool { return !v.Players[0].Online })
		if b.Match(b.Player("Bo"), `{}`) == code {
			t.Error("Bo was sent to wait for Ada")
		}
	})
}
