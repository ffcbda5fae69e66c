package hub

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
	"flipside/internal/rig"
)

// A wrapped is what a program's logging makes of a ResponseWriter.
type wrapped struct{ http.ResponseWriter }

func (w wrapped) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// mount serves a node under /memory/ in another server. Unless the node is told of that path, it is taken off.
func mount(t *testing.T, config Config) (*Hub, *rig.Site) {
	h := rig.Must(New(t.Context(), config))
	t.Cleanup(h.Close)
	mux, game := http.NewServeMux(), h.Handler()
	if config.PublicURL == nil {
		game = http.StripPrefix("/memory", game)
	}
	mux.HandleFunc("/memory/", func(w http.ResponseWriter, req *http.Request) { game.ServeHTTP(wrapped{w}, req) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return h, rig.NewSite(t, server.URL+"/memory")
}

func TestAMountedNodePlaysWithOrWithoutBeingToldItsPath(t *testing.T) {
	t.Parallel()
	for _, public := range []*url.URL{nil, {Scheme: "https", Host: "example.org", Path: "/memory"}} {
		_, site := mount(t, Config{PublicURL: public})
		table := site.Duel(site, `{}`)
		table.Finish()
		rig.Eventually(t, "the game is counted", func() bool { return rig.Get[protocol.Profile](site, "players/"+table[0].Player.ID).Games == 1 })
	}
}

func TestAMiddlewareThatHidesTheConnectionIsNamedInTheLog(t *testing.T) {
	t.Parallel()
	var output rig.Output
	h := rig.Must(New(t.Context(), Config{Log: slog.New(slog.NewTextHandler(&output, nil))}))
	defer h.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		h.Handler().ServeHTTP(struct{ http.ResponseWriter }{w}, req)
	}))
	defer server.Close()
	if conn, _ := rig.NewSite(t, server.URL).Open("K7QX2M"); conn != nil {
		defer conn.CloseNow() //nolint:errcheck // it never worked
	}
	rig.Eventually(t, "the log names the cause", func() bool { return strings.Contains(output.String(), "an Unwrap method") })
}

func TestClosingAMountedNodeSendsItsPlayersOnAndLosesNoFlip(t *testing.T) {
	rig.EachStore(t, func(t *testing.T, redis string) {
		config := Config{Redis: redis, Data: t.TempDir()}
		h, site := mount(t, config)
		table := site.Duel(site, `{}`)
		table.Play(3)
		h.Close()
		for _, player := range table {
			if got := player.Skip(); got.Status != websocket.StatusServiceRestart {
				t.Errorf("a player got %s and the status %d", got.Raw, got.Status)
			}
		}
		for _, request := range []string{"GET /readyz", "POST /api/v1/players", "GET /api/v1/rooms/" + table[0].Room.Code} {
			fails(t, site.Call(request, "", `{"name":"Late"}`), http.StatusServiceUnavailable, "unavailable")
		}
		_, next := mount(t, config)
		holds(t, next.Watch(table[0].Room.Code).Room.Step, rig.JSON(table[0].Room.Step))
	})
}
