package api

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// maxBody is for every body but a list or a picture.
const maxBody = 16 << 10

// A request is a call of the API.
type request struct {
	*http.Request
	w http.ResponseWriter
	// from holds the caller's allowances.
	from *limit.Address
	// digest is of the body, once that has been read.
	digest [sha256.Size]byte

	ctx    context.Context
	cancel context.CancelFunc
}

// redis returns the context for the request's calls to Redis. Its time runs from the first, and not while a slow
// body is on its way.
func (req *request) redis() context.Context {
	if req.ctx == nil {
		req.ctx, req.cancel = context.WithTimeout(context.Background(), redis.Timeout)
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
	header  map[string]string
	content []byte
}

// unchanged answers a poll that has found nothing new.
type unchanged struct{}

func csvDownload(name string, content []byte) download {
	return attachment(name, "text/csv; charset=utf-8", content)
}

func attachment(name, kind string, content []byte) download {
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": name})
	return download{map[string]string{"Content-Type": kind, "Content-Disposition": disposition, "Cache-Control": "no-store"}, content}
}

func (a *API) answer(w http.ResponseWriter, httpReq *http.Request, r route) {
	req := &request{Request: httpReq, w: w, from: a.Limits.For(a.Proxies.Caller(httpReq))}
	defer req.done()
	var value any
	err := req.from.Take(r.allowance(), 1)
	if err == nil {
		value, err = r.answer(req)
	}
	switch file, isFile := value.(download); {
	case err != nil:
		a.writeError(w, err)
	case isFile:
		for name, value := range file.header {
			w.Header().Set(name, value)
		}
		_, _ = w.Write(file.content) // the caller has gone
	case r.status == http.StatusNoContent || value == unchanged{}:
		w.WriteHeader(http.StatusNoContent)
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

// body reads a request's body, of at most so many bytes.
func (req *request) body(most int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(req.w, req.Body, most))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refusal.New(protocol.TooLarge, "the body is over the limit of %d KB", most>>10)
	} else if err != nil {
		return nil, refusal.New(protocol.BadRequest, "the body didn't arrive whole and in time")
	}
	req.digest = sha256.Sum256(body)
	return body, nil
}

const formType = "multipart/form-data"

var errForm = refusal.New(protocol.BadRequest, "send the file itself as the body, not a form; with curl, use --data-binary @FILE")

// beginUpload counts an upload against the address's limits. Unless it fails, the caller must close the address's Uploads.
func (req *request) beginUpload(kind limit.Kind) error {
	req.done() // the upload's time is not Redis's
	if err := req.from.Take(kind, 1); err != nil {
		return err
	}
	return req.from.Uploads().Open()
}

// decode reads a JSON body.
func (req *request) decode(into any) error {
	body, err := req.body(maxBody)
	if err != nil {
		return err
	}
	return decodeBody(body, into)
}

// read reads a JSON body, and then says whose token came with it.
func (a *API) read(req *request, into any) (ledger.Player, error) {
	body, err := req.body(maxBody)
	if err != nil {
		return ledger.Player{}, err
	}
	player, err := a.caller(req)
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
		return refusal.New(protocol.BadRequest, "%s", refusal.DescribeJSON(err, into))
	case len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return refusal.New(protocol.BadRequest, "the body must be one JSON object, and goes on after it")
	}
	return nil
}

// token returns the one that a request carries, or "".
func (req *request) token() string {
	if scheme, token, _ := strings.Cut(req.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return ""
}

// caller returns whose token that is. From then on, a pupil's request draws on what pupils are allowed.
func (a *API) caller(req *request) (ledger.Player, error) {
	if req.token() == "" {
		return ledger.Player{}, refusal.New(protocol.BadToken, "this needs the header Authorization: Bearer TOKEN")
	}
	player, err := a.Upkeep.Authenticate(req.redis(), req.token())
	req.from = req.from.As(player.ID)
	return player, err
}

// flag reads a query parameter that is false unless it is given.
func (req *request) flag(name string) (bool, error) {
	query := req.URL.Query()
	if !query.Has(name) {
		return false, nil
	}
	set, err := strconv.ParseBool(query.Get(name))
	if err != nil {
		return false, refusal.New(protocol.BadRequest, "%s must be true or false", name)
	}
	return set, nil
}
