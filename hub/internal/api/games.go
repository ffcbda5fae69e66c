package api

import (
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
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
	if err == nil && g.Class != "" {
		err = a.namesInClass(req, g.Class, names)
	}
	for i, p := range review.Players {
		if p.Bot == "" {
			review.Players[i].Name = names[p.ID]
		}
	}
	return review, err
}

// namesInClass gives players the names that they have in a class, while there is one.
func (a *API) namesInClass(req *request, id string, names map[string]string) error {
	c, err := a.Lessons.Class(req.redis(), id)
	if err == nil {
		for player := range names {
			if pupil, known := c.Pupil(player); known {
				names[player] = pupil.Name
			}
		}
	} else if store.Unanswered(err) {
		return err
	}
	return nil
}
