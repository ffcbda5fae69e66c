package api

import (
	"errors"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

func (a *API) postKey(req *request) (any, error) {
	var options protocol.KeyOptions
	player, err := a.read(req, &options)
	if err != nil {
		return nil, err
	}
	newKey := a.Ledger.NewKey
	if options.Short {
		newKey = a.Ledger.NewCode
	}
	key, err := makeOnce(a, req, func(string) (string, error) {
		if err := a.Health.Admit(req.from, limit.Keys, entrySize); err != nil {
			return "", err
		}
		return newKey(req.redis(), player.ID)
	})
	return protocol.Key{Key: key}, err
}

func (a *API) postToken(req *request) (any, error) {
	var with protocol.SignIn
	err := req.decode(&with)
	if err == nil && (with.Key != "") == with.Cookie {
		err = refusal.New(protocol.BadRequest, "the body must have a key")
	}
	if err != nil {
		return nil, err
	}
	signIn := a.useKey
	if with.Cookie {
		signIn = a.useCookie
	}
	token, err := makeOnce(a, req, func(string) (string, error) {
		if err := req.from.Store(limit.Keys, entrySize); err != nil {
			return "", err
		}
		token, err := signIn(req, with.Key)
		if err != nil {
			req.from.Refund(limit.Keys, entrySize)
		}
		return token, err
	})
	if err != nil {
		return nil, err
	}
	player, err := a.Upkeep.Authenticate(req.redis(), token)
	return protocol.Identity{ID: player.ID, Name: player.Name, Token: token}, err
}

// useKey charges for a wrong guess beforehand, so that many at once can't get past the limit.
func (a *API) useKey(req *request, key string) (string, error) {
	if err := req.from.Take(limit.WrongKeys, 1); err != nil {
		return "", err
	}
	token, err := a.Ledger.UseKey(req.redis(), key)
	if !errors.Is(err, ledger.ErrBadKey) {
		req.from.Charge(limit.WrongKeys, -1)
	}
	return token, err
}

func (a *API) deleteTokens(req *request) (any, error) {
	player, err := a.caller(req)
	if err != nil {
		return nil, err
	}
	others, err := req.flag("others")
	if err != nil {
		return nil, err
	}
	own, rest := req.cookieOf(player.ID)
	err = a.Ledger.SignOut(req.redis(), req.token(), own, others)
	if err == nil && !others && own != "" {
		req.setCookie(rest)
	}
	return nil, err
}
