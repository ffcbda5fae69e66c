package simulation

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"flipside/client"
	"flipside/game/bot"
	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/room"
)

// A seat is somebody's place in a room, as a player or a spectator.
type seat struct {
	*client.Conn
	// ended is closed once the last state has been read.
	ended chan struct{}

	mu      sync.Mutex
	referee referee.Referee
	// latest is the last state that the referee has followed.
	latest client.State
	// dropped is when their own network last failed.
	dropped time.Time
}

func (p *person) findRoom() {
	inClass := 0
	if p.pupil() {
		inClass = 30
	}
	p.choose(
		choice{inClass, p.goToClass},
		choice{3, func() { p.match(protocol.Search{Deck: p.heardOf(p.dice, &p.links.decks)}) }},
		choice{3, p.openRoom},
		choice{4, func() { p.join(p.heardOf(p.dice, &p.links.rooms)) }},
		choice{3 + inClass/5, func() { p.join(pick(p.dice, p.visited...)) }},
		choice{1 + inClass/15, func() { p.watch(pick(p.dice, append(p.visited, p.heardOf(p.dice, &p.links.rooms))...)) }},
		choice{2 + inClass/15, func() { p.look(pick(p.dice, p.visited...)) }},
		choice{1, p.checkPublic},
		choice{3, func() { p.sleep(p.between(0, time.Minute)) }},
	)
}

func (p *person) openRoom() {
	o := room.Options{
		Seats: new(pick(p.dice, 1, 2, 2, 2, 3)), Rows: new(2), Cols: new(pick(p.dice, 2, 3, 4)), TurnSeconds: new(pick(p.dice, 0, 0, 6, 30)),
		Public: p.oneIn(2), Deck: pick(p.dice, "", p.heardOf(p.dice, &p.links.decks)),
	}
	if p.oneIn(6) {
		o.Bots = []bot.Level{bot.Hard}
	}
	if code, result := ask(p, func(ctx context.Context) (string, error) { return p.client.Create(ctx, o) }, "opens a room"); result == done {
		p.share(&p.links.rooms, code, 4)
		p.join(code)
	}
}

func (p *person) goToClass() {
	id := p.heardOf(p.dice, &p.links.classes)
	if id == "" {
		return
	}
	attendance, result := ask(p, func(ctx context.Context) (protocol.Attendance, error) { return p.client.Attend(ctx, id) }, "attends %s", id)
	if result == done && attendance.Class.Phase == protocol.ClassPlaying {
		p.match(protocol.Search{Class: id, Opponent: pick(p.dice, "", protocol.AnyOpponent)})
	} else if result == refused { // they press Back
		p.join(pick(p.dice, p.visited...))
	}
}

func (p *person) match(search protocol.Search) {
	p.sit(func(ctx context.Context) (*client.Conn, error) { return p.client.Match(ctx, search) }, "asks for a match in "+search.Class+search.Deck)
}

func (p *person) join(code string) {
	if code != "" {
		p.sit(func(ctx context.Context) (*client.Conn, error) { return p.client.Join(ctx, code) }, "joins "+code)
	}
}

func (p *person) watch(code string) {
	if code != "" {
		p.sit(func(ctx context.Context) (*client.Conn, error) { return p.client.Watch(ctx, code) }, "watches "+code)
	}
}

// look reads a room without entering it.
func (p *person) look(code string) {
	if code == "" {
		return
	}
	steps := p.stepsSeen(code)
	if v, result := ask(p, func(ctx context.Context) (room.View, error) { return p.client.Room(ctx, code) }, "looks at %s", code); result == done {
		p.check(kept, v.Step >= steps, "room %s is at step %d, and was seen at %d", code, v.Step, steps)
		p.checkFollows(v)
	}
}

