package room

import (
	"time"
	"unicode/utf8"

	"flipside/game"
	"flipside/game/bot"
)

// A View is a room as everybody may see it: the "room" object of the protocol. A face that has not been shown is not in
// it, in any form.
type View struct {
	Code  string `json:"code"`
	Game  string `json:"game"`
	Phase Phase  `json:"phase"`
	Deck  string `json:"deck"`
	Rows  int    `json:"rows"`
	Cols  int    `json:"cols"`
	// Step counts the room's flips and timeouts. A flip must name it.
	Step int `json:"step"`
	// Turn is the seat to move, or NoSeat outside play.
	Turn SeatNumber `json:"turn"`
	// Deadline is when this turn times out, or 0.
	Deadline Time `json:"deadline"`
	// Grid is the guessing grid: the faces of the matched cards and of this turn's first card.
	Grid []Face `json:"grid"`
	// Owners holds the seat that won each card.
	Owners []SeatNumber `json:"owners"`
	// Miss is the last turn's mismatched cards, until the next step.
	Miss *Miss `json:"miss"`
	// Players has an entry for each seat, nil while it is free.
	Players []*Player `json:"players"`
	// Winners is nil until the game is over. Several are a draw, or a team, and none an aborted game.
	Winners []int `json:"winners"`

	// Round counts the room's games, from 1.
	Round       int  `json:"round"`
	TurnSeconds int  `json:"turnSeconds,omitempty"`
	Public      bool `json:"public,omitempty"`
	// Matched is set if the hub fills this room's seats: in a quick match, and in a class.
	Matched bool   `json:"matched,omitempty"`
	Class   string `json:"class,omitempty"`
	// Left lists the players who were in this game and have given up their seats, whoever has those now.
	Left []Leaver `json:"left,omitempty"`
	// Ending is why the game is over.
	Ending Ending `json:"ending,omitempty"`
	// Fewer is set if the rematch won't wait for the free seats.
	Fewer bool `json:"fewer,omitempty"`
	// Kept is set for a standing table, and Next if its next game will have another deck, grid or rules.
	Kept bool   `json:"kept,omitempty"`
	Next Choice `json:"next,omitzero"`
	// Paused is set while the room's class is: no flip is taken. Closed is set once its lesson has ended: no game follows.
	Paused bool `json:"paused,omitempty"`
	Closed bool `json:"closed,omitempty"`
	// Waiting lists those who have come during this game, and are to have seats in the next.
	Waiting []Waiter `json:"waiting,omitempty"`
	// Cancelled is set while the first game has not begun, and the creator has left.
	Cancelled bool `json:"cancelled,omitempty"`

	game.Rules
	// Faces holds every card's face, if they lie face up.
	Faces []string `json:"faces,omitempty"`
	// Helping is set while help adapts from game to game, and Helped if it has been on during this game.
	Helping   bool       `json:"helping,omitempty"`
	Helped    bool       `json:"helped,omitempty"`
	Reminders *Reminders `json:"reminders,omitempty"`
}

// A Player is whoever sits in a seat, and how they stand.
type Player struct {
	ID     string    `json:"id"`
	Name   string    `json:"name"`
	Pairs  int       `json:"pairs"`
	Turns  int       `json:"turns"`
	Online bool      `json:"online"`
	Bot    bot.Level `json:"bot,omitempty"`
	// Wins is the player's score in this room's series.
	Wins int `json:"wins,omitempty"`
	// Out is set if they resigned this game, or timed out too often.
	Out bool `json:"out,omitempty"`
	// Rematch is set if they have asked for one.
	Rematch bool `json:"rematch,omitempty"`
	// Late is set if they sat down after this game was over.
	Late bool `json:"late,omitempty"`
	// Timeouts counts their latest turns that timed out in a row.
	Timeouts int `json:"timeouts,omitempty"`
	// OfflineSince is set while they aren't Online.
	OfflineSince Time `json:"offlineSince,omitempty"`
	// Host is set for a creator before the first game, which waits five minutes for them.
	Host bool `json:"host,omitempty"`
	// AskedSince is set while they have not answered a rematch that somebody has asked for.
	AskedSince Time `json:"askedSince,omitempty"`
	// StandIn is set for a bot that sat down while somebody was missing. Its games are no part of the series.
	StandIn bool `json:"standIn,omitempty"`
	// Shared is set if another seat is played from the same client, as when people share a device.
	Shared bool `json:"shared,omitempty"`
	// Help is their level of help, up to MaxHelp.
	Help int `json:"help,omitempty"`
}

// A Leaver is a player who has given up their seat. Their name is empty if they no longer exist.
type Leaver struct {
	Seat  int    `json:"seat"`
	Name  string `json:"name"`
	Pairs int    `json:"pairs"`
	Turns int    `json:"turns"`
	ID    string `json:"id"`
	Wins  int    `json:"wins,omitempty"`
	// Bot is set for a bot that has made way for a person.
	Bot bot.Level `json:"bot,omitempty"`
}

