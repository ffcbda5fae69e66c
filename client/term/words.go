package term

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/text"
	"flipside/room"
)

// What both modes say about a game.

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// sitter returns who has a seat, or nil if it is free or there is no such seat.
func sitter(v room.View, seat room.SeatNumber) *room.Player {
	if seat < 0 || int(seat) >= len(v.Players) {
		return nil
	}
	return v.Players[seat]
}

func nameOf(s client.State, seat room.SeatNumber) string {
	if p := sitter(s.Room, seat); p != nil {
		return text.Clean(p.Name)
	}
	for _, left := range s.Room.Left {
		if left.Seat == int(seat) {
			return cmp.Or(text.Clean(left.Name), "Somebody")
		}
	}
	return "Somebody"
}

func who(s client.State, seat room.SeatNumber) string {
	if seat == s.Seat {
		return "You"
	}
	return nameOf(s, seat)
}

// faces returns the guessing grid, with the last miss on it if that is to be shown.
func faces(v room.View, withMiss bool) []string {
	shown := make([]string, len(v.Grid))
	for card, face := range v.Grid {
		shown[card] = text.Clean(string(face))
	}
	if withMiss && v.Miss != nil {
		for i, card := range v.Miss.Cards {
			shown[card] = text.Clean(v.Miss.Faces[i])
		}
	}
	return shown
}

// happened tells a state's event, or is empty if that isn't worth telling.
func happened(s client.State) string {
	shown := faces(s.Room, true)
	var cards []string
	for _, card := range s.Event.Cards {
		if card >= 0 && card < len(shown) {
			cards = append(cards, cardName(s.Room, card)+" "+shown[card])
		}
	}
	flipped, actor := strings.Join(cards, " and "), who(s, s.Event.Seat)
	switch s.Event.Kind {
	case room.KindFlip:
		return actor + " flipped " + flipped + "."
	case room.KindMatch:
		return actor + " found a pair: " + flipped + "."
	case room.KindMiss:
		return actor + " missed: " + flipped + "."
	case room.KindTimeout:
		if p := sitter(s.Room, s.Event.Seat); p != nil {
			return fmt.Sprintf("%s ran out of time (%d of 3 in a row).", actor, p.Timeouts)
		}
		return actor + " ran out of time."
	case room.KindClaim:
		return actor + " stopped waiting for those who are away."
	case room.KindResign:
		return actor + " resigned."
	case room.KindLeave:
		return actor + " left."
	case room.KindOffline:
		return actor + " lost the connection."
	case room.KindRematch:
		return actor + " asked for a rematch."
	case room.KindJoin:
		return actor + " joined."
	case room.KindHelp:
		return helped(s)
	default:
		return ""
	}
}

// standing says whose move it is, or how the game ended.
func standing(s client.State, invite string) string {
	v := s.Room
	switch {
	case v.Paused && v.Phase != room.Over:
		return "The teacher has paused the class."
	case v.Phase == room.Waiting && v.Matched:
		return "Looking for an opponent…"
	case v.Phase == room.Waiting && !slices.Contains(v.Players, nil):
		return away(s) + ". The game starts when everybody is here."
	case v.Phase == room.Waiting:
		return "Waiting for players. Invite them: " + text.Clean(invite)
	case s.MyTurn() && firstCardUp(v):
		return "Pick a second card."
	case s.MyTurn():
		return "Your turn. Pick a card."
	case v.Phase == room.Playing:
		return nameOf(s, v.Turn) + "'s turn."
	case len(v.Winners) == 0:
		return "The game was called off."
	case len(v.Players) == 1:
		return "Game over."
	case v.Team:
		return "Everybody wins!" + why(v.Ending)
	case len(v.Winners) > 1:
		return "It's a draw."
	case room.SeatNumber(v.Winners[0]) == s.Seat:
		if p := v.Players[s.Seat]; p != nil && !p.Late {
			return "You win!" + why(v.Ending)
		}
	}
	return finisher(s, v.Winners[0]) + " wins." + why(v.Ending)
}

// finisher names who played a game that is over in a seat, whoever has it now.
func finisher(s client.State, seat int) string {
	for _, left := range s.Room.Left {
		if left.Seat == seat {
			return cmp.Or(text.Clean(left.Name), "Somebody")
		}
	}
	return nameOf(s, room.SeatNumber(seat))
}

// why follows the name of a winner who may not have the most pairs.
func why(ending room.Ending) string {
	return map[room.Ending]string{
		room.EndedByResigning: " It ended by resignation.",
		room.EndedByTimeout:   " It ended on time.",
		room.EndedByClaim:     " It ended because somebody was away.",
		room.EndedByTurns:     " It ended at the limit of turns.",
		room.EndedByClass:     " It ended with the lesson.",
	}[ending]
}

func firstCardUp(v room.View) bool {
	for card, face := range v.Grid {
		if face != room.Hidden && v.Owners[card] == room.NoSeat {
			return true
		}
	}
	return false
}

// summary is a finished game's review, a line for each seat. It is empty if there is no review.
func summary(review protocol.Review) []string {
	var lines []string
	for _, p := range review.Players {
		if p.Empty {
			lines = append(lines, "")
			continue
		}
		line := fmt.Sprintf("%s: %s in %s", cmp.Or(text.Clean(p.Name), "Somebody"), count(p.Pairs, "pair"), count(p.Turns, "turn"))
		if review.Par > 0 {
			line += fmt.Sprintf("; %d recalled, %d lucky, %s", p.Recalled, p.Lucky, count(p.Slips, "slip"))
		}
		if p.Memory != nil {
			line += fmt.Sprintf("; memory %.0f%%", 100**p.Memory)
		}
		lines = append(lines, line+".")
	}
	if review.Par > 0 {
		lines = append(lines, fmt.Sprintf("Par for this grid is %.1f turns.", review.Par))
	}
	return lines
}

// solved is the last line of a game in which every pair was found, and otherwise empty.
func solved(v room.View) string {
	if v.Phase != room.Over || slices.Contains(v.Owners, room.NoSeat) {
		return ""
	}
	turns := 0
	for _, p := range v.Players {
		if p != nil && !p.Late {
			turns += p.Turns
		}
	}
	for _, left := range v.Left {
		turns += left.Turns
	}
	return fmt.Sprintf("Solved in %d turns", turns)
}
