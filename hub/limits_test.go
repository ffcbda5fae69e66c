package hub

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// behindProxy starts a node that believes X-Forwarded-For, and returns a way to call it from any address.
func behindProxy(t *testing.T) (from func(ip string) *rig.Site) {
	n := startWith(t, Config{Redis: rig.StartRedis(t).URL, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}})
	return func(ip string) *rig.Site {
		site := rig.NewSite(t, n.URL)
		site.Header.Set("X-Forwarded-For", ip)
		return site
	}
}

// bytesLeft uses up what an address may still store, and returns how much that was, to within a small deck.
func bytesLeft(site *rig.Site, token string) (left int) {
	for _, pairs := range []int{2000, 200, 20, 2} {
		list := rig.LongList(pairs)
		for site.Call("POST /api/v1/decks", token, list).Status == http.StatusCreated {
			left += pairs*124 + 201
		}
	}
	return left
}

func TestEachGameIsChargedOnceHoweverItBegan(t *testing.T) {
	t.Parallel()
	const games = 100
	from := behindProxy(t)
	site, began := from("198.51.100.1"), time.Now()
	table := site.Duel(site, `{}`)
	for range games / 2 {
		site.Room(table[0].Player, `{}`)
		table[0].Send(`{"type":"resign"}`)
		table[0].Phase(room.Over)
		table[1].Phase(room.Over)
		table.Rematch()
	}
	left := bytesLeft(site, table[0].Player.Token)
	cameBack := int(time.Since(began).Hours() / 24 * (2 << 20))
	each := (16<<20 + cameBack - left) / games
	if perDay := 2 << 20 / each; perDay < 2000 || perDay > 2500 {
		t.Errorf("a game costs %d bytes, which is %d a day", each, perDay)
	}
}

func TestARaceThatIsLostInMatchingCostsNoRoom(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	link := rig.StartProxy(t, redis.Addr)
	near, far := start(t, redis.URL), startWith(t, Config{Redis: "redis://" + link.Addr})
	for range 6 { // the far node finds the queue empty, and the near one opens a room before it can
		slow, quick := near.Player("Slow"), near.Player("Quick")
		redis.Do("CONFIG", "RESETSTAT")
		link.Delay.Store(int64(100 * time.Millisecond))
		assigned := make(chan string)
		go func() { assigned <- far.Match(slow, `{}`) }()
		rig.Eventually(t, "the far node has read the queue", func() bool { return redis.Says("cmdstat_mget", "INFO", "commandstats") })
		first := near.Join(near.Match(quick, `{}`), quick)
		rig.Seated(first, near.Join(<-assigned, slow))
	}
	link.Delay.Store(0)
	// A room comes back each second, which would hide the loss. Bytes come back far more slowly.
	if spent := 16<<20 - bytesLeft(far.Site, near.Player("Ada").Token); spent > 2000 {
		t.Errorf("the address has spent %d bytes", spent)
	}
}

func TestAForwardedAddressFromAStrangerCountsForNothing(t *testing.T) {
	t.Parallel()
	n := startWith(t, Config{})
	for i := 0; n.Call("POST /api/v1/players", "", `{"name":"Ada"}`).Status != 429; i++ {
		if n.Header.Set("X-Forwarded-For", fmt.Sprint("198.51.100.", i%250)); i > 300 {
			t.Fatal("each forged address got an allowance of its own")
		}
	}
}

func TestAClassOfSixtyBehindOneAddressMeetsNoLimit(t *testing.T) {
	t.Parallel()
	rig.PlayClass(t, startWith(t, Config{Redis: rig.StartRedis(t).URL}).Site, 60)
}

func TestASocketThatSaysTooMuchIsToldSoAndStaysOpen(t *testing.T) {
	t.Parallel()
	n := startWith(t, Config{})
	table := n.Duel(n.Site, `{}`)
	sock := table.Waiter()
	for range 5 {
		sock.Send(`{"type":"react","emoji":"👍"}`)
		sock.Expect("reaction")
	}
	sock.Send(`{"type":"react","emoji":"👍"}`)
	sock.Refused(protocol.RateLimited)
	sent := 6
	for ; ; sent++ {
		if sock.Flip(0); sock.Expect("error").Code == protocol.RateLimited {
			break
		}
	}
	if sent < 400 {
		t.Errorf("refused after %d messages", sent)
	}
	rig.Eventually(t, "it is heard again", func() bool { sock.Send(`{"type":"ping"}`); return sock.Next().Type == "pong" })
}

