package term

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"flipside/client"
	"flipside/internal/text"
	"flipside/room"
)

// An arrival is a state or a line, or the error that ended them.
type arrival[T any] struct {
	value T
	err   error
}

// stream calls next until it fails or ctx ends. If next is blocked on standard input, it ends with the process.
func stream[T any](ctx context.Context, next func() (T, error)) <-chan arrival[T] {
	arrivals := make(chan arrival[T])
	go func() {
		for {
			value, err := next()
			select {
			case arrivals <- arrival[T]{value, err}:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return arrivals
}

// playLines plays one game in line mode: the grid after each card, and a card a line.
func playLines(ctx context.Context, at table, in io.Reader, out io.Writer) error {
	states := stream(ctx, func() (client.State, error) { return at.Next(ctx) })
	scanner := bufio.NewScanner(in)
	lines := stream(ctx, func() (string, error) {
		if !scanner.Scan() {
			return "", cmp.Or(scanner.Err(), errors.New("the input ended before the game did"))
		}
		return scanner.Text(), nil
	})
	g := &lineGame{at: at, out: out}
	for botOffer := time.After(botOfferAfter); ; {
		var typed <-chan arrival[string]
		if g.held == nil && (g.wantsCard || g.offersClaim) {
			typed = lines
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-botOffer: // it reads no answer, as the lines that wait may be a pipe's cards
			if s := g.state; s.Room.Phase == room.Waiting && s.Room.Matched && s.Seat != room.NoSeat {
				fmt.Fprintln(out, "Nobody has come yet. Keep waiting, or stop and add --bot medium to play a bot.")
			}
		case <-g.claimDue:
			g.offersClaim = true
			fmt.Fprintf(out, "%s. Type claim to %s, or off to call the game off. Or go on waiting.\n", away(g.state), claimWould(g.state))
		case next := <-states:
			if next.err != nil {
				return next.err
			}
			if err := g.advance(next.value); err != nil {
				return err
			}
			if g.state.Room.Phase == room.Over {
				return printEnding(ctx, at, g.state, out)
			}
		case line := <-typed:
			g.held = &line
		}
		if err := g.obey(ctx); err != nil {
			return err
		}
	}
}

// A lineGame is where line mode stands.
type lineGame struct {
	at    table
	out   io.Writer
	state client.State
	// Lines are read only while one of these is set.
	wantsCard, offersClaim bool
	claimDue               <-chan time.Time
	// held is a line that was read for the offer and is no answer to it. It waits for the player's turn.
	held *arrival[string]
}

func (g *lineGame) advance(s client.State) error {
	_, err := io.WriteString(g.out, narrate(g.state, s, g.at.Invite(s.Room.Code)))
	if s.Room.ClaimFrom() != g.state.Room.ClaimFrom() {
		g.claimDue, g.offersClaim = nil, false
		if wait, somebodyAway := untilClaim(s); somebodyAway {
			g.claimDue = time.After(wait)
		}
	}
	g.state, g.wantsCard = s, s.MyTurn() && s.Seq >= g.at.Latest().Seq
	return err
}

// obey acts on the line that is held, if its time has come. An error is the input's.
func (g *lineGame) obey(ctx context.Context) error {
	if g.held == nil {
		return nil
	}
	var err error
	switch typed := strings.ToLower(strings.TrimSpace(g.held.value)); {
	case typed == "claim":
		err = g.at.Claim(ctx)
		g.wantsCard = g.wantsCard && err != nil
	case typed == "off":
		err = g.at.CallOff(ctx)
		g.wantsCard = g.wantsCard && err != nil
	case strings.HasPrefix(typed, "help"):
		err = toggleHelp(ctx, g.at, strings.TrimSpace(strings.TrimPrefix(typed, "help")))
		g.wantsCard = g.wantsCard && err != nil
	case typed == "" && g.held.err == nil:
	case !g.wantsCard:
		return nil
	case g.held.err != nil:
		return g.held.err
	default:
		var card int
		card, err = parseCard(g.state.Room, g.held.value)
		if err == nil {
			err = g.at.Flip(ctx, card, g.state.Room.Step)
		}
		g.wantsCard = err != nil
	}
	g.held = nil
	if err != nil {
		fmt.Fprintln(g.out, text.Clean(err.Error())+".")
	}
	return nil
}

// narrate is what line mode prints for a state: the grid if that has changed, and then what happened and what is next.
func narrate(last, s client.State, invite string) string {
	var b strings.Builder
	if last.Room.Game == "" && s.Seat == room.NoSeat {
		b.WriteString("You are watching.\n")
	}
	moved := s.Room.Step != last.Room.Step || s.Room.Game != last.Room.Game || s.Room.Phase != last.Room.Phase
	if (moved || s.Event.Kind == room.KindHelp) && s.Room.Phase != room.Waiting {
		b.WriteString(plainGrid(s))
	}
	if event := happened(s); event != "" {
		b.WriteString(event + "\n")
	}
	if moved && (len(s.Room.Players) > 1 || solved(s.Room) == "") {
		b.WriteString(standing(s, invite) + "\n")
	}
	return b.String()
}

// plainGrid puts the cards that can't be picked in square brackets, if all lie face up.
func plainGrid(s client.State) string {
	const gap = 2
	v := s.Room
	shown, width := faces(v, true), len(hiddenCard)
	for card, hint := range hints(s) {
		shown[card] = cmp.Or(shown[card], hint, hiddenCard)
		if v.Open && v.Grid[card] != room.Hidden {
			shown[card] = "[" + shown[card] + "]"
		}
		width = max(width, ansi.StringWidth(shown[card]))
	}
	var b strings.Builder
	line := func(label string, cell func(col int) string) {
		cells := label + "  "
		for col := range v.Cols {
			cells += cell(col) + strings.Repeat(" ", width+gap-ansi.StringWidth(cell(col)))
		}
		b.WriteString(strings.TrimRight(cells, " ") + "\n")
	}
	b.WriteString("\n")
	line(" ", func(col int) string { return strconv.Itoa(col + 1) })
	for row := range v.Rows {
		line(string(rune('A'+row)), func(col int) string { return shown[row*v.Cols+col] })
	}
	return b.String()
}

func printEnding(ctx context.Context, at table, s client.State, out io.Writer) error {
	review, _ := at.Review(ctx, s.Room.Game) // the result stands without it, and an aborted game has none
	for _, line := range append(summary(review), solved(s.Room)) {
		if line == "" {
			continue
		}
		if _, err := fmt.Fprintln(out, line); err != nil {
			return err
		}
	}
	return nil
}
