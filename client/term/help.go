package term

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"flipside/client"
	"flipside/internal/text"
	"flipside/room"
)

// firstHelp is the level at which help is turned on.
const firstHelp = 3

// toggleHelp turns help on or off for a seat, which is typed as its number from 1, or not at all for the player's own.
func toggleHelp(ctx context.Context, at table, typed string) error {
	s := at.Latest()
	seat := int(s.Seat)
	if typed != "" {
		number, _ := strconv.Atoi(typed)
		seat = number - 1
	}
	switch player := sitter(s.Room, room.SeatNumber(seat)); {
	case player == nil:
		return fmt.Errorf("nobody sits in seat %.8q: they are numbered from 1 to %d", typed, len(s.Room.Players))
	case s.Room.Open:
		return errors.New("cards that lie face up need no help")
	case player.Help == 0:
		return at.Help(ctx, seat, firstHelp)
	case slices.ContainsFunc(s.Room.Players, func(p *room.Player) bool { return p != nil && p != player && p.Help > 0 }):
		return at.Help(ctx, seat, 0)
	}
	return at.EndHelp(ctx)
}

// helped says who has help.
func helped(s client.State) string {
	var names []string
	for seat, p := range s.Room.Players {
		if p != nil && p.Help > 0 {
			names = append(names, nameOf(s, room.SeatNumber(seat)))
		}
	}
	if len(names) == 0 {
		return "Nobody has help."
	}
	return "With help: " + strings.Join(names, ", ") + "."
}

// hints returns what can be read of each card that isn't flipped: its face if all lie face up, or a reminder in brackets.
// A rival isn't shown the reminders.
func hints(s client.State) []string {
	v := s.Room
	shown := make([]string, len(v.Grid))
	for card, face := range v.Faces {
		shown[card] = text.Clean(face)
	}
	if v.Reminders != nil && (s.Seat == v.Turn || s.Seat == room.NoSeat || v.Team) {
		for i, card := range v.Reminders.Cards {
			shown[card] = "(" + text.Clean(v.Reminders.Faces[i]) + ")"
		}
	}
	return shown
}