func TestSizeLimitsStayWithoutRateLimits(t *testing.T) {
	t.Parallel()
	n := start(t, "")
	ada := n.Player("Ada")
	padded := func(json string, size int) string { return json + strings.Repeat(" ", size-len(json)) }
	code := n.Room(ada, padded(`{}`, 16<<10))
	fails(t, n.Call("POST /api/v1/rooms", ada.Token, padded(`{}`, 16<<10+1)), 413, "too_large")
	fails(t, n.Call("POST /api/v1/decks", ada.Token, `{"items":"`+padded(`a`, 1<<20+1)+`"}`), 413, "too_large")

	sock := n.Watch(code)
	sock.Send("%s", padded(`{"type":"ping"}`, 4<<10))
	sock.Expect("pong")
	sock.Send("%s", padded(`{"type":"ping"}`, 4<<10+1))
	if closed := sock.Expect("closed"); closed.Status != websocket.StatusMessageTooBig {
		t.Errorf("got %s", closed.Raw)
	}

	n.Header.Set("Content-Type", "text/plain")
	rig.Ask[any](n.Site, "POST /api/v1/decks", ada.Token, padded("a\nb\n", 1<<20))
	fails(t, n.Call("POST /api/v1/decks", ada.Token, padded("a\nb\n", 1<<20+1)), 413, "too_large")
	for size, want := range map[int]int{16<<10 - 200: 200, 16<<10 + 1: 431} {
		for _, earlier := range []int{0, 1} {
			site := rig.NewSite(t, n.URL)
			for range earlier {
				site.Call("GET /healthz", "", "")
			}
			site.Header.Set("Padding", strings.Repeat("x", size))
			if got := site.Call("GET /healthz", "", "").Status; got != want {
				t.Errorf("after %d requests on its connection, a header of %d bytes got %d, want %d", earlier, size, got, want)
			}
		}
	}
}

func (n *node) connect(t *testing.T, sends string) net.Conn {
	conn := rig.Must(new(net.Dialer).DialContext(t.Context(), "tcp", n.addr))
	t.Cleanup(func() { _ = conn.Close() })
	rig.Check(t, conn.SetDeadline(time.Now().Add(rig.Patience)))
	_, _ = io.WriteString(conn, sends) // the node may have hung up already
	return conn
}

func TestAnAddressHoldsOnlySoManyConnectionsAndANodeSoManySockets(t *testing.T) {
	t.Parallel()
	n := startWith(t, Config{MaxSockets: 2})
	code := n.Duel(n.Site, `{}`)[0].Room.Code
	_, refusal := n.Open(code)
	fails(t, refusal, 503, "as many sockets")

	answers := func() (*http.Response, error) {
		return http.ReadResponse(bufio.NewReader(n.connect(t, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")), nil)
	}
	kept := 0
	for range 600 {
		res, err := answers()
		rig.Check(t, err)
		if rig.Check(t, res.Body.Close()); !res.Close {
			kept++
		}
	}
	if kept < 497 || kept > 500 { // the site above has some open
		t.Errorf("%d idle connections were kept for one address", kept)
	}
	for range 501 {
		n.connect(t, "")
	}
	if res, err := answers(); err == nil {
		t.Errorf("one address has over 1,000 connections, and got %s (%v)", res.Status, res.Body.Close())
	}
	if log := n.log.String(); !strings.Contains(log, "--limit-scale") || !strings.Contains(log, "--max-sockets") {
		t.Errorf("the log names no flag:\n%s", log)
	}
}

func TestSocketsFromAnotherOriginAreRefusedUnlessAllowed(t *testing.T) {
	t.Parallel()
	n := startWith(t, Config{AllowedOrigins: []string{"https://friend.example"}})
	code := n.Room(n.Player("Ada"), `{}`)
	for origin, want := range map[string]int{n.URL: 101, "https://friend.example": 101, "http://friend.example": 403, "https://foe.example": 403, "null": 403} {
		n.Header.Set("Origin", origin)
		_, got := n.Open(code)
		if cors := n.Call("OPTIONS /api/v1/rooms", "", "").Header.Get("Access-Control-Allow-Origin"); got.Status != want || (cors != "") != (origin == "https://friend.example") {
			t.Errorf("%s: got %d and CORS %q, want %d", origin, got.Status, cors, want)
		}
	}
}
