package api

import (
	"errors"
	"slices"

	"flipside/game/deck"
	"flipside/game/deck/list"
	"flipside/hub/internal/frame"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/internal/language"
	"flipside/internal/reason"
)

func ifNoDeck(err error) error {
	return refusal.IfMissing(err, protocol.DeckNotFound, "there is no such deck; it may have been deleted, or have expired")
}

func (a *API) getDeck(req *request) (any, error) {
	ctx, id := req.redis(), req.PathValue("id")
	d, err := a.Ledger.Deck(ctx, id)
	if query := req.URL.Query(); deck.Find(id) != nil && query.Has("lang") {
		return named(*deck.Find(id), language.Choose(query.Get("lang"))), nil
	} else if err != nil || deck.Find(id) != nil {
		return d, ifNoDeck(err)
	}
	if err := a.Ledger.DropMissingPictures(ctx, d.Images); err != nil {
		return nil, err
	}
	d.Wordless = slices.DeleteFunc(d.Wordless, func(face string) bool { return d.Images[face] == "" })
	latest, err := a.Ledger.Latest(ctx, id)
	if latest != id {
		d.Latest = latest
	}
	return d, err
}

// named returns a built-in deck with what it and its faces are called in a language. The faces themselves stay.
func named(d deck.Deck, l *language.Language) deck.Deck {
	d.Name, d.Names, d.Languages = l.Text("decks."+d.ID), map[string]string{}, []string{l.Tag, l.Tag}
	for face := range d.Pictures {
		d.Names[face] = l.Text("faces." + d.ID + "." + face)
	}
	return d
}

func (a *API) getDeckExport(req *request) (any, error) {
	find := a.Ledger.Deck
	if latest, err := req.flag("latest"); err != nil {
		return nil, err
	} else if latest {
		find = a.Ledger.LatestDeck
	}
	d, err := find(req.redis(), req.PathValue("id"))
	if err != nil {
		return nil, ifNoDeck(err)
	}
	return csvDownload(d.Name+".csv", list.Export(d.Pairs)), nil
}

func (a *API) postPreview(req *request) (any, error) {
	if _, err := a.caller(req); err != nil {
		return nil, err
	}
	part, err := req.flag("part")
	if err != nil {
		return nil, err
	}
	_, read, err := a.readList(req, part)
	return read, err
}

func (a *API) postDeck(req *request) (any, error) {
	maker, err := a.caller(req)
	if err != nil {
		return nil, err
	}
	sent, read, err := a.readList(req, false)
	if err != nil {
		return nil, err
	}
	looks, err := cleanLooks(sent.Looks, read.Pairs)
	if err == nil && sent.Replaces != "" {
		err = a.checkMaker(req, maker, sent.Replaces)
	} else if err == nil && sent.IfLatest {
		err = refusal.New(protocol.BadRequest, "ifLatest is for an edit, so it needs replaces")
	}
	if err != nil {
		return nil, err
	}
	size := 200 + len(frame.Encode(read.Pairs))
	if len(looks.Images) > 0 {
		size += 2 * len(frame.Encode(looks)) // each picture names the deck too
	}
	save := a.Ledger.SaveDeck
	if sent.IfLatest {
		save = a.Ledger.SaveDeckIfLatest
	}
	read.ID, err = makeOnce(a, req, func(id string) (string, error) {
		if err := a.Health.Admit(req.from, limit.Decks, size); err != nil {
			return "", err
		}
		return save(req.redis(), maker.ID, &deck.Deck{ID: id, Name: read.Name, Pairs: read.Pairs, Looks: looks}, sent.Replaces)
	})
	if errors.Is(err, ledger.ErrNoPicture) {
		err = refusal.As(protocol.BadRequest, err)
	}
	return read, err
}

func (a *API) deleteDeck(req *request) (any, error) {
	caller, err := a.caller(req)
	if err == nil {
		err = a.checkMaker(req, caller, req.PathValue("id"))
	}
	if err != nil {
		return nil, err
	}
	return nil, ifNoDeck(a.Album.RemoveDeck(req.redis(), req.PathValue("id")))
}

func (a *API) checkMaker(req *request, caller ledger.Player, id string) error {
	maker, err := a.Ledger.MakerOf(req.redis(), id)
	if err == nil && maker != caller.ID {
		return reason.Give(refusal.New(protocol.Forbidden, "only a deck's maker can edit or delete it; anybody can copy it"), "maker_only")
	}
	return ifNoDeck(err)
}
