package term

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"flipside/game/deck"
	"flipside/internal/text"
	"flipside/room"
)

// Bubble Tea takes the colours out again for NO_COLOR, so marks and borders say everything that they do.
var (
	faint, bold = lipgloss.NewStyle().Faint(true), lipgloss.NewStyle().Bold(true)
	missed      = lipgloss.NewStyle().Foreground(lipgloss.Red)
	seatColours = []ansi.BasicColor{lipgloss.Cyan, lipgloss.Yellow, lipgloss.Magenta, lipgloss.Green, lipgloss.Blue, lipgloss.Red}
	seatMarks   = []string{"*", "+", "#", "%", "=", "~"}
)

func seatStyle(seat room.SeatNumber) lipgloss.Style {
	return lipgloss.NewStyle().Foreground(seatColours[int(seat)%len(seatColours)])
}

func seatMark(seat room.SeatNumber) string { return seatMarks[int(seat)%len(seatMarks)] }

// A layout is where the cards lie, in cells of the terminal.
type layout struct {
	rows, cols            int
	left, top             int
	cardWidth, cardHeight int
}

const (
	// linesBelow the grid are for the news, the standing and the keys.
	linesBelow = 3
	labelWidth = 3
	// A card with a border takes at least boxed lines. On a grid too tall for that, each is one line.
	boxed, tallest, widest = 3, 5, 22
)

func (m *screen) layout() layout {
	v := m.state.Room
	if len(v.Grid) == 0 {
		return layout{}
	}
	l := layout{rows: v.Rows, cols: v.Cols, left: labelWidth, top: 2 + (len(v.Players)+1)/2}
	l.cardWidth = max(min((m.width-labelWidth)/v.Cols, widest), 4)
	if l.cardHeight = min((m.height-l.top-linesBelow)/v.Rows, tallest); l.cardHeight < boxed {
		l.cardHeight = 1
	}
	return l
}

func (l layout) cardAt(x, y int) (card int, ok bool) {
	if l.rows == 0 || x < l.left || y < l.top {
		return 0, false
	}
	row, col := (y-l.top)/l.cardHeight, (x-l.left)/l.cardWidth
	return row*l.cols + col, row < l.rows && col < l.cols
}

func (m *screen) View() tea.View {
	lines := []string{"Connecting…"}
	if len(m.state.Room.Grid) > 0 {
		lines = slices.Concat([]string{m.title()}, m.scores(), m.grid(), m.footer())
	}
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, m.width, "…")
	}
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}

func (m *screen) title() string {
	title := bold.Render("flipside")
	if code := text.Clean(m.state.Room.Code); code != "" {
		title += faint.Render("  room " + code)
	}
	if m.state.Seat == room.NoSeat {
		title += faint.Render("  watching")
	}
	if m.at.Reconnecting() {
		title += missed.Render("  reconnecting…")
	}
	return title
}

// scores lays the seats out two to a line.
func (m *screen) scores() []string {
	v := m.state.Room
	lines := make([]string, (len(v.Players)+1)/2)
	width := min(m.width/2, 50)
	for i, p := range v.Players {
		seat, score := room.SeatNumber(i), faint.Render("  (free seat)")
		if p != nil {
			pointer, tail := " ", fmt.Sprintf(" %s, %s", count(p.Pairs, "pair"), count(p.Turns, "turn"))
			if seat == v.Turn {
				pointer = ">"
			}
			if p.Help > 0 {
				tail += ", helped"
			}
			switch {
			case p.Out:
				tail += ", out"
			case !p.Online:
				tail += ", away"
			}
			name := ansi.Truncate(nameOf(m.state, seat), max(width-len(tail)-4, 1), "…")
			score = pointer + seatStyle(seat).Bold(seat == v.Turn).Render(seatMark(seat)+" "+name) + tail
		}
		lines[i/2] += score + strings.Repeat(" ", max(width-ansi.StringWidth(score), 0))
	}
	return lines
}

func (m *screen) grid() []string {
	v, l := m.state.Room, m.layout()
	shown, hinted := faces(v, false), hints(m.state)
	if m.miss != nil {
		for i, card := range m.miss.Cards {
			shown[card] = text.Clean(m.miss.Faces[i])
		}
	}
	numbers := strings.Repeat(" ", labelWidth)
	for col := range v.Cols {
		numbers += centre(strconv.Itoa(col+1), l.cardWidth)
	}
	lines := []string{faint.Render(numbers)}
	for row := range v.Rows {
		strip := slices.Repeat([]string{strings.Repeat(" ", labelWidth)}, l.cardHeight)
		strip[(l.cardHeight-1)/2] = faint.Render(centre(string(rune('A'+row)), labelWidth))
		for card := row * v.Cols; card < (row+1)*v.Cols; card++ {
			for i, line := range m.card(card, shown[card], hinted[card], l) {
				strip[i] += line
			}
		}
		lines = append(lines, strip...)
	}
	return lines
}

