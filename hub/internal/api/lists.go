package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"mime"
	"slices"
	"strings"

	"flipside/game/deck/list"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/internal/text"
)

const (
	maxDeckName = 60
	jsonType    = "application/json"
)

// defaultTypes are what curl, fetch and others send when they are told no type. Every other route takes JSON under them.
var defaultTypes = []string{"", "application/x-www-form-urlencoded", "text/plain"}

func isObject(body []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) && json.Valid(body)
}

// readList reads the list in a request's body, without saving it. A part of a list needn't fill a grid.
func (a *API) readList(req *request, part bool) (sent protocol.NewDeck, read protocol.ReadList, err error) {
	if err := req.beginUpload(limit.Previews); err != nil {
		return sent, read, err
	}
	defer req.from.Uploads().Close()
	sent, err = req.list()
	if err != nil {
		return sent, read, err
	}
	select {
	case a.reading <- struct{}{}:
		defer func() { <-a.reading }()
	case <-req.Context().Done():
		return sent, read, refusal.New(protocol.BadRequest, "the request ended before its list was read")
	}
	l, err := listOf(sent, part)
	if err != nil {
		return sent, read, refusal.As(protocol.BadList, err)
	}
	if text.Length(l.Title) > maxDeckName || !text.Visible(l.Title) || a.Forbidden.In(l.Title) {
		l.Title = ""
	}
	read = protocol.ReadList{Pairs: l.Pairs, Title: l.Title, Notes: l.Notes, Reasons: l.Reasons, Heading: l.Heading, Columns: l.Columns, Sheets: l.Sheets}
	for _, out := range l.LeftOut {
		read.LeftOut = append(read.LeftOut, protocol.LeftOut(out))
	}
	for _, other := range l.Others {
		read.Others = append(read.Others, protocol.Reading(other))
	}
	read.Name, err = a.cleanName(cmp.Or(strings.TrimSpace(sent.Name), l.Title, "My deck"), maxDeckName)
	return sent, read, err
}

func listOf(sent protocol.NewDeck, part bool) (list.List, error) {
	if sent.Pairs != nil {
		return list.Check(sent.Pairs)
	}
	return list.Read([]byte(sent.Items), list.Options{
		Heading: sent.Heading, Separator: sent.Separator, Columns: sent.Columns, Sheet: sent.Sheet, Encoding: sent.Encoding, Part: part,
	})
}

// list takes a list from a JSON body, or the body as the file itself, with the other fields in the query.
func (req *request) list() (sent protocol.NewDeck, err error) {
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
	kind, _, _ := mime.ParseMediaType(req.Header.Get("Content-Type"))
	var body []byte
	switch kind {
	case formType:
		return sent, errForm
	case jsonType:
		body, err = req.body(3 * list.MaxBytes) // JSON's escapes can triple a list
	default:
		body, err = req.body(list.MaxBytes)
	}
	if err != nil {
		return sent, err
	}
	if kind == jsonType || slices.Contains(defaultTypes, kind) && isObject(body) {
		err = decodeBody(body, &sent)
		sent.Encoding = "" // JSON is text already
	} else {
		sent.Items = string(body)
	}
	if len(sent.Items) > list.MaxBytes {
		err = refusal.New(protocol.TooLarge, "items is over the limit of %d KB", list.MaxBytes>>10)
	} else if sent.Items != "" && sent.Pairs != nil {
		err = refusal.New(protocol.BadRequest, "a deck has items or pairs, not both")
	}
	return sent, err
}
