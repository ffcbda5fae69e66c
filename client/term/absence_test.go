package term

import (
	"context"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"flipside/game/deck"
	"flipside/internal/rig"
	"flipside/room"
)

// withClaims is an offline table that passes claims on to its room, as a server does.
type withClaims struct{ *offline }

func (at withClaims) Claim(context.Context) error {
	return at.apply(room.Claim{Actor: you, GameID: at.Latest().Room.Game})
}

func (at withClaims) CallOff(context.Context) error {
	return at.apply(room.Claim{Actor: you, GameID: at.Latest().Room.Game, Off: true})
}

// tableAfter returns a room of two seats, in which the player has sat down and then some more has happened.
func tableAfter(t *testing.T, queue string, commands ...room.Command) withClaims {
	o := &offline{pairs: deck.Find(deck.Default).Pairs, rng: rand.New(rand.NewPCG(1, 0)), changed: make(chan struct{}, 1)}
	o.room = room.New("K7QX2M", you.Player, room.Settings{SeatCount: 2, Rows: 2, Cols: 3, Queue: queue}, nil, o.world())
	rig.Check(t, o.apply(room.Join{Actor: you, Name: "You"}))
	for _, command := range commands {
		rig.Check(t, o.apply(command))
	}
	return withClaims{o}
}

func tableThatBenHasLeft(t *testing.T) withClaims {
	ben := room.Actor{Player: "ben", Conn: room.NewConn(2, 1)}
	return tableAfter(t, "", room.Join{Actor: ben, Name: "Ben"}, room.Presence{Actor: ben, Online: false})
}

// startLines plays line mode until the test ends.
func startLines(t *testing.T, at table) (typed io.Writer, printed *rig.Output) {
	in, typing := io.Pipe()
	t.Cleanup(func() { _ = typing.Close() })
	printed = new(rig.Output)
	go func() { _ = playLines(t.Context(), at, in, printed) }() // what it prints is the test
	return typing, printed
}

// printsAfter checks that some text comes after just so long.
func printsAfter(t *testing.T, printed *rig.Output, wait time.Duration, text string) {
	t.Helper()
	time.Sleep(wait - time.Millisecond)
	synctest.Wait()
	early := strings.Contains(printed.String(), text)
	time.Sleep(time.Millisecond)
	synctest.Wait()
	if early || !strings.Contains(printed.String(), text) {
		t.Fatalf("want %q after just %v, in:\n%s", text, wait, printed)
	}
}

func TestLineModeNamesTheBotsToSomebodyWhoFindsNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, printed := startLines(t, tableAfter(t, "queue"))
		printsAfter(t, printed, 10*time.Second, "add --bot medium")
	})
}

func TestLineModeOffersAClaimWhenSomebodyStaysAway(t *testing.T) {
	for answer, want := range map[string]string{"\nClaim\n": "You win! It ended because somebody was away.", "off\n": "The game was called off."} {
		synctest.Test(t, func(t *testing.T) {
			typed, printed := startLines(t, tableThatBenHasLeft(t))
			printsAfter(t, printed, 30*time.Second, "Ben is away. Type claim to take the win, or off to call the game off.")
			rig.Must(io.WriteString(typed, answer))
			synctest.Wait()
			if !strings.Contains(printed.String(), want) {
				t.Errorf("want %q in:\n%s", want, printed)
			}
		})
	}
}

func TestTheFullScreenCountsDownToAClaimAndThenOffersABot(t *testing.T) {
	for key, end := range map[rune]string{'w': "You win!", 'o': "The game was called off."} {
		synctest.Test(t, func(t *testing.T) {
			at := tableThatBenHasLeft(t)
			m := &screen{ctx: t.Context(), at: at, width: 80, height: 24, opened: time.Now(), actions: make(chan func() error, 1)}
			shows := func(text string) {
				t.Helper()
				if footer := strings.Join(m.footer(), "\n"); !strings.Contains(footer, text) {
					t.Fatalf("want %q in:\n%s", text, footer)
				}
			}
			m.advance(at.Latest())
			time.Sleep(12500 * time.Millisecond)
			shows("Ben is away. In 18 s you can stop waiting.")
			m.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
			if len(m.actions) > 0 {
				t.Fatal("a claim was made before it was offered")
			}
			time.Sleep(17500 * time.Millisecond)
			shows("w take the win · o call the game off")
			m.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
			rig.Check(t, (<-m.actions)())
			m.advance(at.Latest())
			shows(end)
			shows("p play a bot instead")
		})
	}
}
