// Package upkeep knows all that a player can own or appear in. That is one table, which listing, showing, renewing,
// renaming and deleting all walk. Once a day it also puts right what a lost write, or a player's expiry, has left.
package upkeep

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/album"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/live"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// atOnce bounds the rooms, decks or classes that are worked on at the same time.
const atOnce = 64

// Upkeep keeps nothing itself.
type Upkeep struct {
	Store   *store.Store
	Ledger  *ledger.Ledger
	Rooms   *live.Rooms
	Album   album.Album
	Lessons *lesson.Lessons
}

// A kind is something that a player can own or appear in, and what each walk of the table does with it.
type kind struct {
	// name is its field in what is shown.
	name string
	// show returns all that is stored of it about the player.
	show func(*walk, context.Context) (any, error)
	// list adds it to the walk's me. The rest must be safe to repeat.
	list, renew, rename, remove step
}

type step func(*walk, context.Context) error

// kinds is the table. Its rows name no fields, so that one which leaves out a step doesn't compile. The player comes
// last, as theirs are the lists that lead to the rest.
var kinds = []kind{
	{"rooms", (*walk).showRooms, (*walk).listRooms, nothing, (*walk).renameInRooms, (*walk).leaveRooms},
	{"joined", (*walk).showJoined, (*walk).listJoined, nothing, nothing, (*walk).leaveClasses}, // a name there is the teacher's to change
	{"classes", (*walk).showClasses, (*walk).listClasses, nothing, nothing, (*walk).removeClasses},
	{"decks", (*walk).showDecks, (*walk).listDecks, (*walk).renewDecks, nothing, (*walk).removeDecks},
	{"scores", (*walk).showScores, nothing, nothing, nothing, (*walk).removeStandings},
	{"player", (*walk).showPlayer, (*walk).listPlayer, (*walk).renewPlayer, (*walk).renamePlayer, (*walk).removePlayer},
}

var nothing step = func(*walk, context.Context) error { return nil }

// A walk is one pass over the table, for one player.
type walk struct {
	Upkeep
	held ledger.Holdings
	me   protocol.Me
	// things is set if the decks and classes that the player made are to be deleted with them.
	things bool
}

func (u Upkeep) begin(ctx context.Context, player string) (*walk, error) {
	if !schema.ValidID(player) {
		return nil, store.ErrNotFound
	}
	held, err := u.Ledger.Holdings(ctx, player)
	return &walk{Upkeep: u, held: held}, err
}

// Authenticate returns whose token this is. That is a visit, so the player and what is theirs then last a year.
func (u Upkeep) Authenticate(ctx context.Context, token string) (ledger.Player, error) {
	visit, err := u.Ledger.Authenticate(ctx, token)
	if visit.Aged {
		_ = u.renew(ctx, visit.ID) // it is not worth turning a player away for, and the next visit tries again
	}
	return visit.Player, err
}

func (u Upkeep) renew(ctx context.Context, player string) error {
	w, err := u.begin(ctx, player)
	for _, k := range kinds {
		if err == nil {
			err = k.renew(w, ctx)
		}
	}
	return err
}

// List returns a player with all that they have made or joined.
func (u Upkeep) List(ctx context.Context, player string) (protocol.Me, error) {
	w, err := u.begin(ctx, player)
	if err != nil {
		return protocol.Me{}, err
	}
	for _, k := range kinds {
		if err := k.list(w, ctx); err != nil {
			return protocol.Me{}, err
		}
	}
	return w.me, nil
}

// Show returns all that is stored about a player, for JSON. It has no secret, and no card that is hidden.
func (u Upkeep) Show(ctx context.Context, player string) (map[string]any, error) {
	w, err := u.begin(ctx, player)
	shown := map[string]any{}
	for _, k := range kinds {
		if err == nil {
			shown[k.name], err = k.show(w, ctx)
		}
	}
	return shown, err
}

// Rename changes a player's name, wherever it is theirs to change. The player goes first, so that a seat which they
// take meanwhile gets the new one.
func (u Upkeep) Rename(ctx context.Context, player, name string) error {
	w, err := u.begin(ctx, player)
	if err != nil {
		return err
	}
	w.held.Name = name
	defer u.Store.WipeSoon()
	return u.Store.Keep(ctx, func(ctx context.Context) error {
		for _, k := range slices.Backward(kinds) {
			if err := k.rename(w, ctx); err != nil {
				return err
			}
		}
		return nil
	})
}

// RemovePlayer deletes a player, gives up their seats and takes their name out of their rooms and classes. With things,
// the decks and classes that they made go too. The player goes last, so that whoever is cut short can try again.
func (u Upkeep) RemovePlayer(ctx context.Context, player string, things bool) error {
	w, err := u.begin(ctx, player)
	if err != nil {
		return err
	}
	w.things = things
	return u.Store.Keep(ctx, func(ctx context.Context) error {
		// The rest come again, as another of their devices may have sat down meanwhile, or a game have been counted.
		for _, k := range slices.Concat(kinds, kinds[:len(kinds)-1]) {
			if err := k.remove(w, ctx); err != nil {
				return err
			}
		}
		u.Store.Wipe()
		return nil
	})
}

// each calls do for some items, several at a time. It passes over those that are gone or can't be read.
func each[T any](items []T, do func(T) error) error {
	var calls errgroup.Group
	calls.SetLimit(atOnce)
	for _, item := range items {
		calls.Go(func() error { return ifUnanswered(do(item)) })
	}
	return calls.Wait()
}

// showEach reads each of some decks or classes. It passes over those that are gone or can't be read.
func showEach[T any](listings []ledger.Listing, read func(id string) (T, error)) ([]T, error) {
	shown := []T{}
	for _, listing := range listings {
		if one, err := read(listing.ID); err == nil {
			shown = append(shown, one)
		} else if store.Unanswered(err) {
			return nil, err
		}
	}
	return shown, nil
}

// ifUnanswered passes over something that is gone or can't be read: there is nothing to be done about that here.
func ifUnanswered(err error) error {
	if store.Unanswered(err) {
		return err
	}
	return nil
}
