package match

import (
	"context"
	"errors"
	"slices"

	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/live"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/reason"
)

// A classroom is what a round has read of a class.
type classroom struct {
	lesson.Class
	whereabouts class.Whereabouts
	histories   map[string]class.History
	// deck is nil if it has been deleted. No new game can then be dealt, and those in play go on.
	deck *deck.Deck
}

var errNoCards = reason.Give(refusal.New(protocol.DeckNotFound, "this class's deck has been deleted; its teacher can choose another"), "class_deck_gone")

// readClass admits the callers to a class, reads where its pupils are, and decides who goes where.
func (r *round) readClass(ctx context.Context, search protocol.Search) ([]move, error) {
	c, err := r.admit(ctx, search.Class)
	switch {
	case err != nil || len(r.players) == 0:
		return nil, err
	case !c.Open(r.Store.Now()):
		return nil, class.ErrClosed
	}
	cr := &classroom{Class: c}
	cr.deck, err = r.Ledger.LatestDeck(ctx, c.Deck)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	r.search, err = r.Store.Search(ctx, schema.ClassQueue(c.ID), r.players) // first, so that its ticket vouches for the whereabouts
	if err == nil {
		cr.whereabouts, err = r.Lessons.Whereabouts(ctx, c.ID)
	}
	if err == nil {
		cr.histories, err = r.Lessons.Histories(ctx, c, slices.Concat(r.players, cr.whereabouts.Waiters()))
	}
	if err != nil {
		return nil, err
	}
	r.classroom = cr
	return c.PairOff(r.players, cr.whereabouts, cr.histories), nil
}

// admit gives each caller their name in the class, and notes that they are there. It answers those who are kept out.
func (r *round) admit(ctx context.Context, id string) (lesson.Class, error) {
	c, err := r.Lessons.Class(ctx, id)
	if err != nil {
		return c, err
	}
	var arrivals []lesson.Arrival
	for _, player := range r.players {
		arrivals = append(arrivals, lesson.Arrival{Player: r.callers[player][0].player, From: r.callers[player][0].from})
	}
	c, refusals, err := r.Lessons.Admit(ctx, c, arrivals...)
	if err != nil {
		return c, err
	}
	wishes := map[string]protocol.Opponent{}
	r.players = slices.DeleteFunc(r.players, func(player string) bool {
		pupil, _ := c.Pupil(player)
		for _, caller := range r.callers[player] {
			if refusals[player] != nil {
				caller.err = refusals[player]
			} else {
				caller.player.Name, wishes[player] = pupil.Name, caller.wish
			}
		}
		return refusals[player] != nil
	})
	if len(wishes) == 0 {
		return c, nil
	}
	return c, r.Lessons.CheckIn(ctx, id, wishes)
}

// prepare ties a move to the class as it was read, and chooses the pairs for those whom it brings together: for a new
// room in its opening, and otherwise in the deal that it returns.
func (cr *classroom) prepare(mv move, opening *live.Opening, assignment *store.Assignment) (*live.Deal, error) {
	assignment.Revision = cr.Revision
	if mv.To != "" && (mv.Joins == "" || cr.deck == nil) {
		return nil, nil // a room that is open has its cards
	} else if cr.deck == nil {
		return nil, errNoCards
	}
	players := mv.Players
	if mv.Joins != "" {
		players = []string{mv.Players[0], mv.Joins}
	}
	opening.Settings, opening.Pairs = cr.Deal(cr.deck, cr.histories, players...)
	deal := live.NewDeal(mv.To, cr.deck.ID, opening.Pairs)
	deal.Class = &opening.Settings
	return deal, nil
}

// offer returns what a pupil who is left waiting is told of their last opponent.
func (cr *classroom) offer(mv move) protocol.Assignment {
	if mv.Last == "" {
		return protocol.Assignment{}
	}
	last, _ := cr.Pupil(mv.Last)
	return protocol.Assignment{Last: last.Name, LastAsks: cr.whereabouts.CheckIns[mv.Last].Opponent == protocol.AnyOpponent}
}
