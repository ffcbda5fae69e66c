package room

import (
	"fmt"
	"slices"
	"strings"

	"flipside/game"
	"flipside/game/bot"
)

// A bot's id says all that there is to know of it, as in "bot-easy-2". So a result can name one that has gone, and a node of an
// older release can't lose the fact that it stands in.
const botPrefix, standInSuffix = "bot-", "-stand-in"

// levelOf returns the level of the bot with an id, or "" for a person's id.
func levelOf(player string) bot.Level {
	rest, isBot := strings.CutPrefix(player, botPrefix)
	level, _, _ := strings.Cut(rest, "-")
	if !isBot || !bot.Level(level).Valid() {
		return ""
	}
	return bot.Level(level)
}

func botName(level bot.Level) string {
	return strings.ToUpper(string(level[:1])) + string(level[1:]) + " bot"
}

// standsIn reports whether s has a bot that sat down while somebody was missing. Its games are no part of the series.
func (s *Seat) standsIn() bool { return s.Bot != "" && strings.HasSuffix(s.Player, standInSuffix) }

func (r *Room) seatBot(seat int, level bot.Level) {
	r.empty(seat)
	r.clearScore(seat)
	id := fmt.Sprint(botPrefix, level, "-", seat+1)
	if slices.ContainsFunc(r.Former, r.misses) {
		id += standInSuffix
	}
	r.Seats[seat] = Seat{Player: id, Name: botName(level), Bot: level, Online: true, Late: r.Phase == Over}
}

// Bots counts the seats that bots have.
func (r *Room) Bots() int { return r.count(func(s *Seat) bool { return s.Bot != "" }) }

// botSeat returns the seat of the bot that is the first to make way for a person, or game.None.
func (r *Room) botSeat() int {
	if seat := r.find((*Seat).standsIn); seat != game.None {
		return seat
	}
	return r.find(func(s *Seat) bool { return s.Bot != "" })
}

// AddBot gives the last free seat of a waiting room to a bot.
type AddBot struct {
	Actor
	Level bot.Level
	// Bots is how many the room had when the player asked, so that a retry adds no second one.
	Bots int
}

func (c AddBot) apply(r *Room, w World) (Event, error) {
	if _, err := r.seated(c.Actor); err != nil {
		return Event{}, err
	}
	if r.Bots() != c.Bots {
		return Event{}, nil
	}
	for seat := len(r.Seats) - 1; seat >= 0 && r.Phase == Waiting; seat-- {
		if !r.Seats[seat].Taken() {
			r.seatBot(seat, c.Level)
			r.dealForBoth(w)
			return r.arrived(seat, w), nil
		}
	}
	return Event{}, ErrNotPlaying
}
