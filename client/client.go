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
	"strings"

	"flipside/hub/protocol"
)

// maxAnswer is far more than the largest deck or review.
const maxAnswer = 8 << 20

// A Client is one player, or spectator, of one server. Set its fields before use; after that it is safe for
// concurrent use, except that Register and SignIn change Token.
type Client struct {
	// Server is the address that a browser would open, such as http://localhost:8080.
	Server string
	// Token says who the player is. Register sets it; keep it to be the same player another day.
	Token string
	// HTTP makes the calls and opens the sockets. It defaults to http.DefaultClient.
	HTTP *http.Client
	// Trouble, if set, is told of each fault that a socket is about to recover from. It must not block.
	Trouble func(error)
	// Reaction and Watchers, if set, are told of each reaction in a room, and of how many watch it. They must not block.
	Reaction func(code string, r protocol.Reaction)
	Watchers func(code string, count int)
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
	if file, wanted := any(&answer).(*[]byte); wanted {
		*file, err = io.ReadAll(io.LimitReader(res.Body, maxAnswer))
		return answer, err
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
