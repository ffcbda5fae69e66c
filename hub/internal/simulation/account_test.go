package simulation

import (
	"context"
	"errors"
	"image/color"
	"maps"
	"slices"
	"time"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

// An account is what a person knows of their player.
type account struct {
	id string
	// names has how each name went that they have asked for since the last that was done.
	names map[string]outcome
	// made has how the making of each deck and class went, by its name. One that is edited or deleted becomes unknown or refused.
	made map[string]outcome
	// decks has the name of each that they can edit.
	decks map[string]string
}

func (p *person) register() {
	name := p.invent("Name")
	identity, result := ask(p, func(ctx context.Context) (protocol.Identity, error) { return p.client.Register(ctx, name) }, "registers as %s", name)
	if result == done {
		p.account = &account{identity.ID, map[string]outcome{name: done}, map[string]outcome{}, map[string]string{}}
		p.named(identity.ID, name)
	}
}

func (p *person) mindAccount() {
	p.choose(choice{3, p.rename}, choice{4, p.saveDeck}, choice{1, p.deleteDeck}, choice{3, p.changeDevice}, choice{1, p.deleteSelf}, choice{4, p.checkKept})
}

func (p *person) rename() {
	name := p.invent("Name")
	p.named(p.id, name)
	result, _ := p.try(func(ctx context.Context) error { return p.client.Rename(ctx, p.id, name) }, "is renamed %s", name)
	if result == done {
		maps.DeleteFunc(p.names, func(_ string, was outcome) bool { return was == done })
	}
	p.names[name] = result
}

var photo = rig.Photo(rig.Drawing(8, 8, color.White), 1)

// saveDeck makes one, or edits one. It may have a picture.
func (p *person) saveDeck() {
	d := protocol.NewDeck{PastedList: protocol.PastedList{Name: p.invent("Deck"), Items: "a\nb\nc\nd\ne\nf"}}
	if p.oneIn(2) {
		d.Replaces = pick(p.dice, slices.Sorted(maps.Keys(p.decks))...)
	}
	if p.oneIn(3) {
		if id, result := ask(p, func(ctx context.Context) (string, error) { return p.client.AddPicture(ctx, photo) }, "sends a picture"); result == done {
			d.Images = map[string]string{"a": id}
		}
	}
	saved, result := ask(p, func(ctx context.Context) (protocol.ReadList, error) { return p.client.MakeDeck(ctx, d) }, "saves %s in place of %q", d.Name, d.Replaces)
	p.made[d.Name] = result
	if d.Replaces != "" && result != refused {
		p.made[p.decks[d.Replaces]] = opposite(result)
		delete(p.decks, d.Replaces)
	}
	if result == done {
		p.decks[saved.ID] = d.Name
		p.share(&p.links.decks, saved.ID, 4)
		p.locked(func() { p.pictured[saved.ID] = d.Images != nil })
	}
}

// opposite returns what is known of something's being there, once its deletion has had an outcome.
func opposite(deletion outcome) outcome {
	return map[outcome]outcome{done: refused, refused: done, unknown: unknown}[deletion]
}

func (p *person) deleteDeck() {
	id := pick(p.dice, slices.Sorted(maps.Keys(p.decks))...)
	if id == "" {
		return
	}
	result, _ := p.try(func(ctx context.Context) error { return p.client.DeleteDeck(ctx, id) }, "deletes deck %s", id)
	p.made[p.decks[id]] = opposite(result)
	delete(p.decks, id)
}

// changeDevice signs in on another, and ends the old one's token from either. The old one stays in its room.
func (p *person) changeDevice() {
	old, next := p.client, &client.Client{Server: p.client.Server, HTTP: p.client.HTTP}
	key, _ := ask(p, func(ctx context.Context) (string, error) { return old.NewKey(ctx, p.oneIn(2)) }, "makes a key")
	if _, result := ask(p, func(ctx context.Context) (protocol.Identity, error) { return next.SignIn(ctx, key) }, "signs in"); result != done {
		return
	}
	p.client = next
	from := pick(p.dice, old, next)
	result, _ := p.try(func(ctx context.Context) error { return from.SignOut(ctx, from == next) }, "signs the old device out")
	if result == unknown && from == next { // it may yet end any later device too
		p.getUp()
		p.startAfresh()
		return
	}
	p.abandon(old, result == done)
}

func (p *person) deleteSelf() {
	old, id := p.client, p.id
	result, err := p.try(func(ctx context.Context) error { return old.DeletePlayer(ctx, id, p.oneIn(2)) }, "deletes themselves")
	if result == refused && !errors.Is(err, protocol.BadToken) {
		return
	}
	p.locked(func() { p.deleted[id] = result })
	p.abandon(old, result == done)
	p.startAfresh()
}

// startAfresh forgets their player, and all that was that player's.
func (p *person) startAfresh() {
	p.account, p.class, p.visited = nil, protocol.Class{}, nil
	p.client = &client.Client{Server: p.client.Server, HTTP: p.client.HTTP}
}

// abandon leaves a device behind, in whatever room it is in. If its token has ended, somebody tries it 5 s later.
func (p *person) abandon(old *client.Client, ended bool) {
	if !ended {
		p.getUp()
		return
	}
	seat, id := p.seat, p.id
	p.seat = nil
	p.errands.Go(func() {
		time.Sleep(5 * time.Second)
		p.checkOut(id, old, seat)
	})
}
