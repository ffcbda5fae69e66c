package simulation

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"flipside/client"
	"flipside/game/bot"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// sit has the Go client open a room and join it.
func sit(t *testing.T, site *rig.Site, options room.Options) *client.Conn {
	c := &client.Client{Server: site.URL, HTTP: site.HTTP}
	rig.Must(c.Register(t.Context(), "Ada"))
	conn := rig.Must(c.Join(t.Context(), rig.Must(c.Create(t.Context(), options))))
	t.Cleanup(conn.Close)
	return conn
}

func TestAClientsFlipCountsOnceThroughCutAndDeadSockets(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		link := new(rig.Link)
		link.Delay(10 * time.Millisecond)
		conn := sit(t, s.start().over(t, link), room.Options{Seats: new(1), Rows: new(10), Cols: new(10)})
		loseTheAnswer := func() { time.AfterFunc(15*time.Millisecond, link.Cut) }
		for step, trouble := range []func(){link.Cut, link.Deaden, loseTheAnswer} {
			trouble()
			rig.Check(t, conn.Flip(t.Context(), step, step))
			if got := conn.Latest().Room.Step; got != step+1 {
				t.Fatalf("after flip %d the room is at step %d", step, got)
			}
		}
	})
}

func TestAClientFindsAndPlaysAMatchOverTLSWithARoundTripOf3s(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		n, port, link := s.start(), rig.NewPort(), new(rig.Link)
		proxy := httputil.NewSingleHostReverseProxy(rig.Must(url.Parse(n.URL)))
		proxy.Transport = n.HTTP.Transport
		front := &httptest.Server{Listener: port, Config: &http.Server{Handler: proxy}}
		front.Config.ErrorLog = log.New(io.Discard, "", 0) // attempts that lose hang up in mid-handshake
		front.StartTLS()
		t.Cleanup(front.Close)
		link.Delay(1500 * time.Millisecond)
		transport := front.Client().Transport.(*http.Transport)
		transport.DisableKeepAlives = true // so that the socket needs a connection of its own
		transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
			time.Sleep(3 * time.Second) // TCP's own handshake
			return port.Dial(link)
		}
		far := &client.Client{Server: front.URL, Token: n.Player("Far").Token, HTTP: front.Client(), Trouble: func(err error) { t.Error(err) }}
		slow := rig.Must(far.Match(t.Context(), protocol.Search{}))
		defer slow.Close()
		near := &client.Client{Server: n.URL, Token: n.Player("Near").Token, HTTP: n.HTTP}
		quick := rig.Must(near.Match(t.Context(), protocol.Search{}))
		defer quick.Close()
		for flips := 0; flips < 2; {
			time.Sleep(3 * time.Second)
			for conn, counts := range map[*client.Conn]int{slow: 1, quick: 0} {
				if s := conn.Latest(); s.MyTurn() {
					rig.Check(t, conn.Flip(t.Context(), slices.Index(s.Room.Grid, room.Hidden), s.Room.Step))
					flips += counts
				}
			}
		}
	})
}

func TestAClientPassesOverANodeThatAcceptsAndNeverAnswers(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		frozen, well := s.start(), s.start()
		frozen.front.Stall()
		var dials atomic.Int64
		c := &client.Client{Server: well.URL, HTTP: rig.Dialling(t, func() (net.Conn, error) {
			if dials.Add(1) == 1 {
				return frozen.port.Dial(&frozen.front)
			}
			return well.port.Dial(&well.front)
		})}
		code := well.Room(well.Player("Ada"), `{}`)
		takes(t, "getting through", time.Millisecond, 5*time.Second, func() { rig.Must(c.Watch(t.Context(), code)).Close() })
	})
}

func TestWhoeverStaysCanClaimOrCallOffAfterJust30sAndPlayABot(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		a, b := s.start(), s.start()
		for winners, end := range []func(*client.Conn, context.Context) error{(*client.Conn).CallOff, (*client.Conn).Claim} {
			conn := sit(t, a.Site, room.Options{})
			b.Join(conn.Latest().Room.Code, b.Player("Ben")).Close()
			time.Sleep(30*time.Second - time.Millisecond)
			if err := end(conn, t.Context()); !errors.Is(err, protocol.TooSoon) {
				t.Fatalf("just before, it gives %v", err)
			}
			time.Sleep(time.Millisecond)
			rig.Check(t, end(conn, t.Context()))
			if v := conn.Latest().Room; v.Ending != room.EndedByClaim || len(v.Winners) != winners {
				t.Errorf("got %s", rig.JSON(v))
			}
			rig.Check(t, conn.ReplaceWithBots(t.Context(), bot.Easy))
			rig.Holds(t, conn.Latest().Room, `{"phase":"playing","players":[{},{"bot":"easy"}]}`)
		}
	})
}

func TestAClientTakesTheRefusalOfAnAbandonedCommandForNoOthers(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		link := new(rig.Link)
		conn := sit(t, s.start().over(t, link), room.Options{Seats: new(1)})
		link.Delay(100 * time.Millisecond)
		abandon := func(command func(context.Context) error) {
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			defer cancel()
			if command(ctx) == nil {
				t.Fatal("a bad command was accepted")
			}
		}
		abandon(func(ctx context.Context) error { return conn.Flip(ctx, 99, 0) })
		rig.Check(t, conn.Flip(t.Context(), 0, 0))
		abandon(conn.Rematch)
		rig.Check(t, conn.Leave(t.Context()))
	})
}
