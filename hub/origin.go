package hub

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

func (h *Hub) allowedOrigin(origin string) bool {
	return slices.ContainsFunc(h.config.AllowedOrigins, func(o string) bool { return o == "*" || strings.EqualFold(o, origin) })
}

// mayConnect reports whether a socket comes from one of our pages, an allowed site's, or no page at all.
func (h *Hub) mayConnect(req *http.Request) bool {
	origin := req.Header.Get("Origin")
	if origin == "" || h.allowedOrigin(origin) {
		return true
	}
	u, err := url.Parse(origin)
	return err == nil && (strings.EqualFold(u.Host, req.Host) || h.config.PublicURL != nil && strings.EqualFold(u.Host, h.config.PublicURL.Host))
}
