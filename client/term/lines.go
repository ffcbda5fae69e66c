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
	var s client.State
	var cards <-chan arrival[string] // lines, while a card is wanted
	for offer := time.After(botOfferAfter); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-offer: // it reads no answer, as the lines that wait may be a pipe's cards
			if s.Room.Phase == room.Waiting && s.Room.Matched && s.Seat != room.NoSeat {
				fmt.Fprintln(out, "Nobody has come yet. Keep waiting, or stop and add --bot medium to play a bot.")
			}
		case next := <-states:
			if next.err != nil {
				return next.err
			}
			if _, err := io.WriteString(out, narrate(s, next.value, at.Invite(next.value.Room.Code))); err != nil {
				return err
			}
			if s, cards = next.value, nil; s.Room.Phase == room.Over {
				return printEnding(ctx, at, s, out)
			} else if s.MyTurn() && s.Seq >= at.Latest().Seq {
				cards = lines
			}
		case line := <-cards:
			if line.err != nil {
				return line.err
			} else if strings.TrimSpace(line.value) == "" {
				continue
			}
			card, err := parseCard(s.Room, line.value)
			if err == nil {
				err = at.Flip(ctx, card, s.Room.Step)
			}
			if err != nil {
				fmt.Fprintln(out, text.Clean(err.Error())+".")
			} else {
				cards = nil
			}
		}
	}
}

// narrate is what line mode prints for a state: the grid if that has changed, and then what happened and what is next.
func narrate(last, s client.State, invite string) string {
	var b strings.Builder
	if last.Room.Game == "" && s.Seat == room.NoSeat {
		b.WriteString("You are watching.\n")
	}
	moved := s.Room.Step != last.Room.Step || s.Room.Game != last.Room.Game || s.Room.Phase != last.Room.Phase
	if moved && s.Room.Phase != room.Waiting {
		b.WriteString(plainGrid(s.Room))
	}
	if event := happened(s); event != "" {
		b.WriteString(event + "\n")
	}
	if moved && (len(s.Room.Players) > 1 || solved(s.Room) == "") {
		b.WriteString(standing(s, invite) + "\n")
	}
	return b.String()
}

func plainGrid(v room.View) string {
	const gap = 2
	shown, width := faces(v, true), len(hiddenCard)
	for _, face := range shown {
		width = max(width, ansi.StringWidth(face))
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
		line(string(rune('A'+row)), func(col int) string { return cmp.Or(shown[row*v.Cols+col], hiddenCard) })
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
