package limit

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

var home = netip.MustParseAddr("203.0.113.7")

func TestEachAllowanceEndsAtItsFigureAndComesBackWhenItSays(t *testing.T) {
	for kind, most := range map[Kind]int{Requests: 2000, Players: 200, Rooms: 300, Decks: 100, Previews: 200, WrongCodes: 200, StoredBytes: 16 << 20} {
		synctest.Test(t, func(t *testing.T) {
			table := NewTable(1)
			if err := table.For(home).Take(kind, most); err != nil {
				t.Fatalf("%d %s: %v", most, rules[kind].what, err)
			}
			exceeded, ok := errors.AsType[*Exceeded](table.For(home).Take(kind, 1))
			if !ok || table.For(home.Next()).Take(kind, 1) != nil {
				t.Fatalf("one more of %s is allowed, or a neighbour is refused", rules[kind].what)
			}
			time.Sleep(time.Duration(exceeded.Seconds()) * time.Second)
			if err := table.For(home).Take(kind, 1); err != nil {
				t.Errorf("after the wait that it named: %v", err)
			}
		})
	}
}

func TestGaugesAndSocketsEndAtTheirFigures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, doubled := NewTable(1).For(home), NewTable(2).For(home)
		socket := a.NewSocket()
		for i, c := range []struct {
			take func() error
			most int
		}{{a.Sockets().Open, 500}, {a.Connections().Open, 1000}, {a.Uploads().Open, 16}, {doubled.Sockets().Open, 1000}, {socket.Message, 400}, {socket.Reaction, 5}} {
			n := 0
			for n <= c.most && c.take() == nil {
				n++
			}
			if n != c.most {
				t.Errorf("limit %d allows %d, want %d", i, n, c.most)
			}
		}
	})
}

func TestAnIPv6NetworkIsOneAddress(t *testing.T) {
	table := NewTable(1)
	of := func(ip string) *Address { return table.For(netip.MustParseAddr(ip)) }
	if of("2001:db8::1") != of("2001:db8::ffff:2") || of("2001:db8::1") == of("2001:db8:0:1::1") || of("::ffff:203.0.113.7") != of("203.0.113.7") {
		t.Error("addresses are not grouped by /64, or a mapped IPv4 address is not itself")
	}
}

func TestTheTableIsBoundedAndForgetsOnlyTheRested(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := NewTable(1)
		connected := table.For(home)
		_ = connected.Sockets().Open()
		for i, ip := 0, netip.MustParseAddr("10.0.0.0"); i < maxAddresses+100; i, ip = i+1, ip.Next() {
			_ = table.For(ip).Take(Players, 1)
		}
		if table.Forget(); len(table.known) != maxAddresses {
			t.Errorf("%d addresses are known, want %d", len(table.known), maxAddresses)
		}
		time.Sleep(time.Minute)
		if table.Forget(); len(table.known) != 1 || table.For(home) != connected {
			t.Errorf("%d addresses are known, want only the one with a socket", len(table.known))
		}
	})
}

func TestForwardedAddressesCountOnlyFromTrustedProxies(t *testing.T) {
	proxies := Proxies{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range [][3]string{
		{"198.51.100.1:5", "203.0.113.7", "198.51.100.1"},
		{"10.0.0.2:5", "203.0.113.7", "203.0.113.7"},
		{"10.0.0.2:5", "192.0.2.9, 203.0.113.7, 10.0.0.3", "203.0.113.7"},
		{"10.0.0.2:5", "10.9.9.9", "10.9.9.9"},
		{"[::ffff:10.0.0.2]:5", "[2001:db8::1]:80", "2001:db8::1"},
		{"10.0.0.2:5", "nonsense", "10.0.0.2"},
		{"10.0.0.2:5", "", "10.0.0.2"},
	} {
		if got := proxies.Caller(&http.Request{RemoteAddr: c[0], Header: http.Header{"X-Forwarded-For": {c[1]}}}); got.String() != c[2] {
			t.Errorf("from %s for %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestPupilsBringSharesThatAStrangerCannotUseAndThatLapse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := NewTable(1)
		count := func(a *Address, kind Kind) (n int) {
			for a.Take(kind, 1) == nil {
				n++
			}
			return n
		}
		for i := range 2 * (maxPupils + 100) {
			table.For(home).AddPupil(strconv.Itoa(i / 2))
		}
		stranger, pupil := table.For(home).As("stranger"), table.For(home).As("0")
		if got := fmt.Sprint(count(stranger, Pictures), count(pupil, Pictures), count(table.For(home.Next()).As("0"), Pictures)); got != "600 20000 600" {
			t.Errorf("a stranger, the pupils after them, and a pupil at home may send %s pictures", got)
		}
		if table.For(home).AddPupil("0"); count(pupil, Pictures) > 0 {
			t.Error("a pupil who comes again brings another share")
		}
		time.Sleep(pupilLife + time.Second)
		table.Forget()
		if got := count(table.For(home).As("0"), Pictures); got != 600 || table.pupils.Load() != 0 {
			t.Errorf("once they have long been away, one may send %d, and %d are remembered", got, table.pupils.Load())
		}
	})
}
