package api

import (
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// A route answers one request of the API with a status and a value to send as JSON, or with an error.
type route struct {
	pattern string
	status  int
	answer  func(*request) (any, error)
}

// allowance is what a call of the route uses up.
func (r route) allowance() limit.Kind {
	switch r.pattern {
	case picturePattern:
		return limit.PictureReads
	case attendPattern:
		return limit.Attendances
	}
	return limit.Requests
}

func (a *API) routes() []route {
	return []route{
		{"GET /api/v1/server", http.StatusOK, a.getServer},
		{"GET /api/v1/openapi.yaml", http.StatusOK, getOpenAPI},
		{"POST /api/v1/players", http.StatusCreated, a.postPlayer},
		{"GET /api/v1/players/{id}", http.StatusOK, a.getPlayer},
		{"PATCH /api/v1/players/{id}", http.StatusOK, a.patchPlayer},
		{"DELETE /api/v1/players/{id}", http.StatusNoContent, a.deletePlayer},
		{"GET /api/v1/me", http.StatusOK, a.getMe},
		{"GET /api/v1/me/data", http.StatusOK, a.getMyData},
		{"POST /api/v1/me/lists", http.StatusNoContent, a.postLists},
		{"POST /api/v1/me/keys", http.StatusCreated, a.postKey},
		{"POST /api/v1/me/passphrase", http.StatusNoContent, a.postPassphrase},
		{"POST /api/v1/tokens", http.StatusCreated, a.postToken},
		{"DELETE /api/v1/tokens", http.StatusNoContent, a.deleteTokens},
		{"POST /api/v1/cookie", http.StatusNoContent, a.postCookie},
		{"DELETE /api/v1/cookie", http.StatusNoContent, a.deleteCookie},
		{"POST /api/v1/rooms", http.StatusCreated, a.making(a.postRoom)},
		{"GET /api/v1/rooms", http.StatusOK, a.getRooms},
		{"GET /api/v1/rooms/{code}", http.StatusOK, a.getRoom},
		{"GET /api/v1/codes/{code}", http.StatusOK, a.getCode},
		{"POST /api/v1/match", http.StatusOK, a.postMatch},
		{"GET /api/v1/queues", http.StatusOK, a.getQueues},
		{"GET /api/v1/exhibition", http.StatusOK, a.getExhibition},
		{"GET /api/v1/games/{id}", http.StatusOK, a.getGame},
		{"GET /api/v1/leaderboards/{board}", http.StatusOK, a.getLeaderboard},
		{"POST /api/v1/decks", http.StatusCreated, a.making(a.postDeck)},
		{"POST /api/v1/decks/preview", http.StatusOK, a.postPreview},
		{"GET /api/v1/decks/{id}", http.StatusOK, a.getDeck},
		{"DELETE /api/v1/decks/{id}", http.StatusNoContent, a.deleteDeck},
		{"GET /api/v1/decks/{id}/pairs.csv", http.StatusOK, a.getDeckExport},
		{"POST /api/v1/pictures", http.StatusCreated, a.making(a.postPicture)},
		{picturePattern, http.StatusOK, a.getPicture},
		{"POST /api/v1/classes", http.StatusCreated, a.making(a.postClass)},
		{"GET /api/v1/classes/{id}", http.StatusOK, a.getClass},
		{"PATCH /api/v1/classes/{id}", http.StatusOK, a.patchClass},
		{"DELETE /api/v1/classes/{id}", http.StatusNoContent, a.deleteClass},
		{attendPattern, http.StatusOK, a.postPupil},
		{"GET /api/v1/classes/{id}/pupils", http.StatusOK, a.getPupils},
		{"GET /api/v1/classes/{id}/pupils/{player}", http.StatusOK, a.getPupil},
		{"PATCH /api/v1/classes/{id}/pupils/{player}", http.StatusOK, a.patchPupil},
		{"DELETE /api/v1/classes/{id}/pupils/{player}", http.StatusNoContent, a.deletePupil},
		{"POST /api/v1/classes/{id}/pupils/{player}/merge", http.StatusOK, a.postMerge},
		{"GET /api/v1/classes/{id}/board", http.StatusOK, a.getClassBoard},
		{"GET /api/v1/classes/{id}/report", http.StatusOK, a.getClassReport},
		{"GET /api/v1/classes/{id}/results.csv", http.StatusOK, a.getClassResults},
		{"GET /api/v1/classes/{id}/results.xlsx", http.StatusOK, a.getClassWorkbook},
	}
}

const (
	socketPattern  = "GET /api/v1/rooms/{code}/ws"
	picturePattern = "GET /api/v1/pictures/{id}"
	attendPattern  = "POST /api/v1/classes/{id}/pupils"
)

// Patterns lists the routes under /api, which the OpenAPI file is tested against.
func Patterns() []string {
	patterns := []string{socketPattern}
	for _, r := range new(API).routes() {
		patterns = append(patterns, r.pattern)
	}
	return patterns
}

func (a *API) handler() http.Handler {
	mux := http.NewServeMux()
	compress, _ := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.MinSize(300)) // the options are valid
	for _, r := range a.routes() {
		answer := http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) { a.answer(w, req, r) })
		if strings.HasPrefix(r.pattern, http.MethodGet) { // decks and the public list are long, and hold no secret
			answer = compress(answer)
		}
		mux.Handle(r.pattern, answer)
	}
	mux.HandleFunc(socketPattern, a.getSocket)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, healthy) })
	mux.HandleFunc("GET /readyz", a.getReady)
	for _, rest := range []string{"/api/", "/api"} { // the mux would redirect the second, out of any sub-path
		mux.HandleFunc(rest, func(w http.ResponseWriter, req *http.Request) { a.unrouted(mux, w, req) })
	}
	if a.Pages != nil {
		mux.Handle("/", a.Pages)
	}
	base := ""
	if a.PublicURL != nil {
		base = strings.TrimSuffix(a.PublicURL.Path, "/")
	}
	stripped := http.StripPrefix(base, mux)
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if origin := req.Header.Get("Origin"); origin != "" && a.allowedOrigin(origin) {
			w.Header().Set("Access-Control-Allow-Origin", origin)
		}
		switch { // a proxy may pass the sub-path on or take it off
		case base != "" && req.URL.Path == base:
			http.Redirect(w, req, base+"/", http.StatusFound)
		case base != "" && strings.HasPrefix(req.URL.Path, base+"/"):
			stripped.ServeHTTP(w, req)
		default:
			mux.ServeHTTP(w, req)
		}
	})
}

// unrouted answers a browser's preflight, or says whether it is the path or the method that the API lacks.
func (a *API) unrouted(mux *http.ServeMux, w http.ResponseWriter, req *http.Request) {
	var methods []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete} {
		if _, pattern := mux.Handler(&http.Request{Method: method, URL: req.URL}); strings.HasPrefix(pattern, method) {
			methods = append(methods, method)
		}
	}
	allowed := strings.Join(methods, ", ")
	switch {
	case allowed == "":
		a.writeError(w, refusal.New(protocol.NotFound, "the API has no such route"))
	case req.Method == http.MethodOptions:
		w.Header().Set("Access-Control-Allow-Methods", allowed)
		w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key")
		w.WriteHeader(http.StatusNoContent)
	default:
		w.Header().Set("Allow", allowed)
		a.writeError(w, refusal.New(protocol.MethodNotAllowed, "this route takes %s", allowed))
	}
}
