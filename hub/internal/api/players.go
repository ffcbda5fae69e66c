package api

import (
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/internal/reason"
	"flipside/internal/text"
)

const (
	maxName = 24
	// playerSize is roughly a player's bytes in Redis.
	playerSize = 300
	noPlayer   = "there is no such player"
)

// cleanName returns a name as it will be shown, or an error that says what is allowed.
func (a *API) cleanName(typed string, most int) (string, error) {
	name := text.Clean(typed)
	switch length := text.Length(name); {
	case !text.Visible(name):
		return "", reason.Give(refusal.New(protocol.BadRequest, "name must have 1 to %d characters, at least one of them visible", most), "name_empty")
	case length > most:
		return "", reason.Give(refusal.New(protocol.BadRequest, "name must have 1 to %d characters, not %d", most, length), "name_too_long", "most", most)
	case a.Forbidden.In(name):
		return "", reason.Give(refusal.New(protocol.BadRequest, "name holds a word that this server doesn't allow"), "name_forbidden")
	}
	return name, nil
}

func (a *API) name(req *request) (string, error) {
	var naming protocol.Naming
	if err := req.decode(&naming); err != nil {
		return "", err
	}
	return a.cleanName(naming.Name, maxName)
}

func (a *API) postPlayer(req *request) (any, error) {
	name, err := a.name(req)
	if err != nil {
		return nil, err
	}
	token, err := makeOnce(a, req, func(string) (string, error) {
		if err := a.Health.Admit(req.from, limit.Players, playerSize+len(name)); err != nil {
			return "", err
		}
		_, token, err := a.Ledger.CreatePlayer(req.redis(), name)
		return token, err
	})
	return protocol.Identity{ID: ledger.Owner(token), Name: name, Token: token}, err
}

// self returns the id in a request's path, if it is the caller's own.
func (a *API) self(req *request) (string, error) {
	player, err := a.caller(req)
	if err == nil && player.ID != req.PathValue("id") {
		err = refusal.New(protocol.Forbidden, "that token is another player's")
	}
	return player.ID, err
}

func (a *API) patchPlayer(req *request) (any, error) {
	name, err := a.name(req)
	if err != nil {
		return nil, err
	}
	id, err := a.self(req)
	if err == nil {
		err = req.from.Take(limit.Renames, 1)
	}
	if err == nil {
		err = a.Upkeep.Rename(req.redis(), id, name)
	}
	if err != nil {
		return nil, err
	}
	t, err := a.totals(req)
	return t.Profile(), err
}

func (a *API) deletePlayer(req *request) (any, error) {
	id, err := a.self(req)
	if err != nil {
		return nil, err
	}
	things, err := req.flag("things")
	if err == nil {
		err = a.Upkeep.RemovePlayer(req.redis(), id, things)
	}
	return nil, refusal.IfMissing(err, protocol.PlayerNotFound, noPlayer)
}
