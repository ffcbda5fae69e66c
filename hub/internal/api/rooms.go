package api

import (
	"context"
	"errors"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// listedRooms is the most that the public list shows.
const listedRooms = 50

func (a *API) postRoom(req *request) (any, error) {
	var options room.Options
	player, err := a.read(req, &options)
	if err != nil {
		return nil, err
	}
	opening, err := a.Matcher.Plan(req.redis(), options)
	if err != nil {
		return nil, err
	}
	opening.Creator = player.ID
	code, err := a.Matcher.Open(req.redis(), opening, req.from)
	if err == nil {
		err = a.Ledger.NoteRoom(req.redis(), player.ID, code, false)
	}
	return protocol.Assignment{Code: code}, err
}

func (a *API) postMatch(req *request) (any, error) {
	var search protocol.Search
	player, err := a.read(req, &search)
	if err != nil {
		return nil, err
	}
	code, err := a.Matcher.Match(search, player, req.from)
	return protocol.Assignment{Code: code}, err
}

func (a *API) getQueues(req *request) (any, error) {
	// Everybody who waits asks for this, so those who ask at once share one reading.
	decks, err, _ := a.listing.Do("queues", func() (any, error) { return a.Matcher.Waiting(req.redis()) })
	return protocol.Queues{Decks: decks.([]string)}, err
}

func (a *API) getRoom(req *request) (any, error) {
	if err := req.from.Check(limit.WrongCodes); err != nil {
		return nil, err
	}
	found := store.Snapshot{Err: store.ErrNotFound}
	if code, ok := store.ParseCode(req.PathValue("code")); ok {
		read, err := a.Rooms.Read(req.redis(), code)
		if err != nil {
			return nil, err
		}
		found = read[0]
	}
	if errors.Is(found.Err, store.ErrNotFound) {
		req.from.Charge(limit.WrongCodes, 1)
	}
	if found.Err != nil {
		return nil, found.Err
	}
	return found.Record.Room.View(), nil
}

func (a *API) getRooms(req *request) (any, error) {
	if a.Private {
		return protocol.Rooms{Rooms: []protocol.Listing{}}, nil
	}
	// Every home page asks for this, so those that ask at once share one reading.
	list, err, _ := a.listing.Do("rooms", func() (any, error) { return a.publicRooms(req.redis()) })
	return list, err
}

func (a *API) publicRooms(ctx context.Context) (protocol.Rooms, error) {
	list := protocol.Rooms{Rooms: []protocol.Listing{}}
	codes, err := a.Store.Lobby(ctx, listedRooms)
	if err != nil {
		return list, err
	}
	found, err := a.Rooms.Read(ctx, codes...)
	for i, f := range found {
		switch {
		case f.Err == nil && f.Record.Room.Listed():
			list.Rooms = append(list.Rooms, protocol.Listing{View: f.Record.Room.View(), Watchers: a.Rooms.Watchers(f.Audience)})
		case f.Err != nil && !errors.Is(f.Err, record.ErrNewer):
			err = errors.Join(err, a.Store.Unlist(ctx, codes[i], ""))
		}
	}
	return list, err
}
