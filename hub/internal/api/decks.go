package api

import (
	"cmp"
	"mime"
	"strings"

	"flipside/game/deck/list"
	"flipside/hub/internal/frame"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/internal/text"
)

const maxDeckName = 60

func (a *API) getDeck(req *request) (any, error) {
	d, err := a.Ledger.Deck(req.redis(), req.PathValue("id"))
	return d, refusal.IfMissing(err, protocol.DeckNotFound, "there is no such deck; it may have expired")
}

func (a *API) postPreview(req *request) (any, error) {
	if _, err := a.caller(req); err != nil {
		return nil, err
	}
	return a.readList(req)
}

func (a *API) postDeck(req *request) (any, error) {
	maker, err := a.caller(req)
	if err != nil {
		return nil, err
	}
	read, err := a.readList(req)
	if err != nil {
		return nil, err
	}
	if err := a.Health.Admit(req.from, limit.Decks, 200+len(frame.Encode(read.Pairs))); err != nil {
		return nil, err
	}
	read.ID, err = a.Ledger.SaveDeck(req.redis(), maker.ID, read.Name, read.Pairs)
	return read, err
}

// readList reads the list in a request's body, without saving it.
func (a *API) readList(req *request) (protocol.ReadList, error) {
	req.done() // the upload's time is not Redis's
	err := req.from.Take(limit.Previews, 1)
	if err == nil {
		err = req.from.Uploads().Open()
	}
	if err != nil {
		return protocol.ReadList{}, err
	}
	defer req.from.Uploads().Close()
	sent, err := req.list()
	if err != nil {
		return protocol.ReadList{}, err
	}

	select {
	case a.reading <- struct{}{}:
		defer func() { <-a.reading }()
	case <-req.Context().Done():
		return protocol.ReadList{}, refusal.New(protocol.BadRequest, "the request ended before its list was read")
	}
	l, err := list.Read([]byte(sent.Items), list.Options{
		Heading: sent.Heading, Separator: sent.Separator, Columns: sent.Columns, Sheet: sent.Sheet, Encoding: sent.Encoding,
	})
	if err != nil {
		return protocol.ReadList{}, refusal.New(protocol.BadList, "%s", err)
	}
	if text.Length(l.Title) > maxDeckName || !text.Visible(l.Title) {
		l.Title = "My deck"
	}
	name, err := cleanName(cmp.Or(strings.TrimSpace(sent.Name), l.Title), maxDeckName)
	return protocol.ReadList{Name: name, Pairs: l.Pairs, Notes: l.Notes, Heading: l.Heading, Columns: l.Columns, Sheets: l.Sheets}, err
}

// list takes a list from a JSON body, or the body as the file itself, with the other fields in the query.
func (req *request) list() (sent protocol.PastedList, err error) {
	query := req.URL.Query()
	sent.Name, sent.Separator = query.Get("name"), query.Get("separator")
	sent.Columns, sent.Sheet, sent.Encoding = query.Get("columns"), query.Get("sheet"), query.Get("encoding")
	if query.Has("heading") {
		heading, err := req.flag("heading")
		if err != nil {
			return sent, err
		}
		sent.Heading = &heading
	}
	var body []byte
	switch contentType, _, _ := mime.ParseMediaType(req.Header.Get("Content-Type")); contentType {
	case "multipart/form-data":
		err = refusal.New(protocol.BadRequest, "send the file itself as the body, not a form; with curl, use --data-binary @FILE")
	case "application/json":
		body, err = req.body(3 * list.MaxBytes)
		if err == nil { // JSON's escapes can triple a list
			err = decodeBody(body, &sent)
		}
		sent.Encoding = "" // JSON is text already
	default:
		body, err = req.body(list.MaxBytes)
		sent.Items = string(body)
	}
	if len(sent.Items) > list.MaxBytes {
		err = refusal.New(protocol.TooLarge, "items is over the limit of %d KB", list.MaxBytes>>10)
	}
	return sent, err
}
