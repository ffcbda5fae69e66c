package hub

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// maxBody is for every body but a list.
const maxBody = 16 << 10

// A request is a call of the API.
type request struct {
	*http.Request
	w http.ResponseWriter
	// from holds the caller's allowances.
	from *limit.Address

	ctx    context.Context
	cancel context.CancelFunc
}

// redis returns the context for the request's calls to Redis. Its time runs from the first, and not while a slow
// body is on its way.
func (req *request) redis() context.Context {
	if req.ctx == nil {
		req.ctx, req.cancel = context.WithTimeout(context.Background(), store.Timeout)
	}
	return req.ctx
}

func (req *request) done() {
	if req.ctx != nil {
		req.cancel()
		req.ctx = nil
	}
}

// A download is an answer that is a file, and not JSON.
type download struct {
	name, contentType string
	content           []byte
}

func (h *Hub) answer(w http.ResponseWriter, httpReq *http.Request, r route) {
	req := &request{Request: httpReq, w: w, from: h.limits.For(h.proxies.Caller(httpReq))}
	defer req.done()
	var value any
	err := req.from.Take(limit.Requests, 1)
	if err == nil {
		value, err = r.answer(req)
	}
	switch file, isFile := value.(download); {
	case err != nil:
		h.writeError(w, err)
	case isFile:
		w.Header().Set("Content-Type", file.contentType)
		w.Header().Set("Content-Disposition", "attachment; filename="+file.name)
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(file.content) // the caller has gone
	case r.status == http.StatusNoContent:
		w.WriteHeader(r.status)
	default:
		writeJSON(w, r.status, value)
	}
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the caller has gone
}

func (h *Hub) writeError(w http.ResponseWriter, err error) {
	e := h.explain(err)
	if store.IsFull(err) {
		e.Code = protocol.StoreFull
	}
	if e.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(e.RetryAfter))
	}
	if e.Code == protocol.BadToken {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeJSON(w, statusOf(e.Code), e)
}

// body reads a request's body, of at most so many bytes.
func (req *request) body(most int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(req.w, req.Body, most))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refuse(protocol.TooLarge, "the body is over the limit of %d KB", most>>10)
	} else if err != nil {
		return nil, refuse(protocol.BadRequest, "the body didn't arrive whole and in time")
	}
	return body, nil
}

// read reads a JSON body, and then says whose token came with it.
func (h *Hub) read(req *request, into any) (ledger.Player, error) {
	body, err := req.body(maxBody)
	if err != nil {
		return ledger.Player{}, err
	}
	player, err := h.caller(req)
	if err != nil {
		return ledger.Player{}, err
	}
	return player, decodeBody(body, into)
}

// decodeBody reads one JSON object, in which a field that we don't know is most likely a slip of the pen.
func decodeBody(body []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	switch {
	case errors.Is(err, io.EOF): // no body is the same as {}
		return nil
	case err != nil:
		return refuse(protocol.BadRequest, "%s", describeJSON(err, into))
	case len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return refuse(protocol.BadRequest, "the body must be one JSON object, and goes on after it")
	}
	return nil
}

// describeJSON says what is wrong with some JSON in its sender's terms, and not Go's.
func describeJSON(err error, into any) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		want := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list"}[wrong.Type.Kind()]
		if want == "" {
			want = "a whole number"
		}
		return fmt.Sprintf("%s must be %s, not this %.40s", wrong.Field, want, wrong.Value)
	}
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		var known []string
		for f := range reflect.TypeOf(into).Elem().Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			known = append(known, name)
		}
		return fmt.Sprintf("there is no field %.40s; there are %s", field, strings.Join(known, ", "))
	}
	return "expected one JSON object"
}

// caller returns whose token a request carries.
func (h *Hub) caller(req *request) (ledger.Player, error) {
	scheme, token, _ := strings.Cut(req.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ledger.Player{}, refuse(protocol.BadToken, "this needs the header Authorization: Bearer TOKEN")
	}
	return h.authenticate(req.redis(), token)
}

func (h *Hub) authenticate(ctx context.Context, token string) (ledger.Player, error) {
	player, err := h.ledger.Authenticate(ctx, token)
	return player, err
}

// admit lets an address store something new of about so many bytes, unless it has had its share or Redis is nearly
// full. What is left of Redis then goes to the games in play.
func (h *Hub) admit(from *limit.Address, kind limit.Kind, size int) error {
	if h.crowded.Load() {
		return &protocol.Error{Code: protocol.StoreFull, Message: "the server's memory is nearly full, so it takes nothing new for now", RetryAfter: 60}
	}
	if err := from.Take(kind, 1); err != nil {
		return err
	}
	return from.Take(limit.StoredBytes, size)
}
