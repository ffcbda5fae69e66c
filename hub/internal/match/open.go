package match

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"flipside/game/deck"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/record"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/reason"
	"flipside/room"
)

// Plan checks somebody's options against their deck, and returns the room that they would open.
func (m *Matcher) Plan(ctx context.Context, options room.Options) (live.Opening, error) {
	d, err := m.Ledger.LatestDeck(ctx, cmp.Or(options.Deck, deck.Default))
	if errors.Is(err, store.ErrNotFound) {
		err = reason.Give(refusal.New(protocol.BadRequest, "deck must be a saved deck's id or one of %s, not %.40q", builtInDecks(), options.Deck), "deck_not_found")
	}
	if err != nil {
		return live.Opening{}, err
	}
	if d.ID != cmp.Or(options.Deck, deck.Default) && options.Rows != nil && options.Cols != nil { // the grid was chosen before an edit
		fitted := room.Choice{Rows: *options.Rows, Cols: *options.Cols}.Edited(d.ID, deck.Playable(d.Pairs))
		options.Rows, options.Cols = &fitted.Rows, &fitted.Cols
	}
	settings, err := options.Settle(d)
	if err != nil {
		return live.Opening{}, refusal.As(protocol.BadRequest, err)
	}
	settings.Public = settings.Public && !m.Private
	return live.Opening{Settings: settings, Bots: options.Bots, Pairs: d.Pairs}, nil
}

func builtInDecks() string {
	var ids []string
	for _, d := range deck.BuiltIn() {
		ids = append(ids, d.ID)
	}
	return strings.Join(ids, ", ")
}

// Open opens a room if the address may, and returns its code. One that isn't opened costs the address nothing.
func (m *Matcher) Open(ctx context.Context, o live.Opening, from *limit.Address) (string, error) {
	size := record.GameSize(o.Settings, o.Pairs)
	if err := m.Health.Admit(from, limit.Rooms, size); err != nil {
		return "", err
	}
	code, err := m.Rooms.Open(ctx, o)
	if err != nil {
		from.Refund(limit.Rooms, size)
	}
	return code, err
}
