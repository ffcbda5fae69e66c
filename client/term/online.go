package term

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"flipside/client"
	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/room"
)

// Online says which room of which server to play in.
type Online struct {
	// Server is a server's address or an invite link. Code is a room's code, or an invite link too.
	Server, Code string
	// Name is what to be called. It defaults to the name used on that server before.
	Name string
	// Passphrase is the server's, or empty.
	Passphrase string
	// Open has a new room made with Options. With neither it nor a Code, a game that is under way is resumed, or else
	// the hub finds a match on Options.Deck.
	Open    bool
	Options room.Options
	// Deck, if not nil, is saved on the server and played with.
	Deck *deck.Deck
}

// setupTimeout is for getting into a room, which over a slow link takes a dozen round trips.
const setupTimeout = time.Minute

// PlayOnline plays on a server, as the player whose token the user's config folder keeps for it.
func (t Terminal) PlayOnline(ctx context.Context, o Online) error {
	at, code, err := newOnline(o.Server, o.Code)
	if err != nil {
		return err
	}
	if at.kept, err = loadIdentity(at.client.Server); err != nil {
		return err
	}
	setup, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	err = at.sitDown(setup, o, code)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.BadToken && refusal.Reason != nil {
		return at.kept.end(err)
	}
	if errors.Is(err, protocol.BadToken) { // the server may have been started without its data
		if err := at.kept.replace(setup, at.client); err != nil {
			return err
		}
		err = at.sitDown(setup, o, code)
	}
	if errors.Is(err, protocol.RoomFull) {
		at.Conn, err = at.client.Watch(setup, code)
	}
	if errors.Is(err, protocol.PassphraseNeeded) {
		return fmt.Errorf("%w; give it with --passphrase", err)
	} else if err != nil {
		return err
	}
	defer at.Close()
	return t.play(ctx, at)
}

// Watch spectates a room. Either of server and code may be an invite link.
func (t Terminal) Watch(ctx context.Context, server, code string) error {
	at, code, err := newOnline(server, code)
	if err != nil {
		return err
	}
	if code == "" {
		return errors.New("say which room to watch: its code, or its link")
	}
	setup, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	if at.Conn, err = at.client.Watch(setup, code); err != nil {
		return err
	}
	defer at.Close()
	return t.play(ctx, at)
}

// online is a table on a server.
type online struct {
	*client.Conn
	client *client.Client
	kept   *identity
	// troubled is when the connection's trouble began, in Unix milliseconds, or 0.
	troubled atomic.Int64
}

var inviteLink = regexp.MustCompile(`^(.*)/[rw]/([^/?#]+)/?([?#].*)?$`)

func newOnline(server, code string) (*online, string, error) {
	for _, link := range []string{server, code} {
		if m := inviteLink.FindStringSubmatch(link); m != nil {
			server, code = m[1], m[2]
		}
	}
	if server == "" {
		return nil, "", errors.New("a room's code needs its server: give --server URL, or the whole link")
	}
	if !strings.Contains(server, "://") {
		server = "http://" + server
	}
	if u, err := url.Parse(server); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, "", fmt.Errorf("%q is no server's address; it should look like https://example.org", server)
	}
	at := &online{}
	at.client = &client.Client{
		Server:  strings.TrimRight(server, "/"),
		Trouble: func(error) { at.troubled.CompareAndSwap(0, time.Now().UnixMilli()) },
	}
	return at, code, nil
}

func (at *online) sitDown(ctx context.Context, o Online, code string) (err error) {
	if err := at.kept.introduce(ctx, at.client, o.Name); err != nil {
		return err
	}
	if o.Passphrase != "" {
		if err := at.client.GivePassphrase(ctx, o.Passphrase); err != nil {
			return err
		}
	}
	if code == "" && at.underWay(ctx) {
		code = at.kept.Room
	}
	if code == "" && o.Deck != nil {
		if o.Options.Deck, err = at.saveDeck(ctx, o.Deck); err != nil {
			return err
		}
	}
	if code == "" && o.Open {
		if code, err = at.client.Create(ctx, o.Options); err != nil {
			return err
		}
	}
	if code == "" {
		at.Conn, err = at.client.Match(ctx, protocol.Search{Deck: o.Options.Deck})
	} else {
		at.Conn, err = at.client.Join(ctx, code)
	}
	return err
}

// underWay reports whether the player is still in a game in the room that they were last in.
func (at *online) underWay(ctx context.Context) bool {
	if at.kept.Room == "" {
		return false
	}
	v, err := at.client.Room(ctx, at.kept.Room)
	return err == nil && v.Phase == room.Playing &&
		slices.ContainsFunc(v.Players, func(p *room.Player) bool { return p != nil && p.ID == at.kept.ID && !p.Out })
}

// saveDeck sends the pairs as they were read here, so that the server has nothing to guess.
func (at *online) saveDeck(ctx context.Context, d *deck.Deck) (string, error) {
	var items strings.Builder
	for _, pair := range d.Pairs {
		fmt.Fprintf(&items, "\"%s\",\"%s\"\n", strings.ReplaceAll(pair[0], `"`, `""`), strings.ReplaceAll(pair[1], `"`, `""`))
	}
	saved, err := at.client.SaveDeck(ctx, protocol.PastedList{Items: items.String(), Heading: new(false), Separator: "comma"})
	return saved.ID, err
}

// Next also notes which room the player is in, so that running the command again resumes the seat.
func (at *online) Next(ctx context.Context) (client.State, error) {
	state, err := at.Conn.Next(ctx)
	at.troubled.Store(0)
	if err == nil && state.Seat != room.NoSeat && at.kept.Room != state.Room.Code {
		at.kept.Room = state.Room.Code
		err = at.kept.save()
	}
	return state, err
}

func (at *online) Review(ctx context.Context, game string) (protocol.Review, error) {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	return at.client.Review(ctx, game)
}

func (at *online) Invite(code string) string { return at.client.Server + "/r/" + code }

func (at *online) Reconnecting() bool {
	since := at.troubled.Load()
	return since != 0 && time.Now().UnixMilli()-since > 1000
}