// card draws one card, exactly as wide and as high as the layout says.
func (m *screen) card(card int, face, hint string, l layout) []string {
	v, inner := m.state.Room, l.cardWidth-2
	style, mark := bold, ""
	switch owner := v.Owners[card]; {
	case owner != room.NoSeat:
		style, mark = seatStyle(owner), seatMark(owner)
	case face == "" && v.Open:
		style, face = lipgloss.NewStyle(), hint
	case face == "":
		style, face = faint, cmp.Or(hint, hiddenCard)
	case v.Grid[card] == room.Hidden:
		style = missed.Bold(true)
	case v.Open:
		mark = "?"
	}
	selected := card == m.cursor && m.state.Seat != room.NoSeat && v.Phase == room.Playing
	if l.cardHeight == 1 {
		open, shut := centre(mark, 1), " "
		if selected {
			open, shut, style = "[", "]", style.Faint(false).Reverse(true)
		}
		return []string{style.Render(open + centre(face, inner) + shut)}
	}
	border := lipgloss.RoundedBorder()
	if selected {
		border, style = lipgloss.DoubleBorder(), style.Faint(false).Bold(true)
	}
	lines := []string{border.TopLeft + mark + strings.Repeat(border.Top, inner-len(mark)) + border.TopRight}
	for _, line := range m.faceLines(face, inner, l.cardHeight-2) {
		lines = append(lines, border.Left+centre(line, inner)+border.Right)
	}
	lines = append(lines, border.BottomLeft+strings.Repeat(border.Bottom, inner)+border.BottomRight)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

// faceLines wraps a face into so many lines, under its picture if there is room for that.
func (m *screen) faceLines(face string, width, height int) []string {
	lines := strings.Split(ansi.Wrap(face, width, ""), "\n")
	// Terminals disagree on how wide an emoji of several code points is, so those are left out.
	if d := deck.Find(m.state.Room.Deck); d != nil && utf8.RuneCountInString(d.Pictures[face]) == 1 && len(lines) < height {
		lines = slices.Insert(lines, 0, d.Pictures[face])
	}
	if len(lines) > height {
		lines = append(lines[:height-1], strings.Join(lines[height-1:], " "))
	}
	above := (height - len(lines)) / 2
	return slices.Concat(make([]string, above), lines, make([]string, height-len(lines)-above))
}

func centre(s string, width int) string {
	s = ansi.Truncate(s, width, "…")
	spare := width - ansi.StringWidth(s)
	return strings.Repeat(" ", spare/2) + s + strings.Repeat(" ", spare-spare/2)
}

func (m *screen) footer() []string {
	v := m.state.Room
	news, status := m.news, bold.Render(standing(m.state, m.at.Invite(v.Code)))
	if v.Deadline != 0 {
		left := time.Duration(int64(v.Deadline)-m.state.Now)*time.Millisecond - time.Since(m.arrived)
		status += fmt.Sprintf(" %d s", max(left+time.Second-1, 0)/time.Second)
	}
	if m.typed != "" {
		status += " " + strings.ToUpper(m.typed) + "_"
	}
	if line := solved(v); line != "" && m.review.Par > 0 {
		status += fmt.Sprintf(" %s; par is %.1f.", line, m.review.Par)
	} else if line != "" && m.review.ID != "" {
		status += " " + line + "."
	}
	if lines := summary(m.review); m.state.Event.Kind == room.KindMatch && m.state.Seat >= 0 && int(m.state.Seat) < len(lines) {
		news = lines[m.state.Seat]
	}
	if wait, somebodyAway := untilClaim(m.state); somebodyAway && m.miss == nil && !m.offersClaim() {
		news = fmt.Sprintf("%s. In %d s you can stop waiting.", away(m.state), (wait-time.Since(m.arrived))/time.Second+1)
	} else if m.offersClaim() && m.miss == nil {
		news = away(m.state) + ". You can go on waiting, or:"
	}
	keys := "arrows and Enter, the mouse, or type B2 · x resign · q quit"
	if m.offersHelp() {
		keys = "arrows and Enter, the mouse, or type B2 · ? help · x resign · q quit"
	}
	switch {
	case m.state.Seat == room.NoSeat:
		keys = "q quit"
	case m.helping:
		keys = "Help on or off: Enter for you, or a seat's number."
	case m.resigning:
		keys = "Press x again to resign."
	case m.offersClaim():
		keys = "w " + claimWould(m.state) + " · o call the game off · q quit"
	case v.Phase == room.Over && m.offersBot():
		keys = "p play a bot instead · r wait for a rematch · q quit"
	case v.Phase == room.Over:
		keys = "r play again · q quit"
	case m.offersBot():
		keys = "p play a bot · q quit"
	case v.Phase == room.Waiting:
		keys = "q quit"
	}
	return []string{news, status, faint.Render(keys)}
}
