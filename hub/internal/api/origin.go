package api

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

func (a *API) allowedOrigin(origin string) bool {
	return slices.ContainsFunc(a.AllowedOrigins, func(o string) bool { return o == "*" || strings.EqualFold(o, origin) })
}

// mayConnect reports whether a socket comes from one of our pages, an allowed site's, or no page at all.
func (a *API) mayConnect(req *http.Request, origin string) bool {
	if origin == "" || a.allowedOrigin(origin) {
		return true
	}
	u, err := url.Parse(origin)
	return err == nil && (strings.EqualFold(u.Host, req.Host) || a.PublicURL != nil && strings.EqualFold(u.Host, a.PublicURL.Host))
}
