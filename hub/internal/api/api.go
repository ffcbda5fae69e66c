// Package api is a node's HTTP: a file for each resource, as docs/openapi.yaml describes them. A handler checks its
// request, calls down, and answers. It keeps nothing, and talks to Redis only through the packages below it.
package api

import (
	"net/http"
	"net/url"

	"golang.org/x/sync/singleflight"

	"flipside/hub/internal/album"
	"flipside/hub/internal/archive"
	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/match"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/picture"
	"flipside/hub/internal/public"
	"flipside/hub/internal/socket"
	"flipside/hub/internal/store"
	"flipside/hub/internal/upkeep"
	"flipside/internal/text"
)

// listsAtOnce bounds the lists that are being read, and so the memory that workbooks unpack into.
const listsAtOnce = 2

// Site is how a server presents itself. The fields are as in hub.Config.
type Site struct {
	Version        string
	Pages          http.Handler
	PublicURL      *url.URL
	LANURL         string
	Private        bool
	AllowedOrigins []string
	Passphrase     string
	Forbidden      text.Words
}

// API answers requests. Set the exported fields, and then call Server.
type API struct {
	Site
	Limits  *limit.Table
	Proxies limit.Proxies

	Store   *store.Store
	Ledger  *ledger.Ledger
	Archive *archive.Archive
	Album   album.Album
	Rooms   *live.Rooms
	Matcher *match.Matcher
	Lessons *lesson.Lessons
	Upkeep  upkeep.Upkeep
	Public  public.Judge
	Sockets *socket.Sockets
	Health  *health.Health
	Monitor *monitor.Monitor

	listing singleflight.Group
	// Each of these has a place for a list that is being read, or a workbook that is being written.
	reading, workbooks chan struct{}
	pictures           *picture.Reader
}
