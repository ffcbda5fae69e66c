package client_test

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"flipside/client"
	"flipside/game/bot"
	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// server is where the tests and the examples play.
var server string

func TestMain(m *testing.M) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	listener, node := rig.Must(rig.Listen("127.0.0.1:0")), rig.Must(hub.New(ctx, hub.Config{NoRateLimits: true}))
	go func() { rig.Must(0, node.Serve(ctx, listener)) }()
	server = "http://" + listener.Addr().String()
	m.Run()
}

func sit(t *testing.T, url string, options room.Options) (*client.Client, *client.Conn) {
	t.Parallel()
	c := &client.Client{Server: url}
	rig.Must(c.Register(t.Context(), "Ada"))
	conn := rig.Must(c.Join(t.Context(), rig.Must(c.Create(t.Context(), options))))
	t.Cleanup(conn.Close)
	return c, conn
}

func TestAFlipCountsOnceThroughCutAndDeadSockets(t *testing.T) {
	link := rig.StartProxy(t, server[len("http://"):])
	_, conn := sit(t, "http://"+link.Addr, room.Options{Seats: new(1), Rows: new(10), Cols: new(10)})
	for step, trouble := range []func(){link.Cut, link.Deaden, func() { go link.Cut() }} {
		trouble()
		rig.Check(t, conn.Flip(t.Context(), step, step))
		if got := conn.Latest().Room.Step; got != step+1 {
			t.Fatalf("after flip %d the room is at step %d", step, got)
		}
	}
}

func TestAMatchIsFoundAndPlayedOverTLSWithARoundTripOf3s(t *testing.T) {
	t.Parallel()
	front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(rig.Must(url.Parse(server))))
	front.Config.ErrorLog = log.New(io.Discard, "", 0) // attempts that lose hang up in mid-handshake
	front.StartTLS()
	t.Cleanup(front.Close)
	link := rig.StartProxy(t, front.Listener.Addr().String())
	near := &client.Client{Server: server}
	rig.Must(near.Register(t.Context(), "Near"))
	var troubles atomic.Int64
	far := &client.Client{Server: "https://" + link.Addr, Token: rig.NewSite(t, server).Player("Far").Token, HTTP: front.Client(), Trouble: func(error) { troubles.Add(1) }}
	far.HTTP.Transport.(*http.Transport).DisableKeepAlives = true // so that the socket needs a connection of its own
	link.Slow(3 * time.Second)
	search := protocol.Search{Deck: "shapes"}
	slow := rig.Must(far.Match(t.Context(), search))
	defer slow.Close()
	quick := rig.Must(near.Match(t.Context(), search))
	defer quick.Close()
	for flips := 0; flips < 2; {
		for _, conn := range []*client.Conn{quick, slow} {
			if s := conn.Latest(); s.MyTurn() && s.Seq >= quick.Latest().Seq {
				rig.Check(t, conn.Flip(t.Context(), slices.Index(s.Room.Grid, room.Hidden), s.Room.Step))
				flips += map[*client.Conn]int{slow: 1}[conn]
			}
		}
		rig.Eventually(t, "both agree", func() bool {
			return slow.Latest().Seq == quick.Latest().Seq && slow.Latest().Room.Phase == room.Playing
		})
	}
	if n := troubles.Load(); n > 0 {
		t.Errorf("it met trouble %d times", n)
	}
}

func TestANodeThatAcceptsAndNeverAnswersIsPassedOver(t *testing.T) {
	frozen := rig.Must(rig.Listen("127.0.0.1:0"))
	defer frozen.Close()
	c, conn := sit(t, server, room.Options{})
	c.Server = "http://" + rig.StartProxy(t, server[len("http://"):], frozen.Addr().String()).Addr // the second is tried first
	rig.Must(c.Watch(t.Context(), conn.Latest().Room.Code)).Close()
}

func TestWhoeverStaysCanClaimCallOffAndPlayABot(t *testing.T) {
	t.Parallel()
	for _, off := range []bool{false, true} {
		t.Run(fmt.Sprint("off=", off), func(t *testing.T) {
			_, conn := sit(t, server, room.Options{})
			site, end := rig.NewSite(t, server), map[bool]func(context.Context) error{false: conn.Claim, true: conn.CallOff}[off]
			site.Join(conn.Latest().Room.Code, site.Player("Ben")).Close()
			rig.Eventually(t, "Ben is away", func() bool { return conn.Latest().Room.ClaimFrom() != 0 })
			if err := end(t.Context()); !errors.Is(err, protocol.TooSoon) {
				t.Fatalf("at once it gives %v", err)
			}
			<-time.After(time.Duration(int64(conn.Latest().Room.ClaimFrom())-conn.Latest().Now) * time.Millisecond) // the rule under test
			rig.Eventually(t, "it is allowed", func() bool { return end(t.Context()) == nil })
			if v := conn.Latest().Room; v.Ending != room.EndedByClaim || (len(v.Winners) == 0) != off {
				t.Errorf("got %s", rig.JSON(v))
			}
			rig.Check(t, conn.ReplaceWithBots(t.Context(), bot.Easy))
			if v := conn.Latest().Room; v.Phase != room.Playing || v.Players[1].Bot != bot.Easy {
				t.Errorf("got %s", rig.JSON(v))
			}
		})
	}
}

