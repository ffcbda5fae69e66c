package upkeep

import (
	"context"

	"flipside/hub/internal/ledger"
	"flipside/hub/protocol"
)

// The decks that a player has made or adopted, with their pictures.

func (w *walk) listDecks(context.Context) error {
	w.me.Decks = []protocol.MyDeck{}
	for _, d := range w.held.Decks {
		w.me.Decks = append(w.me.Decks, protocol.MyDeck{ID: d.ID, Name: d.Name, Pairs: d.Pairs, Playable: d.Playable, Adopted: !d.Own})
	}
	return nil
}

func (w *walk) showDecks(ctx context.Context) (any, error) {
	return showEach(w.held.Decks, func(id string) (ledger.DeckRecord, error) { return w.Ledger.DeckRecord(ctx, id) })
}

func (w *walk) renewDecks(ctx context.Context) error {
	return w.Ledger.KeepDecks(ctx, ledger.IDs(w.held.Decks))
}

func (w *walk) removeDecks(ctx context.Context) error {
	return each(w.held.Decks, func(d ledger.Listing) error {
		if !w.things || !d.Own {
			return nil
		}
		return w.Album.RemoveDeck(ctx, d.ID)
	})
}
