package hub

import (
	"net/http"

	"flipside/game/deck"
	"flipside/hub/internal/limit"
	"flipside/hub/protocol"
)

var healthy = map[string]string{"status": "ok"}

func (h *Hub) getReady(w http.ResponseWriter, _ *http.Request) {
	if err := h.health.Ready(); err != nil {
		writeJSON(w, http.StatusServiceUnavailable, err)
		return
	}
	writeJSON(w, http.StatusOK, healthy)
}

func (h *Hub) getServer(req *request) (any, error) {
	server := protocol.Server{Version: h.config.Version, Private: h.config.Private}
	if h.config.PublicURL != nil {
		server.PublicURL = h.config.PublicURL.String()
	} else if limit.ParseIP(req.RemoteAddr).IsLoopback() && req.Header.Get("X-Forwarded-For") == "" {
		server.LANURL = h.config.LANURL
	}
	for _, d := range deck.BuiltIn() {
		server.Decks = append(server.Decks, protocol.DeckSummary{ID: d.ID, Name: d.Name, Pairs: len(d.Pairs), Picture: d.Pictures[d.Pairs[0][0]]})
	}
	return server, nil
}
