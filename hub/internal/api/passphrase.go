package api

import (
	"crypto/sha256"
	"crypto/subtle"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/internal/text"
)

var errPassphrase = refusal.New(protocol.PassphraseNeeded, "this server needs its passphrase before you can make anything, or meet strangers")

// postPassphrase charges for a wrong guess beforehand, so that many at once can't get past the limit.
func (a *API) postPassphrase(req *request) (any, error) {
	var given protocol.Passphrase
	player, err := a.read(req, &given)
	if err != nil || a.Passphrase == "" {
		return nil, err
	}
	if err := req.from.Take(limit.WrongPassphrases, 1); err != nil {
		return nil, err
	}
	guess, right := sha256.Sum256([]byte(text.Clean(given.Passphrase))), sha256.Sum256([]byte(text.Clean(a.Passphrase)))
	if subtle.ConstantTimeCompare(guess[:], right[:]) != 1 {
		return nil, refusal.New(protocol.BadPassphrase, "that isn't this server's passphrase")
	}
	req.from.Charge(limit.WrongPassphrases, -1)
	return nil, a.Ledger.NotePassphrase(req.redis(), player.ID, a.Passphrase)
}

// checkPassphrase refuses a caller who hasn't given the server's, if it has one.
func (a *API) checkPassphrase(req *request) error {
	if a.Passphrase == "" {
		return nil
	}
	defer req.done() // a body may take long yet, and that time is not Redis's
	player, err := a.caller(req)
	if err != nil {
		return err
	}
	given, err := a.Ledger.GavePassphrase(req.redis(), player.ID, a.Passphrase)
	if err == nil && !given {
		return errPassphrase
	}
	return err
}

// making wraps a route that makes something, so that it asks for the server's passphrase first.
func (a *API) making(answer func(*request) (any, error)) func(*request) (any, error) {
	return func(req *request) (any, error) {
		if err := a.checkPassphrase(req); err != nil {
			return nil, err
		}
		return answer(req)
	}
}
