package client

import (
	"context"
	"net/http"
	"net/url"

	"flipside/game/deck"
	"flipside/hub/protocol"
)

// Deck returns a built-in or a saved deck, which tells each face's partner.
func (c *Client) Deck(ctx context.Context, id string) (deck.Deck, error) {
	return call[deck.Deck](ctx, c, http.MethodGet, "decks/"+url.PathEscape(id), nil)
}

// DeckIn is Deck, with what a built-in one's faces are called in a language.
func (c *Client) DeckIn(ctx context.Context, id, language string) (deck.Deck, error) {
	return call[deck.Deck](ctx, c, http.MethodGet, "decks/"+url.PathEscape(id)+"?lang="+url.QueryEscape(language), nil)
}

// Preview has the server read a list, and keep nothing.
func (c *Client) Preview(ctx context.Context, list protocol.PastedList) (protocol.ReadList, error) {
	return call[protocol.ReadList](ctx, c, http.MethodPost, "decks/preview", list)
}

// SaveDeck has the server read a list and keep it as a deck.
func (c *Client) SaveDeck(ctx context.Context, list protocol.PastedList) (protocol.ReadList, error) {
	return call[protocol.ReadList](ctx, c, http.MethodPost, "decks", list)
}

// MakeDeck is SaveDeck for a deck that is given as pairs, has pictures or languages, or is an edit.
func (c *Client) MakeDeck(ctx context.Context, d protocol.NewDeck) (protocol.ReadList, error) {
	return call[protocol.ReadList](ctx, c, http.MethodPost, "decks", d)
}

// DeleteDeck deletes one of the player's decks, with its edits.
func (c *Client) DeleteDeck(ctx context.Context, id string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, "decks/"+url.PathEscape(id), nil)
	return err
}

// ExportDeck returns a deck's pairs as a CSV.
func (c *Client) ExportDeck(ctx context.Context, id string) ([]byte, error) {
	return call[[]byte](ctx, c, http.MethodGet, "decks/"+url.PathEscape(id)+"/pairs.csv", nil)
}

// AddPicture sends a JPEG, PNG, WebP or GIF, and returns the id by which a new deck can name it.
func (c *Client) AddPicture(ctx context.Context, file []byte) (string, error) {
	added, err := send[protocol.Picture](ctx, c, http.MethodPost, "pictures", "application/octet-stream", file)
	return added.ID, err
}

// Picture returns one as a JPEG.
func (c *Client) Picture(ctx context.Context, id string) ([]byte, error) {
	return call[[]byte](ctx, c, http.MethodGet, "pictures/"+url.PathEscape(id), nil)
}
