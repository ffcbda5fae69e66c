// Package client plays flipside from Go: it registers players, opens and finds rooms, and holds a socket that
// reconnects and resends by itself.
//
// A server's refusal is a [*protocol.Error], which matches its code: errors.Is(err, protocol.NotYourTurn).
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/room"
)

// maxAnswer is far more than the largest deck or review.
const maxAnswer = 8 << 20

// A Client is one player, or spectator, of one server. Set its fields before use; after that it is safe for
// concurrent use, except that Register changes Token.
type Client struct {
	// Server is the address that a browser would open, such as http://localhost:8080.
	Server string
	// Token says who the player is. Register sets it; keep it to be the same player another day.
	Token string
	// HTTP makes the calls and opens the sockets. It defaults to http.DefaultClient.
	HTTP *http.Client
	// Trouble, if set, is told of each fault that a socket is about to recover from. It must not block.
	Trouble func(error)
}

// Register makes the client a new player.
func (c *Client) Register(ctx context.Context, name string) (protocol.Identity, error) {
	identity, err := call[protocol.Identity](ctx, c, http.MethodPost, "players", protocol.Naming{Name: name})
	if err == nil {
		c.Token = identity.Token
	}
	return identity, err
}

// Rename changes the name of the client's player, whose id that is.
func (c *Client) Rename(ctx context.Context, id, name string) error {
	_, err := call[protocol.Profile](ctx, c, http.MethodPatch, "players/"+url.PathEscape(id), protocol.Naming{Name: name})
	return err
}

// Me returns the client's player, with their decks, classes and rooms.
func (c *Client) Me(ctx context.Context) (protocol.Me, error) {
	return call[protocol.Me](ctx, c, http.MethodGet, "me", nil)
}

// Create opens a room and returns its code. It takes no seat: Join does.
func (c *Client) Create(ctx context.Context, options room.Options) (string, error) {
	made, err := call[protocol.Assignment](ctx, c, http.MethodPost, "rooms", options)
	return made.Code, err
}

// Room returns a room as it stands.
func (c *Client) Room(ctx context.Context, code string) (room.View, error) {
	return call[room.View](ctx, c, http.MethodGet, "rooms/"+url.PathEscape(code), nil)
}

// Review returns a finished game.
func (c *Client) Review(ctx context.Context, game string) (protocol.Review, error) {
	return call[protocol.Review](ctx, c, http.MethodGet, "games/"+url.PathEscape(game), nil)
}

// Profile returns a player's totals.
func (c *Client) Profile(ctx context.Context, player string) (protocol.Profile, error) {
	return call[protocol.Profile](ctx, c, http.MethodGet, "players/"+url.PathEscape(player), nil)
}

// Deck returns a built-in or a saved deck, which tells each face's partner.
func (c *Client) Deck(ctx context.Context, id string) (deck.Deck, error) {
	return call[deck.Deck](ctx, c, http.MethodGet, "decks/"+url.PathEscape(id), nil)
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

// AddPicture sends a JPEG, PNG, WebP or GIF, and returns the id by which a new deck can name it.
func (c *Client) AddPicture(ctx context.Context, file []byte) (string, error) {
	added, err := send[protocol.Picture](ctx, c, http.MethodPost, "pictures", "application/octet-stream", file)
	return added.ID, err
}

func (c *Client) match(ctx context.Context, search protocol.Search) (string, error) {
	found, err := call[protocol.Assignment](ctx, c, http.MethodPost, "match", search)
	return found.Code, err
}

func (c *Client) url(path string) string {
	return strings.TrimSuffix(c.Server, "/") + "/api/v1/" + path
}

func call[T any](ctx context.Context, c *Client, method, path string, body any) (answer T, err error) {
	var sent []byte
	if body != nil {
		if sent, err = json.Marshal(body); err != nil {
			return answer, err
		}
	}
	return send[T](ctx, c, method, path, "application/json", sent)
}

func send[T any](ctx context.Context, c *Client, method, path, contentType string, body []byte) (answer T, err error) {
	req, err := http.NewRequestWithContext(ctx, method, c.url(path), bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	req.Header.Set("Content-Type", contentType)
	if c.Token != "" {
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	res, err := cmp.Or(c.HTTP, http.DefaultClient).Do(req)
	if err != nil {
		return answer, err
	}
	defer res.Body.Close()
	if res.StatusCode >= http.StatusBadRequest {
		return answer, c.refusal(res)
	}
	if res.StatusCode == http.StatusNoContent {
		return answer, nil
	}
	if err := json.NewDecoder(io.LimitReader(res.Body, maxAnswer)).Decode(&answer); err != nil {
		return answer, fmt.Errorf("%s doesn't answer as a flipside server does: %w", c.Server, err)
	}
	return answer, nil
}

// refusal reads the error in an answer. One that isn't ours comes from a proxy, or from the wrong address.
func (c *Client) refusal(res *http.Response) error {
	var e protocol.Error
	if res.Body != nil && json.NewDecoder(io.LimitReader(res.Body, maxAnswer)).Decode(&e) == nil && e.Code != "" {
		return &e
	}
	if res.StatusCode >= http.StatusInternalServerError {
		return &protocol.Error{Code: protocol.Unavailable, Message: c.Server + " answered " + res.Status}
	}
	return fmt.Errorf("%s answered %s; is it a flipside server?", c.Server, res.Status)
}
