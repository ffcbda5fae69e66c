package api

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
	"flipside/internal/text"
)

func (a *API) getSocket(w http.ResponseWriter, req *http.Request) {
	if unwell := a.Health.Ready(); unwell != nil && req.URL.Query().Has("well") {
		a.writeError(w, unwell)
		return
	}
	from := a.Limits.For(a.Proxies.Caller(req))
	err := cmp.Or(from.Take(limit.Requests, 1), from.Check(limit.WrongCodes))
	if err == nil {
		err = a.checkUpgrade(req)
	}
	if err == nil {
		err = a.Sockets.Accept(w, req, req.PathValue("code"), from)
	}
	if err != nil {
		a.writeError(w, err)
	}
}

// checkUpgrade also logs a refusal, as a browser isn't told why, and the cause is usually the operator's to put right.
func (a *API) checkUpgrade(req *http.Request) error {
	if !strings.EqualFold(req.Header.Get("Upgrade"), "websocket") || !strings.Contains(strings.ToLower(req.Header.Get("Connection")), "upgrade") {
		const cause = "a request for a socket came without its Upgrade and Connection headers; a proxy in front must pass WebSockets on"
		a.Monitor.Seldom(slog.LevelWarn, cause)
		return refusal.New(protocol.UpgradeRequired, cause)
	}
	if !a.mayConnect(req, req.Header.Get("Origin")) {
		a.Monitor.Seldom(slog.LevelWarn, "refused a socket from another origin; if it is yours, set --public-url or --allow-origin",
			"origin", text.Clean(req.Header.Get("Origin")), "host", text.Clean(req.Host))
		return refusal.New(protocol.Forbidden, "this server takes no sockets from pages of that origin")
	}
	return nil
}