func (p *person) sit(connect func(context.Context) (*client.Conn, error), how string) {
	conn, result := ask(p, connect, "%s", how)
	if result != done {
		return
	}
	s, first := &seat{Conn: conn, ended: make(chan struct{})}, conn.Latest().Room
	p.note(p.id, "is in %s", first.Code)
	p.checkFollows(first)
	p.seat, p.visited = s, append(p.visited[max(0, len(p.visited)-3):], first.Code)
	p.locked(func() { p.seats[s] = true })
	go func() {
		defer close(s.ended)
		defer p.locked(func() { delete(p.seats, s) })
		for state, err := range conn.States(context.Background()) {
			if err == nil {
				p.checkState(s, state)
			}
		}
	}()
}

func (s *seat) close() {
	if s != nil {
		s.Close()
		<-s.ended
	}
}

func (p *person) getUp() {
	p.seat.close()
	p.seat = nil
}

// play is one thing that somebody does in a room.
func (p *person) play() {
	s := p.seat
	s.mu.Lock()
	state, card := s.latest, s.referee.Choose()
	s.mu.Unlock()
	v, playing, between := state.Room, 0, 0
	switch {
	case state.Seat == room.NoSeat:
		if p.oneIn(8) {
			p.getUp()
		}
		return
	case v.Phase == room.Playing:
		playing = 1
	default:
		between = 1
	}
	missing := 0
	if slices.ContainsFunc(v.Players, func(p *room.Player) bool { return p == nil || !p.Online }) && v.Phase == room.Over {
		missing = 1
	}
	do := func(what string, command func(context.Context) error) func() {
		return func() {
			if _, err := p.try(command, "%s in %s", what, v.Code); errors.Is(err, protocol.Replaced) || errors.Is(err, protocol.RoomFull) {
				p.getUp()
			}
		}
	}
	flip := func() {
		if p.oneIn(5) {
			card = slices.Index(v.Grid, room.Hidden)
		}
		if state.MyTurn() {
			do("flips", func(ctx context.Context) error { return s.Flip(ctx, card, v.Step) })()
		}
	}
	p.choose(
		choice{200 * playing, flip},
		choice{playing, do("resigns", s.Resign)},
		choice{6 * playing, do("claims", pick(p.dice, s.Claim, s.CallOff))},
		choice{20 * between, func() {}},
		choice{10 * between, do("asks for a rematch", s.Rematch)},
		choice{2 * between, do("adds a bot", func(ctx context.Context) error { return s.AddBot(ctx, bot.Medium) })},
		choice{between * (1 + 10*missing), do("calls in bots", func(ctx context.Context) error { return s.ReplaceWithBots(ctx, bot.Perfect) })},
		choice{2 * between, do("goes on without those who left", pick(p.dice, s.Reopen, s.PlayOn))},
		choice{1, do("keeps the room, or not", func(ctx context.Context) error { return s.Keep(ctx, !v.Kept) })},
		choice{between, do("chooses cards", func(ctx context.Context) error {
			return s.Choose(ctx, room.Choice{Deck: p.heardOf(p.dice, &p.links.decks), Rows: 2, Cols: 3})
		})},
		choice{1, do("reacts", func(ctx context.Context) error { return s.React(ctx, protocol.Reactions()[0]) })},
		choice{1 + 3*between, func() {
			do("leaves", s.Leave)()
			p.getUp()
		}},
		choice{1 + 4*between, func() {
			p.note(p.id, "closes %s", v.Code)
			p.getUp()
		}},
		choice{1, p.loseNetwork},
		choice{1 + 4*between, func() { p.doze(v.Code) }},
	)
}

// loseNetwork leaves it to the client to find that its socket is dead.
func (p *person) loseNetwork() {
	p.note(p.id, "loses the network")
	p.seat.mu.Lock()
	p.seat.dropped = time.Now()
	p.seat.mu.Unlock()
	p.link.Deaden()
	p.client.HTTP.CloseIdleConnections()
}

// doze is a device that sleeps, perhaps with no word to the server, and wakes on the same page.
func (p *person) doze(code string) {
	p.note(p.id, "sleeps in %s", code)
	if p.oneIn(2) {
		p.loseNetwork()
	}
	p.getUp()
	if p.sleep(p.between(5*time.Second, 2*time.Minute)) {
		p.join(code)
	}
}
