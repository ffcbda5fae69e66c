package term

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"flipside/client"
	"flipside/game/bot"
	"flipside/hub/protocol"
	"flipside/internal/text"
	"flipside/room"
)

// playScreen plays on the alternate screen, so that no face is left in the scrollback. Bubble Tea restores the
// terminal however the program ends.
func playScreen(ctx context.Context, at table, in io.Reader, out io.Writer) error {
	m := &screen{ctx: ctx, at: at, width: 80, height: 24, opened: time.Now(), actions: make(chan func() error, 16)}
	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler())
	go func() { // one at a time, so that a turn's second card waits for its first
		for {
			select {
			case <-ctx.Done():
				return
			case act := <-m.actions:
				if err := act(); err != nil {
					program.Send(refused{err})
				}
			}
		}
	}()
	if _, err := program.Run(); err != nil || m.err != nil {
		return errors.Join(err, m.err)
	}
	if m.state.Room.Phase != room.Over {
		return nil
	}
	if len(m.state.Room.Players) > 1 {
		fmt.Fprintln(out, standing(m.state, ""))
	}
	return printEnding(ctx, at, m.state, out)
}

// screen is the full-screen game's model.
type screen struct {
	ctx           context.Context
	at            table
	actions       chan func() error
	width, height int
	opened        time.Time

	state client.State
	// arrived is when state did, for the countdown.
	arrived time.Time
	// missUntil is when the last miss is hidden again. Flips of other players don't cut it short.
	miss      *room.Miss
	missUntil time.Time
	news      string
	review    protocol.Review
	err       error

	cursor int
	// typed is the card's name so far. swallowEnter is set once it was whole, as people press Enter after it.
	typed        string
	swallowEnter bool
	// resigning and helping are set while the next key is awaited for that.
	resigning, helping bool
}

type (
	refused struct{ error }
	tick    struct{}
)

func (m *screen) Init() tea.Cmd { return tea.Batch(m.next, nextTick()) }

func (m *screen) next() tea.Msg {
	state, err := m.at.Next(m.ctx)
	return arrival[client.State]{state, err}
}

func nextTick() tea.Cmd {
	return tea.Tick(100*time.Millisecond, func(time.Time) tea.Msg { return tick{} })
}

func (m *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case arrival[client.State]:
		if msg.err != nil {
			m.err = msg.err
			return m, tea.Quit
		}
		return m, tea.Batch(m.advance(msg.value), m.next)
	case protocol.Review:
		m.review = msg
	case refused:
		m.news = text.Clean(msg.Error()) + "."
	case tick:
		if m.miss != nil && time.Now().After(m.missUntil) {
			m.miss, m.news = nil, "" // the news names its faces
		}
		return m, nextTick()
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			m.width, m.height = msg.Width, msg.Height
		}
	case tea.MouseClickMsg:
		if card, ok := m.layout().cardAt(msg.X, msg.Y); ok && msg.Button == tea.MouseLeft {
			m.flip(card)
		}
	case tea.KeyPressMsg:
		return m, m.press(strings.ToLower(msg.String()))
	}
	return m, nil
}

func (m *screen) advance(s client.State) tea.Cmd {
	last := m.state.Room
	m.state, m.arrived = s, time.Now()
	if s.Room.Game != last.Game {
		m.miss, m.news, m.review, m.cursor = nil, "", protocol.Review{}, min(m.cursor, len(s.Room.Grid)-1)
	}
	if s.Room.Miss != nil && s.Room.Step != last.Step {
		m.miss, m.missUntil = s.Room.Miss, time.Now().Add(s.Room.Miss.Duration())
	} else if s.Event.Kind == room.KindFlip && s.Event.Seat == s.Seat {
		m.miss = nil
	}
	if news := happened(s); news != "" {
		m.news = news
	}
	if s.Room.Phase != room.Over || last.Phase == room.Over {
		return nil
	}
	return func() tea.Msg {
		review, _ := m.at.Review(m.ctx, s.Room.Game) // the result stands without it
		return review
	}
}

