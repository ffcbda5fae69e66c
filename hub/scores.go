package hub

import (
	"errors"
	"time"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// leaders is how many lines a leaderboard shows.
const leaders = 25

func (h *Hub) getGame(req *request) (any, error) {
	g, err := h.store.Game(req.redis(), req.PathValue("id"))
	if err != nil {
		return nil, refusal.IfMissing(err, protocol.GameNotFound, "there is no finished game with that id; games are kept for 30 days")
	}
	review := protocol.NewReview(g.Room, g.Ended)
	ids := make([]string, len(review.Players))
	for i, p := range review.Players {
		ids[i] = p.ID
	}
	names, err := h.ledger.Names(req.redis(), ids...)
	for i, p := range review.Players {
		if p.Bot == "" {
			review.Players[i].Name = names[p.ID]
		}
	}
	return review, err
}

func (h *Hub) getLeaderboard(req *request) (any, error) {
	name, when, query := req.PathValue("board"), h.store.Now(), req.URL.Query()
	switch {
	case h.config.Private:
		return nil, refusal.New(protocol.NotFound, "this server is private, and has no leaderboards")
	case name != ledger.SoloBoard && name != ledger.MatchBoard:
		return nil, refusal.New(protocol.NotFound, "the leaderboards are solo and match")
	case query.Get("week") == "last":
		when -= (7 * 24 * time.Hour).Milliseconds()
	case query.Get("week") != "" && query.Get("week") != "this":
		return nil, refusal.New(protocol.BadRequest, "week must be this or last")
	}
	board := protocol.Leaderboard{Board: name, Week: ledger.Week(when), Entries: []protocol.Standing{}}
	standings, err := h.ledger.Leaders(req.redis(), name, board.Week, leaders)
	if err != nil {
		return nil, err
	}
	top := len(standings)
	if player := query.Get("player"); player != "" {
		own, err := h.ledger.Standing(req.redis(), name, board.Week, player)
		if err == nil {
			standings = append(standings, own)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	ids := make([]string, len(standings))
	for i, s := range standings {
		ids[i] = s.Player
	}
	names, err := h.ledger.Names(req.redis(), ids...)
	for i, s := range standings {
		line := protocol.Standing{Rank: s.Rank, ID: s.Player, Name: names[s.Player], Turns: s.Turns, Wins: s.Wins, TurnsPerPair: s.TurnsPerPair}
		if i < top {
			board.Entries = append(board.Entries, line)
		} else {
			board.You = &line
		}
	}
	return board, err
}