// A Miss is two cards that didn't match.
type Miss struct {
	Cards [2]int    `json:"cards"`
	Faces [2]string `json:"faces"`
}

// Duration is how long a client shows the miss: 1.5 s, and longer for faces that take longer to read.
func (m Miss) Duration() time.Duration {
	const least, perLetter, free = 1500 * time.Millisecond, 40 * time.Millisecond, 24
	letters := utf8.RuneCountInString(m.Faces[0]) + utf8.RuneCountInString(m.Faces[1])
	return least + perLetter*time.Duration(min(max(letters-free, 0), 100))
}

func (r *Room) miss() (Miss, bool) {
	cards := r.Game.Miss
	if cards[0] == game.None {
		return Miss{}, false
	}
	return Miss{cards, [2]string{r.Game.Solution[cards[0]].Face, r.Game.Solution[cards[1]].Face}}, true
}

// A Viewer builds views. It reuses its memory, so a view is good until the Viewer's next.
type Viewer struct {
	grid    []Face
	owners  []SeatNumber
	faces   []string
	miss    Miss
	seats   [game.MaxSeats]*Player
	players [game.MaxSeats]Player
}

// View returns what everybody may see of the room.
func (r *Room) View() View { return new(Viewer).View(r) }

// View returns what everybody may see of r. It is the only way out for a room's faces.
func (b *Viewer) View(r *Room) View {
	g := &r.Game
	b.grid, b.owners, b.faces = b.grid[:0], b.owners[:0], b.faces[:0]
	for card := range g.Solution {
		face := Hidden
		if g.Showing(card) {
			face = Face(g.Solution[card].Face)
		}
		b.grid, b.owners = append(b.grid, face), append(b.owners, SeatNumber(g.Owners[card]))
		if r.Open {
			b.faces = append(b.faces, g.Solution[card].Face)
		}
	}
	v := View{
		Code: r.Code, Game: r.GameID, Phase: r.Phase, Deck: r.Deck, Rows: r.Rows, Cols: r.Cols,
		Step: r.Step, Turn: NoSeat, Grid: b.grid, Owners: b.owners, Players: b.seats[:len(r.Seats)], Winners: r.Winners,
		Round: r.Round, TurnSeconds: r.TurnSeconds, Public: r.Public, Matched: r.Queue != "", Class: r.Class,
		Ending: r.Ending, Fewer: r.Fewer, Kept: r.Kept, Next: r.Next, Paused: r.Paused, Closed: r.Closed,
		Waiting: r.Waiters, Cancelled: r.unplayed() && r.former(r.Creator).Quit,
		Rules: r.Rules, Faces: b.faces, Helping: r.helping(), Helped: r.Helped,
	}
	if r.Phase == Playing {
		v.Turn, v.Reminders = SeatNumber(g.Turn), r.reminders()
		if !r.botsTurn() {
			v.Deadline = Time(r.Deadline)
		}
	}
	if miss, ok := r.miss(); ok {
		b.miss, v.Miss = miss, &b.miss
	}
	for seat := range r.Seats {
		s, score := &r.Seats[seat], g.Scores[seat]
		v.Players[seat] = nil
		if s.Left {
			v.Left = append(v.Left, Leaver{seat, s.Name, score.Pairs, score.Turns, s.Player, s.Wins, ""})
		}
		for _, f := range r.Former {
			if f.Seat == seat {
				v.Left = append(v.Left, f.leaver(score))
			}
		}
		if s.Taken() {
			b.players[seat] = r.player(s, score)
			v.Players[seat] = &b.players[seat]
		}
	}
	return v
}

func (f Former) leaver(score game.Score) Leaver {
	leaver := Leaver{f.Seat, f.Name, score.Pairs, score.Turns, f.Player, f.Wins, levelOf(f.Player)}
	if leaver.Bot != "" {
		leaver.Name = botName(leaver.Bot)
	}
	return leaver
}

func (r *Room) player(s *Seat, score game.Score) Player {
	if s.Late {
		score = game.Score{}
	}
	p := Player{
		ID: s.Player, Name: s.Name, Pairs: score.Pairs, Turns: score.Turns, Online: s.Online, Bot: s.Bot, Wins: s.Wins,
		Out: score.Out, Rematch: s.Rematch, Late: s.Late, Timeouts: score.Timeouts, Host: r.hosting(s), StandIn: s.standsIn(),
		Shared: s.Conn != 0 && r.count(func(other *Seat) bool { return other.Taken() && other.Conn.client() == s.Conn.client() }) > 1,
		Help:   r.helpOf(s),
	}
	if r.askedAt() != 0 && s.human() && !s.Rematch {
		p.AskedSince = Time(max(r.Asked, s.Since))
	}
	if !s.Online {
		p.OfflineSince = Time(s.Since)
	}
	return p
}
