// Package game is the matching game itself: a solution grid, the guessing grid that hides it, and each seat's turns
// and pairs. It is pure. It does no I/O, reads no clock, starts no goroutine, and is handed its randomness.
package game

import (
	"errors"
	"slices"
)

// None stands where a card or a seat is expected and there is none.
const None = -1

// Limits of a game.
const (
	MaxSeats = 6
	// maxTurns ends a game as it stands, so that no history grows without bound.
	maxTurns = 5000
	// maxTimeouts in a row put a seat out of the game.
	maxTimeouts = 3
)

// ErrBadCard refuses a card that is off the grid, face up or matched.
var ErrBadCard = errors.New("that card is off the grid, face up or already matched")

// A Card is one place on the solution grid. Two cards match when they have the same Pair.
type Card struct {
	Face string
	Pair int
}

// A Score is how one seat stands.
type Score struct {
	Pairs, Turns int
	// Timeouts counts the seat's latest turns that timed out in a row.
	Timeouts int
	// Out is set once the seat has resigned or timed out too often. It takes no more turns and cannot win.
	Out bool
}

// A Move is one entry of a game's history: a seat flipped Card, or Card is TimedOut or Withdrew.
type Move struct{ Seat, Card int8 }

// The moves that flip no card.
const (
	TimedOut = -1
	Withdrew = -2
)

// An Outcome is what a flip came to.
type Outcome int

// A turn's first card is Opened. Its second has Matched or Missed.
const (
	Opened Outcome = iota
	Matched
	Missed
)

// Rules are the ways in which a game differs from the usual one. Under either, the turn passes after a pair too.
type Rules struct {
	// Team has everybody play against the board. All who are still in at the end have won.
	Team bool `json:"team,omitempty"`
	// Open has the cards lie face up, so the task is to know what belongs together.
	Open bool `json:"open,omitempty"`
}

// Usual reports whether the game is the usual one: cards face down, and each for themselves.
func (r Rules) Usual() bool { return r == Rules{} }

// A Game is one deal being played. Cards are numbered from 0, row by row.
type Game struct {
	Rules Rules
	// Solution is the solution grid. It never changes, so clones share it.
	Solution []Card
	// Owners holds the seat that won each card, or None.
	Owners []int8
	Scores []Score
	// Turn is the seat to move.
	Turn int
	// First is this turn's face-up card, or None.
	First int
	// Miss is the last turn's two cards if they didn't match, until the next step. Otherwise it is None twice.
	Miss [2]int
	// Glimpses holds the unmatched cards that have been shown and hidden again, the latest last.
	Glimpses []Glimpse
	// Moves is the history. The rules only append to it, so whoever stores a game may take moves off the front.
	Moves []Move
}

// Clone returns a game that can be played without changing g.
func (g *Game) Clone() Game {
	c := *g
	c.Owners, c.Scores = slices.Clone(g.Owners), slices.Clone(g.Scores)
	c.Glimpses = append(make([]Glimpse, 0, len(g.Glimpses)+2), g.Glimpses...)
	c.Moves = append(make([]Move, 0, len(g.Moves)+1), g.Moves...)
	return c
}

// Flip turns a card over for the seat to move. A pair stays up, and in the usual game earns another turn. A miss passes the turn.
func (g *Game) Flip(card int) (Outcome, error) {
	if card < 0 || card >= len(g.Solution) || g.Showing(card) {
		return 0, ErrBadCard
	}
	g.note(g.Turn, card)
	g.Miss = [2]int{None, None}
	first := g.First
	if first == None {
		g.First = card
		return Opened, nil
	}
	g.First = None
	score := &g.Scores[g.Turn]
	score.Turns++
	score.Timeouts = 0
	if g.Solution[first].Pair == g.Solution[card].Pair {
		score.Pairs++
		g.Owners[first], g.Owners[card] = int8(g.Turn), int8(g.Turn)
		g.Glimpses = slices.DeleteFunc(g.Glimpses, func(s Glimpse) bool { return g.Owners[s.Card] != None })
		if !g.Rules.Usual() {
			g.pass()
		}
		return Matched, nil
	}
	g.Miss = [2]int{first, card}
	g.glimpse(first, card)
	g.pass()
	return Missed, nil
}

// Timeout spends the turn of the seat to move, and hides its first card again.
func (g *Game) Timeout() {
	g.note(g.Turn, TimedOut)
	g.Miss = [2]int{None, None}
	score := &g.Scores[g.Turn]
	score.Turns++
	score.Timeouts++
	score.Out = score.Timeouts >= maxTimeouts
	g.pass()
}

// Withdraw puts a seat out of the game.
func (g *Game) Withdraw(seat int) {
	g.note(seat, Withdrew)
	g.Scores[seat].Out = true
	if seat == g.Turn {
		g.pass()
	}
}

func (g *Game) note(seat, card int) { g.Moves = append(g.Moves, Move{int8(seat), int8(card)}) }

// pass hides an unfinished turn's card and gives the turn to the next seat that is still in.
func (g *Game) pass() {
	if g.First != None {
		g.glimpse(g.First)
		g.First = None
	}
	for range g.Scores {
		if g.Turn = (g.Turn + 1) % len(g.Scores); !g.Scores[g.Turn].Out {
			return
		}
	}
}

// Showing reports whether a card lies face up on the guessing grid: it is matched, or this turn's first card.
func (g *Game) Showing(card int) bool { return card == g.First || g.Owners[card] != None }

// Begun reports whether any card has been flipped.
func (g *Game) Begun() bool {
	return g.First != None || len(g.Glimpses) > 0 || slices.ContainsFunc(g.Scores, func(s Score) bool { return s.Pairs > 0 })
}

// Over reports whether every pair is found, too few seats are left, or the turns have run out.
func (g *Game) Over() bool {
	pairs, turns := 0, 0
	for _, s := range g.Scores {
		pairs, turns = pairs+s.Pairs, turns+s.Turns
	}
	return 2*pairs == len(g.Solution) || turns >= maxTurns || g.Deserted()
}

// Deserted reports whether too few seats are left in the game for it to go on. One is enough for a team.
func (g *Game) Deserted() bool {
	in := 0
	for _, s := range g.Scores {
		if !s.Out {
			in++
		}
	}
	return in == 0 || in == 1 && len(g.Scores) > 1 && !g.Rules.Team
}

// Leaders returns the seats with the most pairs among those still in. Turns break no tie: misses alternate, so the
// starter could never win one. In a team, all who are still in lead.
func (g *Game) Leaders() []int {
	leaders, most := []int{}, 0
	for seat, s := range g.Scores {
		switch {
		case s.Out:
		case g.Rules.Team:
			leaders = append(leaders, seat)
		case s.Pairs > most:
			leaders, most = append(leaders[:0], seat), s.Pairs
		case s.Pairs == most:
			leaders = append(leaders, seat)
		}
	}
	return leaders
}
