package api

import (
	"net/http"
	"strconv"

	"flipside/hub/protocol"
)

func statusOf(code protocol.Code) int {
	switch code {
	case protocol.BadToken:
		return http.StatusUnauthorized
	case protocol.Forbidden, protocol.BadKey, protocol.ClassLocked, protocol.Removed, protocol.PassphraseNeeded, protocol.BadPassphrase:
		return http.StatusForbidden
	case protocol.TooMany, protocol.ClassClosed, protocol.ClassChanged, protocol.DeckChanged:
		return http.StatusConflict
	case protocol.NotFound, protocol.RoomNotFound, protocol.PlayerNotFound, protocol.GameNotFound, protocol.DeckNotFound,
		protocol.PictureNotFound, protocol.ClassNotFound:
		return http.StatusNotFound
	case protocol.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case protocol.TooLarge:
		return http.StatusRequestEntityTooLarge
	case protocol.UpgradeRequired:
		return http.StatusUpgradeRequired
	case protocol.RateLimited:
		return http.StatusTooManyRequests
	case protocol.Damaged:
		return http.StatusInternalServerError
	case protocol.Unavailable, protocol.StoreFull:
		return http.StatusServiceUnavailable
	default:
		return http.StatusBadRequest
	}
}

func (a *API) writeError(w http.ResponseWriter, err error) {
	e := a.Monitor.Explain(err)
	if e.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(e.RetryAfter))
	}
	if e.Code == protocol.BadToken {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeJSON(w, statusOf(e.Code), e)
}
