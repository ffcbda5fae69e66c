package api

import (
	"errors"
	"maps"

	"flipside/hub/internal/files"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// recentGames is how many a profile lists.
const recentGames = 50

func (a *API) getPlayer(req *request) (any, error) {
	t, err := a.totals(req)
	if err != nil {
		return nil, err
	}
	profile := t.Profile()
	profile.Rivals, err = a.rivals(req, t)
	return profile, err
}

// totals returns a player's totals, with those of their recent games that the caller may see.
func (a *API) totals(req *request) (ledger.Totals, error) {
	t, err := a.Ledger.Totals(req.redis(), req.PathValue("id"))
	if err != nil {
		return t, refusal.IfMissing(err, protocol.PlayerNotFound, noPlayer)
	}
	t.Recent = t.Recent[:min(len(t.Recent), recentGames)]
	if ledger.Owner(req.token()) == t.ID {
		if _, err := a.caller(req); !errors.Is(err, ledger.ErrBadToken) { // one that has ended is a stranger's
			return t, err
		}
	}
	t.Recent, err = a.Public.Among(req.Context(), t.Recent)
	if errors.Is(err, files.ErrUnanswered) { // the totals stand without those games
		err = nil
	}
	return t, err
}

// rivals returns whom each of a player's recent games was against, by the names that its review gives them.
func (a *API) rivals(req *request, t ledger.Totals) (map[string][]protocol.Rival, error) {
	games, _ := a.Archive.Summaries(req.Context(), ledger.GameIDs(t.Recent)) // the list stands without the rivals of those
	req.done()                                                               // that was the files' time
	var ids []string
	for _, g := range games {
		for _, p := range g.Players {
			ids = append(ids, p.ID)
		}
	}
	own, err := a.Ledger.Names(req.redis(), ids...)
	if err != nil {
		return nil, err
	}
	rivals, namesIn := map[string][]protocol.Rival{}, map[string]map[string]string{"": own}
	for i, g := range games {
		if namesIn[g.Class] == nil {
			namesIn[g.Class] = maps.Clone(own)
			if err := a.namesInClass(req, g.Class, namesIn[g.Class]); err != nil {
				return nil, err
			}
		}
		for _, p := range g.Players {
			if id := t.Recent[i].Game; p.ID != t.ID {
				rivals[id] = append(rivals[id], protocol.Rival{Name: namesIn[g.Class][p.ID], Bot: p.Bot})
			}
		}
	}
	return rivals, nil
}
