package api

import (
	"context"
	"errors"
	"slices"

	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/record"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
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
	return makeOnce(a, req, func(string) (opened protocol.Assignment, err error) {
		err = a.Store.Keep(req.redis(), func(ctx context.Context) (err error) {
			opened.Code, err = a.Matcher.Open(ctx, opening, req.from)
			if err != nil {
				return err
			}
			return a.Ledger.NoteRoom(ctx, player.ID, opened.Code, false)
		})
		return opened, err
	})
}

func (a *API) postMatch(req *request) (any, error) {
	var search protocol.Search
	player, err := a.read(req, &search)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]protocol.Opponent{"", protocol.NewOpponent, protocol.AnyOpponent}, search.Opponent) {
		return nil, refusal.New(protocol.BadRequest, "opponent must be new or any, not %.24q", search.Opponent)
	}
	if search.Class == "" {
		err = a.checkPassphrase(req)
	} else {
		search.Class, err = a.classID(req, search.Class)
	}
	if err != nil {
		return nil, err
	}
	assignment, err := a.Matcher.Match(search, player, req.from)
	if err == nil { // the seat that is held has their name, whether or not they come
		req.done() // the wait for a round was not Redis's time
		err = a.Ledger.NoteRoomOnce(req.redis(), player.ID, assignment.Code)
	}
	return assignment, err
}

// getCode says what a code is for. To try one kind and then the other would count as a wrong code each time.
func (a *API) getCode(req *request) (any, error) {
	if code, ok := schema.ParseCode(req.PathValue("code")); ok && req.from.Check(limit.WrongCodes) == nil {
		if id, err := a.Lessons.ID(req.redis(), code); !errors.Is(err, lesson.ErrNoClass) {
			return protocol.Destination{Class: id}, err
		}
	}
	view, err := a.room(req)
	return protocol.Destination{Room: view.Code}, err
}

func (a *API) getQueues(req *request) (any, error) {
	// Everybody who waits asks for this, so those who ask at once share one reading.
	decks, err, _ := a.listing.Do("queues", func() (any, error) { return a.Matcher.Waiting(req.redis()) })
	return protocol.Queues{Decks: decks.([]string)}, err
}

func (a *API) getRoom(req *request) (any, error) { return a.room(req) }

func (a *API) room(req *request) (room.View, error) {
	if err := req.from.Check(limit.WrongCodes); err != nil {
		return room.View{}, err
	}
	found := store.Snapshot{Err: store.ErrNotFound}
	if code, ok := schema.ParseCode(req.PathValue("code")); ok {
		read, err := a.Rooms.Read(req.redis(), code)
		if err != nil {
			return room.View{}, err
		}
		found = read[0]
	}
	if errors.Is(found.Err, store.ErrNotFound) {
		req.from.Charge(limit.WrongCodes, 1)
	}
	if found.Err != nil {
		return room.View{}, found.Err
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
	settings := make([]room.Settings, len(found))
	for i, f := range found {
		switch {
		case f.Err == nil && f.Record.Room.Listed():
			settings[i] = f.Record.Room.Settings
		case f.Err != nil && !errors.Is(f.Err, record.ErrNewer):
			err = errors.Join(err, a.Store.Unlist(ctx, codes[i], ""))
		}
	}
	if err != nil {
		return list, err
	}
	public, err := a.Public.Games(ctx, settings)
	for i, f := range found {
		if public[i] {
			list.Rooms = append(list.Rooms, protocol.Listing{View: f.Record.Room.View(), Watchers: a.Rooms.Watchers(f.Audience)})
		}
	}
	return list, err
}
