package hub

import (
	"cmp"
	"mime"
	"strconv"
	"strings"

	"flipside/game/deck"
	"flipside/game/deck/list"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/internal/text"
)

const maxDeckName = 60

func builtInDecks() string {
	var ids []string
	for _, d := range deck.BuiltIn() {
		ids = append(ids, d.ID)
	}
	return strings.Join(ids, ", ")
}

func (h *Hub) getDeck(req *request) (any, error) {
	d, err := h.ledger.Deck(req.redis(), req.PathValue("id"))
	return d, refusal.IfMissing(err, protocol.DeckNotFound, "there is no such deck; it may have expired")
}

func (h *Hub) postPreview(req *request) (any, error) { return h.readList(req) }

func (h *Hub) postDeck(req *request) (any, error) {
	read, err := h.readList(req)
	if err != nil {
		return nil, err
	}
	if err := h.health.Admit(req.from, limit.Decks, 200+len(encode(read.Pairs))); err != nil {
		return nil, err
	}
	read.ID, err = h.ledger.SaveDeck(req.redis(), read.Name, read.Pairs)
	return read, err
}

// readList reads the list in a request's body, without saving it.
func (h *Hub) readList(req *request) (protocol.ReadList, error) {
	_, err := h.caller(req)
	req.done() // the upload's time is not Redis's
	if err == nil {
		err = req.from.Take(limit.Previews, 1)
	}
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

	h.reading <- struct{}{}
	defer func() { <-h.reading }()
	l, err := list.Read([]byte(sent.Items), list.Options{Heading: sent.Heading, Separator: sent.Separator})
	if err != nil {
		return protocol.ReadList{}, refusal.New(protocol.BadList, "%s", err)
	}
	if text.Length(l.Title) > maxDeckName || !text.Visible(l.Title) {
		l.Title = "My deck"
	}
	name, err := cleanName(cmp.Or(strings.TrimSpace(sent.Name), l.Title), maxDeckName)
	return protocol.ReadList{Name: name, Pairs: l.Pairs, Notes: l.Notes, Heading: l.Heading}, err
}

// list takes a list from a JSON body, or the body as the file itself, with the other fields in the query.
func (req *request) list() (sent protocol.PastedList, err error) {
	query := req.URL.Query()
	sent.Name, sent.Separator = query.Get("name"), query.Get("separator")
	if query.Has("heading") {
		heading, err := strconv.ParseBool(query.Get("heading"))
		if err != nil {
			return sent, refusal.New(protocol.BadRequest, "heading must be true or false")
		}
		sent.Heading = &heading
	}
	var body []byte
	switch contentType, _, _ := mime.ParseMediaType(req.Header.Get("Content-Type")); contentType {
	case "multipart/form-data":
		err = refusal.New(protocol.BadRequest, "send the file itself as the body, not a form; with curl, use --data-binary @FILE")
	case "application/json":
		if body, err = req.body(3 * list.MaxBytes); err == nil { // JSON's escapes can triple a list
			err = decodeBody(body, &sent)
		}
	default:
		body, err = req.body(list.MaxBytes)
		sent.Items = string(body)
	}
	if len(sent.Items) > list.MaxBytes {
		err = refusal.New(protocol.TooLarge, "items is over the limit of %d KB", list.MaxBytes>>10)
	}
	return sent, err
}
