// Package operator is what whoever runs a server can do to what it stores: find it by name, show it, and remove it. It
// checks nobody's rights, so no route may lead here.
package operator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"flipside/hub/internal/archive"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/internal/upkeep"
	"flipside/hub/protocol"
	"flipside/room"
)

// An Operator keeps nothing itself.
type Operator struct {
	upkeep.Upkeep
	Archive *archive.Archive
}

// kinds has all that a link can lead to.
var kinds = map[string]struct {
	// link finds the id in an address, whatever the site's own path is and whatever an app has added.
	link   *regexp.Regexp
	show   func(Operator, context.Context, string) (any, error)
	remove func(Operator, context.Context, string) error
}{
	"player":  {linkTo("p"), Operator.showPlayer, Operator.removePlayer},
	"deck":    {linkTo("d"), Operator.showDeck, Operator.removeDeck},
	"picture": {linkTo("pictures"), Operator.showPicture, Operator.removePicture},
	"class":   {linkTo("c"), Operator.showClass, Operator.removeClass},
	"room":    {linkTo("r|w"), Operator.showRoom, Operator.removeRoom},
	"game":    {linkTo("g"), Operator.showGame, Operator.removeGame},
}

func linkTo(page string) *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:[^?#]*/)?(?:` + page + `)/(\w{6}|\w{14})(?:/(?:play|edit|copy|class|teacher|screen))?/?(?:[?#].*)?\s*$`)
}

// ParseLink returns the kind and the id of what a page's address leads to.
func ParseLink(link string) (kind, id string, err error) {
	for kind, k := range kinds {
		if m := k.link.FindStringSubmatch(link); m != nil {
			return kind, m[1], nil
		}
	}
	return "", "", fmt.Errorf("%.200q is no link to a player, a deck, a picture, a class, a room or a game, such as https://example.org/r/K7QX2M", link)
}

// Show writes all that is stored about something, as JSON. It has no secret, and no card that is hidden.
func (o Operator) Show(ctx context.Context, kind, id string, w io.Writer) error {
	k, known := kinds[kind]
	if !known {
		return noSuchKind(kind)
	}
	shown, err := k.show(o, ctx, id)
	if err != nil {
		return ifMissing(err, kind, id)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(shown)
}

// Remove deletes something.
func (o Operator) Remove(ctx context.Context, kind, id string) error {
	k, known := kinds[kind]
	if !known {
		return noSuchKind(kind)
	}
	if err := o.Store.Keep(ctx, func(ctx context.Context) error { return k.remove(o, ctx, id) }); err != nil {
		return ifMissing(err, kind, id)
	}
	o.Store.Wipe()
	return nil
}

func noSuchKind(kind string) error {
	return fmt.Errorf("the kind must be player, deck, picture, class, room or game, not %.40q", kind)
}

func ifMissing(err error, kind, id string) error {
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, ledger.ErrNoPicture) {
		return fmt.Errorf("there is no %s %q", kind, id)
	}
	return err
}

func (o Operator) showPlayer(ctx context.Context, id string) (any, error) {
	return o.Upkeep.Show(ctx, id)
}

func (o Operator) removePlayer(ctx context.Context, id string) error {
	return o.RemovePlayer(ctx, id, false)
}

func (o Operator) showDeck(ctx context.Context, id string) (any, error) {
	return o.Ledger.DeckRecord(ctx, id)
}

func (o Operator) removeDeck(ctx context.Context, id string) error {
	return o.Album.RemoveDeck(ctx, id)
}

func (o Operator) showPicture(ctx context.Context, id string) (any, error) {
	if _, err := o.Ledger.Picture(ctx, id); err != nil {
		return nil, err
	}
	decks, err := o.Ledger.DecksWith(ctx, id)
	return map[string]any{"id": id, "decks": decks}, err
}

func (o Operator) removePicture(ctx context.Context, id string) error { return o.Album.Remove(ctx, id) }

// classID takes a class's id or its code.
func (o Operator) classID(ctx context.Context, typed string) (string, error) {
	if code, isCode := schema.ParseCode(typed); isCode {
		return o.Lessons.ID(ctx, code)
	}
	return typed, nil
}

func (o Operator) showClass(ctx context.Context, typed string) (any, error) {
	id, err := o.classID(ctx, typed)
	if err != nil {
		return nil, err
	}
	c, err := o.Lessons.Class(ctx, id)
	if err != nil {
		return nil, err
	}
	players := make([]string, len(c.Pupils))
	for i, p := range c.Pupils {
		players[i] = p.ID
	}
	pupils, err := o.Lessons.Records(ctx, c, players...)
	if err != nil {
		return nil, err
	}
	whereabouts, err := o.Lessons.Whereabouts(ctx, id)
	rooms := []string{}
	for _, r := range whereabouts.Rooms {
		rooms = append(rooms, r.Code)
	}
	return struct {
		protocol.Class
		Maker  string   `json:"maker"`
		Made   int64    `json:"made"`
		Pupils any      `json:"pupils"`
		Rooms  []string `json:"rooms"`
	}{c.View(c.Code, o.Store.Now()), c.Teacher, c.Made, pupils, rooms}, err
}

func (o Operator) removeClass(ctx context.Context, typed string) error {
	id, err := o.classID(ctx, typed)
	if err != nil {
		return err
	}
	return o.Lessons.Remove(ctx, id)
}

func (o Operator) showRoom(ctx context.Context, typed string) (any, error) {
	code, _ := schema.ParseCode(typed)
	found := o.Store.LoadOne(ctx, code)
	if found.Err != nil {
		return nil, found.Err
	}
	r, wins := found.Record.Room, map[string]int{}
	for _, f := range r.Former {
		wins[f.Player] = f.Wins
	}
	return struct {
		room.View
		Maker      string         `json:"maker"`
		FormerWins map[string]int `json:"formerWins,omitempty"`
	}{r.View(), r.Creator, wins}, nil
}

func (o Operator) removeRoom(ctx context.Context, typed string) error {
	code, _ := schema.ParseCode(typed)
	return o.Store.RemoveRoom(ctx, code)
}

// showGame gives its players by id, as a game stores no name.
func (o Operator) showGame(ctx context.Context, id string) (any, error) {
	g, err := o.Archive.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	return struct {
		protocol.Review
		Room  string `json:"room"`
		Class string `json:"class,omitempty"`
	}{protocol.NewReview(g.Room, g.Ended), g.Code, g.Class}, nil
}

func (o Operator) removeGame(ctx context.Context, id string) error { return o.Archive.Remove(ctx, id) }
