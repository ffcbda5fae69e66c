package client

import (
	"context"
	"net/http"
	"net/url"

	"flipside/hub/protocol"
	"flipside/room"
)

// Settings returns how the server is set up, and its built-in decks.
func (c *Client) Settings(ctx context.Context) (protocol.Server, error) {
	return call[protocol.Server](ctx, c, http.MethodGet, "server", nil)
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

// Rooms returns the newest public rooms in play.
func (c *Client) Rooms(ctx context.Context) (protocol.Rooms, error) {
	return call[protocol.Rooms](ctx, c, http.MethodGet, "rooms", nil)
}

// Find says whether a code is a room's or a class's.
func (c *Client) Find(ctx context.Context, code string) (protocol.Destination, error) {
	return call[protocol.Destination](ctx, c, http.MethodGet, "codes/"+url.PathEscape(code), nil)
}

// Queues returns the built-in decks on which somebody waits for a match.
func (c *Client) Queues(ctx context.Context) (protocol.Queues, error) {
	return call[protocol.Queues](ctx, c, http.MethodGet, "queues", nil)
}

// Exhibition returns a whole game between two bots.
func (c *Client) Exhibition(ctx context.Context) (protocol.Exhibition, error) {
	return call[protocol.Exhibition](ctx, c, http.MethodGet, "exhibition", nil)
}

// Review returns a finished game.
func (c *Client) Review(ctx context.Context, game string) (protocol.Review, error) {
	return call[protocol.Review](ctx, c, http.MethodGet, "games/"+url.PathEscape(game), nil)
}

func (c *Client) match(ctx context.Context, search protocol.Search) (string, error) {
	found, err := call[protocol.Assignment](ctx, c, http.MethodPost, "match", search)
	return found.Code, err
}
