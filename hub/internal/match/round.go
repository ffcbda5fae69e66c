package match

import (
	"context"
	"errors"
	"slices"
	"sync"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// A round is one reading of a queue, and the assignments that are made from it.
type round struct {
	*Matcher
	// plan is the room for strangers.
	plan   live.Opening
	search *store.Search
	// players are in the order in which they called. One who called twice is here once, with both their callers.
	players []string
	callers map[string][]*caller
	// classroom is nil for strangers.
	classroom *classroom
}

// round answers the callers that it can, and returns those whose assignment another came before.
func (m *Matcher) round(search protocol.Search, callers []*caller) (again []*caller) {
	r := &round{Matcher: m, callers: map[string][]*caller{}}
	for _, c := range callers {
		id := c.player.ID
		if r.callers[id] == nil {
			r.players = append(r.players, id)
		}
		r.callers[id] = append(r.callers[id], c)
	}
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	read := r.readQueue
	if search.Class != "" {
		read = r.readClass
	}
	moves, err := read(ctx, search)
	if err != nil {
		moves = []move{{Players: r.players}}
	}
	outcomes := make([]outcome, len(moves))
	var making sync.WaitGroup
	for i, mv := range moves {
		outcomes[i] = outcome{r.classroom.offer(mv), err}
		if err == nil {
			making.Go(func() { outcomes[i].Code, outcomes[i].err = r.make(ctx, mv) })
		}
	}
	making.Wait()
	for i, mv := range moves {
		again = append(again, r.answer(mv, outcomes[i])...)
	}
	return again
}

// readQueue reads a deck's queue and its rooms, and decides who goes where.
func (r *round) readQueue(ctx context.Context, search protocol.Search) (moves []move, err error) {
	r.plan, err = r.Plan(ctx, room.Options{Deck: search.Deck, Public: true})
	if err != nil {
		return nil, err
	}
	queue := schema.DeckQueue(r.plan.Settings.Deck)
	r.plan.Settings.Queue = queue
	r.search, err = r.Store.Search(ctx, queue, r.players)
	if err != nil {
		return nil, err
	}
	codes := slices.Clone(r.search.Rooms)
	for _, code := range r.search.Last {
		if !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	found, err := r.Rooms.Read(ctx, codes...)
	var rooms []*room.Room
	for i, f := range found {
		switch {
		case f.Err == nil:
			rooms = append(rooms, f.Record.Room)
		case i < len(r.search.Rooms) && !errors.Is(f.Err, record.ErrNewer):
			err = errors.Join(err, r.Store.Unlist(ctx, codes[i], queue))
		}
	}
	return pairOff(r.players, r.search.Last, rooms), err
}

// make carries a move out, and returns the room.
func (r *round) make(ctx context.Context, mv move) (code string, err error) {
	assignment := &store.Assignment{Search: r.search, Players: mv.Players}
	var holds []room.Hold
	for _, id := range mv.Players {
		holds = append(holds, room.Hold{Player: id, Name: r.callers[id][0].player.Name})
	}
	opening, change := r.plan, live.Change{Assignment: assignment}
	if r.classroom != nil {
		change.Deal, err = r.classroom.prepare(mv, &opening, assignment)
	}
	if err != nil {
		return "", err
	}
	if mv.To == "" {
		opening.Creator, opening.Holds, opening.Assignment = mv.Players[0], holds, assignment
		return r.Open(ctx, opening, r.callers[opening.Creator][0].from.As(opening.Creator))
	}
	if mv.From != "" { // it is given up first, so that two who wait apart can't swap rooms
		err = r.Rooms.Do(ctx, mv.From, live.Change{Command: room.Release{Player: mv.Players[0]}})
	}
	if err == nil {
		change.Command = holds[0]
		err = r.Rooms.Do(ctx, mv.To, change)
	}
	if errors.Is(err, room.ErrFull) || errors.Is(err, store.ErrNotFound) { // the room is no longer as it was read
		err = store.ErrQueueMoved
	}
	return mv.To, err
}

// answer tells a move's callers how it went, and returns those who must try again.
func (r *round) answer(mv move, o outcome) (again []*caller) {
	_, limited := errors.AsType[*limit.Exceeded](o.err)
	for i, id := range mv.Players {
		if errors.Is(o.err, store.ErrQueueMoved) || limited && i > 0 { // the limit was the first one's alone
			again = append(again, r.callers[id]...)
			continue
		}
		for _, c := range r.callers[id] {
			c.outcome = o
		}
	}
	return again
}
