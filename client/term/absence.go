package term

import (
	"slices"
	"strings"
	"time"

	"flipside/client"
	"flipside/room"
)

// What both modes offer when somebody has gone.

// untilClaim returns how long after a state the player can end the game without those who are away, if anybody is.
func untilClaim(s client.State) (wait time.Duration, somebodyAway bool) {
	from := s.Room.ClaimFrom()
	if from == 0 || s.Seat == room.NoSeat || s.Room.Players[s.Seat] == nil || s.Room.Players[s.Seat].Out {
		return 0, false
	}
	return time.Duration(int64(from)-s.Now) * time.Millisecond, true
}

// claimWould says what a claim does: it wins only if it leaves nobody else in.
func claimWould(s client.State) string {
	for seat, p := range s.Room.Players {
		if p != nil && room.SeatNumber(seat) != s.Seat && p.Online && !p.Out {
			return "play on without them"
		}
	}
	return "take the win"
}

// away names those in the game who are offline, as the start of a sentence.
func away(s client.State) string {
	var names []string
	for seat, p := range s.Room.Players {
		if p != nil && !p.Online && !p.Out {
			names = append(names, nameOf(s, room.SeatNumber(seat)))
		}
	}
	if len(names) == 1 {
		return names[0] + " is away"
	}
	return strings.Join(names, " and ") + " are away"
}

// replaceable reports whether, so long after a state between games, there is a seat that a bot could be given.
func replaceable(s client.State, since time.Duration) bool {
	return s.Seat != room.NoSeat && s.Room.Phase != room.Playing && slices.ContainsFunc(s.Room.Players, func(p *room.Player) bool {
		return p == nil || !p.Online && !p.Host && s.Now+since.Milliseconds() >= int64(p.OfflineSince)+room.ReplaceAfter
	})
}
