package api

import (
	"encoding/json"
	"errors"
	"fmt"

	"flipside/hub/internal/once"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
)

const maxIdempotencyKey = 255

// makeOnce calls create, unless a request with the same Idempotency-Key has had an answer. Call it once the body has been read.
// The id is for what create makes, if its maker could come across a second one.
func makeOnce[T any](a *API, req *request, create func(id string) (T, error)) (made T, err error) {
	key := req.Header.Get("Idempotency-Key")
	if key == "" {
		return create(schema.NewID())
	} else if len(key) > maxIdempotencyKey {
		return made, refusal.New(protocol.BadRequest, "Idempotency-Key can have %d bytes, not %d", maxIdempotencyKey, len(key))
	}
	sender := req.token()
	if sender == "" { // a stranger who guesses the key mustn't get a new player's token
		sender = fmt.Sprint(a.Proxies.Caller(req.Request), req.cookie())
	}
	asked := once.Request{
		Secret:  fmt.Sprintf("%q", []string{req.Pattern, sender, key}),
		Content: fmt.Sprintf("%s %x", req.URL.RawQuery, req.digest),
		Refused: func(err error) bool {
			told, _ := refusal.Of(err)
			return told.Code != protocol.Unavailable
		},
	}
	answer, err := once.Do(req.Context(), a.Store.Conn, asked, func(id string) ([]byte, error) {
		req.done() // the wait for another node was not Redis's time
		made, err := create(id)
		if err != nil {
			return nil, err
		}
		return json.Marshal(made)
	})
	req.done()
	switch {
	case errors.Is(err, once.ErrOtherRequest), errors.Is(err, once.ErrEnded):
		return made, refusal.As(protocol.BadRequest, err)
	case err != nil:
		return made, err
	}
	err = json.Unmarshal(answer, &made)
	return made, err
}
