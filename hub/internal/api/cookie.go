package api

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// Safari deletes all that a script has stored after a week without a visit, and spares a cookie that the server has set.
// So the page asks for one, and can trade it for a new token. It authorises nothing else.
//
// It holds a secret for each of the browser's last few players, the latest first. So neither a node that was once started
// without its data, nor another on the same host, overwrites the only way back.
const (
	cookieName    = "flipside"
	cookieSecrets = 8
	// cookieLife, in seconds, is the longest that browsers allow.
	cookieLife = 400 * 24 * 60 * 60
)

// cookie returns the secrets that the request's cookie holds.
func (req *request) cookie() []string {
	cookie, err := req.Cookie(cookieName)
	if err != nil {
		return nil
	}
	secrets := slices.DeleteFunc(strings.Split(cookie.Value, "~"), func(secret string) bool { return ledger.Owner(secret) == "" })
	return secrets[:min(len(secrets), cookieSecrets)]
}

// cookieOf returns one player's secret in the cookie, or "", and everybody else's.
func (req *request) cookieOf(player string) (own string, rest []string) {
	for _, secret := range req.cookie() {
		if ledger.Owner(secret) == player {
			own = secret
		} else {
			rest = append(rest, secret)
		}
	}
	return own, rest
}

// setCookie names no path, so the browser takes the folder of the request's, whatever sub-path a proxy has taken off. Only
// the routes directly under /api/v1 may call it.
func (req *request) setCookie(secrets []string) {
	cookie := &http.Cookie{
		Name: cookieName, Value: strings.Join(secrets, "~"), MaxAge: cookieLife, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: strings.HasPrefix(req.Header.Get("Origin"), "https:") || req.Header.Get("X-Forwarded-Proto") == "https",
	}
	if len(secrets) == 0 {
		cookie.MaxAge = -1
	}
	http.SetCookie(req.w, cookie)
}

func (a *API) postCookie(req *request) (any, error) {
	player, err := a.caller(req)
	if err != nil {
		return nil, err
	}
	own, rest := req.cookieOf(player.ID)
	good, err := a.Ledger.RenewCookie(req.redis(), player.ID, own)
	if err == nil && !good {
		err = req.from.Store(limit.Keys, entrySize)
	}
	if err == nil && !good {
		own, err = a.Ledger.NewCookie(req.redis(), player.ID)
	}
	if err != nil {
		return nil, err
	}
	if len(rest) == cookieSecrets { // the first player is as likely to matter as the last
		rest = slices.Delete(rest, cookieSecrets/2, cookieSecrets/2+1)
	}
	req.setCookie(append([]string{own}, rest...))
	return nil, nil
}

// deleteCookie takes a player who no longer exists out of the browser's cookie. It changes nothing on the server.
func (a *API) deleteCookie(req *request) (any, error) {
	if own, rest := req.cookieOf(req.URL.Query().Get("player")); own != "" {
		req.setCookie(rest)
	}
	return nil, nil
}

// useCookie takes the latest secret that is good. None can be guessed, so a wrong one costs the address nothing.
func (a *API) useCookie(req *request, _ string) (string, error) {
	if from := req.Header.Get("Sec-Fetch-Site"); from != "" && from != "same-origin" {
		return "", refusal.New(protocol.Forbidden, "only this server's own pages can use the cookie")
	}
	for _, secret := range req.cookie() {
		token, err := a.Ledger.UseCookie(req.redis(), secret)
		if !errors.Is(err, ledger.ErrBadKey) {
			return token, err
		}
	}
	return "", refusal.New(protocol.BadKey, "this browser has no cookie that the server knows")
}