func TestRefusalsAreTyped(t *testing.T) {
	c, conn := sit(t, server, room.Options{Seats: new(1)})
	ctx := t.Context()
	rig.Check(t, conn.Flip(ctx, 0, 0))
	_, badOptions := c.Create(ctx, room.Options{Seats: new(9)})
	_, badToken := (&client.Client{Server: server, Token: "x"}).Join(ctx, conn.Latest().Room.Code)
	for want, got := range map[protocol.Code]error{
		protocol.BadCard: conn.Flip(ctx, 0, 1), protocol.StaleStep: conn.Flip(ctx, 1, 0), protocol.NotPlaying: conn.Rematch(ctx),
		protocol.BadRequest: badOptions, protocol.BadToken: badToken,
	} {
		if refusal, ok := errors.AsType[*protocol.Error](got); !ok || !errors.Is(got, want) || refusal.Message == "" {
			t.Errorf("got %#v, want %s", got, want)
		}
	}
}

func TestTheRefusalOfAnAbandonedCommandIsNotTakenForTheNextOnes(t *testing.T) {
	link := rig.StartProxy(t, server[len("http://"):])
	_, conn := sit(t, "http://"+link.Addr, room.Options{Seats: new(1)})
	link.Delay.Store(int64(100 * time.Millisecond))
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
}

func TestAReplacedConnEndsAndDoesNotFightBack(t *testing.T) {
	c, old := sit(t, server, room.Options{})
	newer := rig.Must(c.Join(t.Context(), old.Latest().Room.Code))
	defer newer.Close()
	for _, err := range old.States(t.Context()) {
		if err != nil && !errors.Is(err, protocol.Replaced) {
			t.Errorf("got %v", err)
		}
	}
	for _, command := range []func(context.Context) error{
		func(ctx context.Context) error { return newer.AddBot(ctx, bot.Easy) }, newer.Resign, newer.Rematch, newer.Leave,
	} {
		rig.Check(t, command(t.Context()))
	}
	if s := newer.Latest(); s.Seat != room.NoSeat || s.Room.Round != 2 || s.Room.Players[1].Wins != 1 {
		t.Errorf("got %s", rig.JSON(s))
	}
}

func TestAConnEndsWhenItsTokenDoes(t *testing.T) {
	c, conn := sit(t, server, room.Options{})
	rig.Check(t, c.SignOut(t.Context(), false))
	var last error
	for _, err := range conn.States(t.Context()) {
		last = err
	}
	if refusal, ok := errors.AsType[*protocol.Error](last); !ok || refusal.Code != protocol.BadToken || refusal.Reason.Code != "signed_out" {
		t.Errorf("got %v", last)
	}
}

func TestAReaderThatFallsBehindSkipsToTheNewest(t *testing.T) {
	_, conn := sit(t, server, room.Options{Seats: new(1), Rows: new(10), Cols: new(10)})
	for step, card := 0, 0; step < 300; card = (card + 1) % 100 {
		if conn.Latest().Room.Grid[card] == room.Hidden {
			rig.Check(t, conn.Flip(t.Context(), card, step))
			step++
		}
	}
	if s := rig.Must(conn.Next(t.Context())); s.Event.Kind != room.KindSync || s.Room.Step < 200 {
		t.Errorf("the first state to be read is a %s at step %d", s.Event.Kind, s.Room.Step)
	}
}

func TestImportingTheClientPullsInNeitherRedisNorTheTerminal(t *testing.T) {
	imports := rig.Must(exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output())
	for _, module := range regexp.MustCompile(`(?m)^\w+\.\w+/.*`).FindAll(imports, -1) {
		if !regexp.MustCompile(`^github.com/coder/websocket`).Match(module) {
			t.Errorf("it imports %s", module)
		}
	}
}

func TestADeckWithAPictureIsMadeEditedAndDeleted(t *testing.T) {
	c, _ := sit(t, server, room.Options{})
	picture := rig.Must(c.AddPicture(t.Context(), rig.Photo(rig.Drawing(8, 8, color.White), 1)))
	d := protocol.NewDeck{Pairs: [][]string{{"Oma", "Oma"}, {"Opa", "Opa"}}}
	d.Replaces = rig.Must(c.MakeDeck(t.Context(), d)).ID
	d.Images = map[string]string{"Oma": picture}
	edit := rig.Must(c.MakeDeck(t.Context(), d)).ID
	if latest := rig.Must(c.Deck(t.Context(), d.Replaces)).Latest; latest != edit || rig.Must(c.Deck(t.Context(), edit)).Images["Oma"] != picture {
		t.Errorf("the edit is %s, and the latest %s", edit, latest)
	}
	rig.Check(t, c.DeleteDeck(t.Context(), edit))
	if _, err := c.Deck(t.Context(), d.Replaces); !errors.Is(err, protocol.DeckNotFound) {
		t.Errorf("a deleted deck gives %v", err)
	}
}
