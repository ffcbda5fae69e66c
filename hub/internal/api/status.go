package api

import (
	"net/http"

	"flipside/docs"
	"flipside/game/deck"
	"flipside/hub/internal/limit"
	"flipside/hub/protocol"
)

var healthy = map[string]string{"status": "ok"}

func (a *API) getReady(w http.ResponseWriter, _ *http.Request) {
	if err := a.Health.Ready(); err != nil {
		writeJSON(w, http.StatusServiceUnavailable, err)
		return
	}
	writeJSON(w, http.StatusOK, healthy)
}

func getOpenAPI(*request) (any, error) {
	return download{map[string]string{"Content-Type": "application/yaml", "Cache-Control": "no-cache"}, []byte(docs.OpenAPI())}, nil
}

func (a *API) getServer(req *request) (any, error) {
	server := protocol.Server{Version: a.Version, Private: a.Private, Passphrase: a.Passphrase != "", Remembered: len(req.cookie()) > 0}
	server.OriginRefused = !a.mayConnect(req.Request, req.URL.Query().Get("origin"))
	if a.PublicURL != nil {
		server.PublicURL = a.PublicURL.String()
	} else if limit.ParseIP(req.RemoteAddr).IsLoopback() && req.Header.Get("X-Forwarded-For") == "" {
		server.LANURL = a.LANURL
	}
	for _, d := range deck.BuiltIn() {
		n, picture := len(d.Pairs), func(pair int) string { return d.Pictures[d.Pairs[pair][0]] }
		server.Decks = append(server.Decks, protocol.DeckSummary{
			ID: d.ID, Name: d.Name, Pairs: n, Picture: picture(0), Sample: [3]string{picture(0), picture(n/4 + 1), picture(n/2 + 1)},
		})
	}
	return server, nil
}
