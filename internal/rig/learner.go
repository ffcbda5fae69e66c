package rig

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"flipside/room"
)

// Words returns the body of a deck of some of 1,000 words. The pair of word 7 is "7?" and "7!".
func Words(first, pairs int) string {
	var list [][2]string
	for i := first; i < first+pairs; i++ {
		list = append(list, [2]string{fmt.Sprint(i, "?"), fmt.Sprint(i, "!")})
	}
	return JSON(map[string]any{"name": fmt.Sprint("Words from ", first), "pairs": list})
}

// WordOf returns what both faces of a pair of [Words] share.
func WordOf(face string) string { return strings.TrimRight(face, "?!") }

var wordPartners = func() map[string]string {
	partners := map[string]string{}
	for i := range 1000 {
		partners[fmt.Sprint(i, "?")], partners[fmt.Sprint(i, "!")] = fmt.Sprint(i, "!"), fmt.Sprint(i, "?")
	}
	return partners
}()

// A Learner plays on a deck of [Words].
type Learner struct {
	*Sock
	Dice *rand.Rand
	// Knows is the chance that they know a word when they need it, and Places how many of the cards that they last missed they can find again.
	Knows  float64
	Places int

	missed []place
}

type place struct {
	game, word string
	card       int
}

// Sit gives them a seat.
func (l *Learner) Sit(sock *Sock) {
	l.Sock, sock.Referee.Partners = sock, wordPartners
}

// Turn plays one. It returns the word of its first card, and whether they found that one's partner.
func (l *Learner) Turn() (word string, found bool) {
	l.t.Helper()
	var free []int
	for card, owner := range l.Room.Owners {
		if owner == room.NoSeat {
			free = append(free, card)
		}
	}
	l.Dice.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	l.turnOver(free[0])
	word, pairs := WordOf(string(l.Room.Grid[free[0]])), l.Room.Players[l.Seat].Pairs
	partner := slices.IndexFunc(free[1:], func(card int) bool {
		return l.Room.Open && WordOf(l.Room.Faces[card]) == word || slices.Contains(l.missed, place{l.Room.Game, word, card})
	})
	if partner < 0 || l.Dice.Float64() >= l.Knows {
		partner = 0
	}
	l.turnOver(free[1+partner])
	if l.Room.Players[l.Seat].Pairs > pairs {
		return word, true
	}
	for i, card := range l.Room.Miss.Cards {
		l.missed = append(l.missed, place{l.Room.Game, WordOf(l.Room.Miss.Faces[i]), card})
	}
	l.missed = l.missed[max(len(l.missed)-l.Places, 0):]
	return word, false
}

func (l *Learner) turnOver(card int) {
	l.t.Helper()
	step := l.Room.Step
	l.Flip(card)
	l.Until(func(v room.View) bool { return v.Step > step })
}

// Play takes their turns until the game is over, or they have had so many.
func (l *Learner) Play(turns int) {
	l.t.Helper()
	for l.Phase(room.Playing); turns > 0; turns-- {
		if l.Until(func(v room.View) bool { return v.Turn == l.Seat || v.Phase == room.Over }); l.Room.Phase == room.Over {
			return
		}
		l.Turn()
	}
}
