package api

import (
	"errors"
	"time"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/reason"
)

// leaders is how many lines a leaderboard shows.
const leaders = 25

func (a *API) getLeaderboard(req *request) (any, error) {
	name, when, query := req.PathValue("board"), a.Store.Now(), req.URL.Query()
	stored := ledger.Boards[name]
	switch {
	case a.Private:
		return nil, reason.Give(refusal.New(protocol.NotFound, "this server is private, and has no leaderboards"), "private_server")
	case stored == "":
		return nil, refusal.New(protocol.NotFound, "the leaderboards are solo and match")
	case query.Get("week") == "last":
		when -= (7 * 24 * time.Hour).Milliseconds()
	case query.Get("week") != "" && query.Get("week") != "this":
		return nil, refusal.New(protocol.BadRequest, "week must be this or last")
	}
	board := protocol.Leaderboard{Board: name, Week: ledger.Week(when), Entries: []protocol.Standing{}}
	standings, err := a.Ledger.Leaders(req.redis(), stored, board.Week, leaders)
	if err != nil {
		return nil, err
	}
	top := len(standings)
	if player := query.Get("player"); player != "" {
		own, err := a.Ledger.Standing(req.redis(), stored, board.Week, player)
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
	names, err := a.Ledger.Names(req.redis(), ids...)
	for i, s := range standings {
		line := s.Line(names[s.Player])
		if i < top {
			board.Entries = append(board.Entries, line)
		} else {
			board.You = &line
		}
	}
	return board, err
}
