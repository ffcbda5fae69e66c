package hub

import (
	"net/http"
	"strings"

	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// A route answers one request of the API with a status and a value to send as JSON, or with an error.
type route struct {
	pattern string
	status  int
	answer  func(*request) (any, error)
}

func (h *Hub) api() []route {
	return []route{
		{"GET /api/v1/server", http.StatusOK, h.getServer},
		{"POST /api/v1/players", http.StatusCreated, h.postPlayer},
		{"GET /api/v1/players/{id}", http.StatusOK, h.getPlayer},
		{"PATCH /api/v1/players/{id}", http.StatusOK, h.patchPlayer},
		{"DELETE /api/v1/players/{id}", http.StatusNoContent, h.deletePlayer},
		{"POST /api/v1/rooms", http.StatusCreated, h.postRoom},
		{"GET /api/v1/rooms", http.StatusOK, h.getRooms},
		{"GET /api/v1/rooms/{code}", http.StatusOK, h.getRoom},
		{"POST /api/v1/match", http.StatusOK, h.postMatch},
		{"GET /api/v1/games/{id}", http.StatusOK, h.getGame},
		{"GET /api/v1/leaderboards/{board}", http.StatusOK, h.getLeaderboard},
		{"POST /api/v1/decks", http.StatusCreated, h.postDeck},
		{"POST /api/v1/decks/preview", http.StatusOK, h.postPreview},
		{"GET /api/v1/decks/{id}", http.StatusOK, h.getDeck},
		{"POST /api/v1/classes", http.StatusCreated, h.postClass},
		{"GET /api/v1/classes/{id}", http.StatusOK, h.getClass},
		{"GET /api/v1/classes/{id}/report", http.StatusOK, h.getClassReport},
		{"GET /api/v1/classes/{id}/results.csv", http.StatusOK, h.getClassResults},
	}
}

const socketPattern = "GET /api/v1/rooms/{code}/ws"

func (h *Hub) routes() http.Handler {
	mux := http.NewServeMux()
	for _, r := range h.api() {
		mux.HandleFunc(r.pattern, func(w http.ResponseWriter, req *http.Request) { h.answer(w, req, r) })
	}
	mux.HandleFunc(socketPattern, h.getSocket)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, healthy) })
	mux.HandleFunc("GET /readyz", h.getReady)
	mux.HandleFunc("/api/", func(w http.ResponseWriter, req *http.Request) { h.unrouted(mux, w, req) })
	if h.config.Pages != nil {
		mux.Handle("/", h.config.Pages)
	}
	base := ""
	if h.config.PublicURL != nil {
		base = strings.TrimSuffix(h.config.PublicURL.Path, "/")
	}
	stripped := http.StripPrefix(base, mux)
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if origin := req.Header.Get("Origin"); origin != "" && h.allowedOrigin(origin) {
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
func (h *Hub) unrouted(mux *http.ServeMux, w http.ResponseWriter, req *http.Request) {
	var methods []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete} {
		if _, pattern := mux.Handler(&http.Request{Method: method, URL: req.URL}); strings.HasPrefix(pattern, method) {
			methods = append(methods, method)
		}
	}
	allowed := strings.Join(methods, ", ")
	switch {
	case allowed == "":
		h.writeError(w, refusal.New(protocol.NotFound, "the API has no such route"))
	case req.Method == http.MethodOptions:
		w.Header().Set("Access-Control-Allow-Methods", allowed)
		w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
		w.WriteHeader(http.StatusNoContent)
	default:
		w.Header().Set("Allow", allowed)
		h.writeError(w, refusal.New(protocol.MethodNotAllowed, "this route takes %s", allowed))
	}
}
