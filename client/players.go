package client

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"flipside/hub/protocol"
)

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

// MyData returns all that the server stores about the client's player, as JSON.
func (c *Client) MyData(ctx context.Context) ([]byte, error) {
	return call[[]byte](ctx, c, http.MethodGet, "me/data", nil)
}

// Profile returns a player's totals and latest games. Of another player's games, it has only those that are public.
func (c *Client) Profile(ctx context.Context, player string) (protocol.Profile, error) {
	return call[protocol.Profile](ctx, c, http.MethodGet, "players/"+url.PathEscape(player), nil)
}

// GivePassphrase gives the server's, which the player then has for as long as it stays the same.
func (c *Client) GivePassphrase(ctx context.Context, passphrase string) error {
	_, err := call[struct{}](ctx, c, http.MethodPost, "me/passphrase", protocol.Passphrase{Passphrase: passphrase})
	return err
}

// Adopt adds decks, classes and rooms to the player's lists, where they are theirs or nobody's.
func (c *Client) Adopt(ctx context.Context, lists protocol.Lists) error {
	_, err := call[struct{}](ctx, c, http.MethodPost, "me/lists", lists)
	return err
}

// NewKey returns a key that signs another device in: a lasting one, or a short one that works once within ten minutes.
func (c *Client) NewKey(ctx context.Context, short bool) (string, error) {
	made, err := call[protocol.Key](ctx, c, http.MethodPost, "me/keys", protocol.KeyOptions{Short: short})
	return made.Key, err
}

// SignIn makes the client the player whose key that is.
func (c *Client) SignIn(ctx context.Context, key string) (protocol.Identity, error) {
	identity, err := call[protocol.Identity](ctx, c, http.MethodPost, "tokens", protocol.SignIn{Key: key})
	if err == nil {
		c.Token = identity.Token
	}
	return identity, err
}

// SignOut ends the client's token, or with others every other token and every key.
func (c *Client) SignOut(ctx context.Context, others bool) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, "tokens?others="+strconv.FormatBool(others), nil)
	return err
}

// DeletePlayer deletes the client's player, whose id that is, and with things their decks and classes too.
func (c *Client) DeletePlayer(ctx context.Context, id string, things bool) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, "players/"+url.PathEscape(id)+"?things="+strconv.FormatBool(things), nil)
	return err
}

// Leaderboard returns "solo" or "match" for the week "this" or "last". A player's id, if not empty, adds their standing.
func (c *Client) Leaderboard(ctx context.Context, board, week, player string) (protocol.Leaderboard, error) {
	return call[protocol.Leaderboard](ctx, c, http.MethodGet, "leaderboards/"+url.PathEscape(board)+"?"+url.Values{"week": {week}, "player": {player}}.Encode(), nil)
}
