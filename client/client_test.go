package client_test

import (
	"context"
	"errors"
	"image/color"
	"os/exec"
	"regexp"
	"testing"

	"flipside/client"
	"flipside/game"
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

func TestAConnGivesHelpAndChoosesTheRules(t *testing.T) {
	t.Parallel()
	c, ctx := &client.Client{Server: server}, t.Context()
	rig.Must(c.Register(ctx, "Ada"))
	conn := rig.Must(c.Join(ctx, rig.Must(c.Create(ctx, room.Options{Rows: new(2), Cols: new(3), Team: true}))))
	defer conn.Close()
	for range 2 { // the second time there is nothing to do
		rig.Check(t, conn.Help(ctx, 0, 2))
	}
	if err := conn.Help(ctx, 1, 2); !errors.Is(err, protocol.BadMessage) || conn.Latest().Room.Players[0].Help != 2 {
		t.Errorf("help for a free seat gives %v in %s", err, rig.JSON(conn.Latest()))
	}
	for range 2 {
		rig.Check(t, conn.Choose(ctx, room.Choice{Rules: game.Rules{Open: true}}))
		rig.Check(t, conn.Help(ctx, 0, 2))
	}
	rig.Check(t, conn.EndHelp(ctx))
	if v := conn.Latest().Room; v.Team || len(v.Faces) != 6 || v.Helping {
		t.Errorf("got %s", rig.JSON(v))
	}
}
