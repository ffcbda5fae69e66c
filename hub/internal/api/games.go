package api

import (
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

func (a *API) getGame(req *request) (any, error) {
	g, err := a.Archive.Game(req.Context(), req.PathValue("id"))
	if err != nil {
		return nil, refusal.IfMissing(err, protocol.GameNotFound, "there is no finished game with that id; it may have expired")
	}
	review := protocol.NewReview(g.Room, g.Ended)
	ids := make([]string, len(review.Players))
	for i, p := range review.Players {
		ids[i] = p.ID
	}
	names, err := a.Ledger.Names(req.redis(), ids...)
	for i, p := range review.Players {
		if p.Bot == "" {
			review.Players[i].Name = names[p.ID]
		}
	}
	return review, err
}