func (m *screen) press(key string) tea.Cmd {
	v := m.state.Room
	typed, swallow, resigning, helping := m.typed, m.swallowEnter, m.resigning, m.helping
	m.typed, m.swallowEnter, m.resigning, m.helping = "", false, false, false
	switch {
	case key == "q" || key == "ctrl+c" || key == "ctrl+d":
		return tea.Quit
	case len(v.Grid) == 0 || m.state.Seat == room.NoSeat:
	case helping && (key == "enter" || len(key) == 1 && key >= "0" && key <= "9"):
		m.act(func() error { return toggleHelp(m.ctx, m.at, strings.TrimPrefix(key, "enter")) })
	case key == "?":
		m.helping = m.offersHelp()
	case key == "left" || key == "right" || key == "up" || key == "down":
		step := map[string][2]int{"left": {0, -1}, "right": {0, 1}, "up": {-1, 0}, "down": {1, 0}}[key]
		m.cursor = min(max(m.cursor/v.Cols+step[0], 0), v.Rows-1)*v.Cols + min(max(m.cursor%v.Cols+step[1], 0), v.Cols-1)
	case key == "r" && v.Phase == room.Over:
		m.act(func() error { return m.at.Rematch(m.ctx) })
	case key == "w" && m.offersClaim():
		m.act(func() error { return m.at.Claim(m.ctx) })
	case key == "o" && m.offersClaim():
		m.act(func() error { return m.at.CallOff(m.ctx) })
	case key == "p" && m.offersBot() && (v.Phase == room.Over || !slices.Contains(v.Players, nil)):
		m.act(func() error { return m.at.ReplaceWithBots(m.ctx, bot.Medium) })
	case key == "p" && m.offersBot():
		m.act(func() error { return m.at.AddBot(m.ctx, bot.Medium) })
	case key == "x" && resigning:
		m.act(func() error { return m.at.Resign(m.ctx) })
	case key == "x":
		m.resigning = v.Phase == room.Playing
	case key == "space" && typed != "":
		m.typed = typed
	case key == "enter" && typed != "":
		m.flipTyped(typed)
	case key == "enter" || key == "space":
		if !swallow {
			m.flip(m.cursor)
		}
	case len(key) == 1 && (key >= "a" && key <= "j" || key >= "0" && key <= "9"):
		m.typed = typed + key
		// In ten columns, B1 may yet become B10, so it waits for Enter.
		if whole := cardPattern.MatchString(m.typed); whole && (v.Cols < 10 || !strings.HasSuffix(m.typed, "1")) || len(m.typed) > 2 {
			m.flipTyped(m.typed)
			m.typed, m.swallowEnter = "", true
		}
	}
	return nil
}

func (m *screen) offersBot() bool {
	v := m.state.Room
	return replaceable(m.state, time.Since(m.arrived)) && (v.Phase == room.Over || !v.Matched || time.Since(m.opened) > botOfferAfter)
}

func (m *screen) offersHelp() bool { return !m.state.Room.Matched && !m.state.Room.Open }

func (m *screen) offersClaim() bool {
	wait, somebodyAway := untilClaim(m.state)
	return somebodyAway && time.Since(m.arrived) >= wait
}

func (m *screen) flipTyped(typed string) {
	if card, err := parseCard(m.state.Room, typed); err != nil {
		m.news = err.Error() + "."
	} else {
		m.flip(card)
	}
}

func (m *screen) flip(card int) {
	m.cursor = card
	m.act(func() error {
		v := m.at.Latest().Room
		if err := flippable(v, card); err != nil {
			return err
		}
		return m.at.Flip(m.ctx, card, v.Step)
	})
}

// act queues something for the table. Keys pressed faster than any hand could are dropped.
func (m *screen) act(do func() error) {
	select {
	case m.actions <- do:
	default:
	}
}
