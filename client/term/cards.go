package term

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"flipside/room"
)

// hiddenCard is what lies on a card that is face down.
const hiddenCard = "xxxx"

var cardPattern = regexp.MustCompile(`^(?:([a-z])[\s,-]*(\d{1,4})|(\d{1,4})[\s,-]*([a-z]))$`)

func cardName(v room.View, card int) string {
	return fmt.Sprintf("%c%d", 'A'+card/v.Cols, card%v.Cols+1)
}

// parseCard reads a card that can be flipped, such as B3, b 3 or 3b. Its error is a sentence for the player.
func parseCard(v room.View, typed string) (int, error) {
	typed = strings.TrimSpace(strings.TrimPrefix(typed, "\uFEFF"))
	m := cardPattern.FindStringSubmatch(strings.ToLower(typed))
	if m == nil {
		return 0, fmt.Errorf("%.20q is not a card: type a row's letter and a column's number, such as B2", typed)
	}
	row := int((m[1] + m[4])[0] - 'a')
	col, _ := strconv.Atoi(m[2] + m[3])
	if row >= v.Rows || col < 1 || col > v.Cols {
		return 0, fmt.Errorf("%c%d is off the grid, which runs from A1 to %s", 'A'+row, col, cardName(v, len(v.Grid)-1))
	}
	card := row*v.Cols + col - 1
	return card, flippable(v, card)
}

func flippable(v room.View, card int) error {
	switch {
	case v.Owners[card] != room.NoSeat:
		return fmt.Errorf("%s is already matched", cardName(v, card))
	case v.Grid[card] != room.Hidden:
		return fmt.Errorf("%s is already face up: pick another", cardName(v, card))
	}
	return nil
}
