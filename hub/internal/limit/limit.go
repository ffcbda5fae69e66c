// Package limit keeps any one address from using up a node or its Redis. Each node counts for itself, in memory.
// docs/limits.md lists the figures.
package limit

import (
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// A Kind is something that an address may do only so often.
type Kind int

// The kinds.
const (
	Requests Kind = iota
	Players
	Rooms
	Decks
	Previews
	WrongCodes
	// Keys are new keys, tokens and cookies.
	Keys
	WrongKeys
	// StoredBytes is what an address has put into Redis. The other limits stop a burst, and this one a steady drip.
	StoredBytes
	Pictures
	// PictureBytes is the same for the files.
	PictureBytes
	// PictureReads take the place of Requests, as a page fetches all of a deck's.
	PictureReads
	// Attendances take the place of Requests too, as each pupil in a lobby calls once a second.
	Attendances
	WrongPassphrases
	// Renames and Downloads each go over all that a player has.
	Renames
	Downloads
	kinds
)

var rules = [kinds]struct {
	what      string
	burst     int
	perSecond float64
}{
	Requests:         {"requests", 2000, 100},
	Players:          {"new players", 200, 1.0 / 5},
	Rooms:            {"new rooms", 300, 1},
	Decks:            {"new decks", 100, 1.0 / 60},
	Previews:         {"lists to read", 200, 2},
	WrongCodes:       {"wrong room codes", 200, 1.0 / 2},
	Keys:             {"new keys and devices", 400, 1},
	WrongKeys:        {"wrong keys", 60, 1.0 / 30},
	StoredBytes:      {"games and decks stored", 16 << 20, 2 << 20 / (24.0 * 60 * 60)},
	Pictures:         {"new pictures", 600, 1.0 / 5},
	PictureBytes:     {"pictures stored", 64 << 20, 8 << 20 / (24.0 * 60 * 60)},
	PictureReads:     {"pictures fetched", 20_000, 200},
	WrongPassphrases: {"wrong passphrases", 20, 1.0 / 60},
	Renames:          {"changes of name", 200, 1.0 / 5},
	Downloads:        {"downloads of a player's data or a workbook", 100, 1.0 / 60},
	Attendances:      {"calls of pupils who wait", 2000, 400},
}

// What an address may hold open at once.
const (
	maxSockets     = 500
	maxConnections = 1000
	maxUploads     = 16
)

// maxAddresses bounds the table. When it is full, an address that holds nothing open is forgotten for each new one.
const maxAddresses = 50_000

// Exceeded is the error of every limit.
type Exceeded struct {
	What string
	// Wait is how long until the same thing would be allowed.
	Wait time.Duration
	// OfAddress is set unless it is a socket's limit.
	OfAddress bool
}

func (e *Exceeded) Error() string {
	return fmt.Sprintf("too many %s; try again in %d s", e.What, e.Seconds())
}

// Seconds is Wait, rounded up.
func (e *Exceeded) Seconds() int { return int(e.Wait/time.Second) + 1 }

// A Table holds every address's allowances. A nil Table limits nothing.
type Table struct {
	scale int
	mu    sync.Mutex
	known map[netip.Addr]*Address
	// pupils counts those of all addresses.
	pupils atomic.Int64
}

// NewTable returns a table whose limits are scale times the usual.
func NewTable(scale int) *Table { return &Table{scale: scale, known: map[netip.Addr]*Address{}} }

// An Address is one IPv4 address or one IPv6 /64. A nil Address may do anything.
type Address struct {
	*allowances
	// pupil is set if the caller is one of the address's pupils.
	pupil bool
}

type allowances struct {
	table                         *Table
	buckets                       [kinds]*rate.Limiter
	sockets, connections, uploads Gauge
	// school is nil until the address has had a pupil.
	school atomic.Pointer[school]
}

// For returns an IP's allowances.
func (t *Table) For(ip netip.Addr) *Address {
	if t == nil {
		return nil
	}
	ip = ip.Unmap()
	if ip.Is6() {
		network, _ := ip.Prefix(64)
		ip = network.Addr()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if a := t.known[ip]; a != nil {
		return a
	}
	for other, a := range t.known {
		if len(t.known) < maxAddresses {
			break
		} else if a.idle() {
			a.forgetPupils(time.Now())
			delete(t.known, other)
		}
	}
	a := &Address{allowances: &allowances{
		table:       t,
		sockets:     Gauge{what: "sockets from this address", most: int64(maxSockets * t.scale)},
		connections: Gauge{what: "connections from this address", most: int64(maxConnections * t.scale)},
		uploads:     Gauge{what: "uploads at once from this address", most: int64(maxUploads * t.scale)},
	}}
	for kind, rule := range rules {
		a.buckets[kind] = rate.NewLimiter(rate.Limit(rule.perSecond*float64(t.scale)), rule.burst*t.scale)
	}
	t.known[ip] = a
	return a
}

// Forget drops the pupils who have long been away, and the addresses that are no different from new ones.
func (t *Table) Forget() {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for ip, a := range t.known {
		rested := a.forgetPupils(time.Now().Add(-pupilLife)) == 0 && a.idle()
		for _, bucket := range a.buckets {
			rested = rested && bucket.Tokens() >= float64(bucket.Burst())
		}
		if rested {
			delete(t.known, ip)
		}
	}
}

func (a *Address) idle() bool {
	return a.sockets.held.Load() == 0 && a.connections.held.Load() == 0 && a.uploads.held.Load() == 0
}

// Take uses up n of an allowance, or none of it and returns an *Exceeded.
func (a *Address) Take(kind Kind, n int) error {
	if a == nil || a.bucket(kind, n).AllowN(time.Now(), n) {
		return nil
	}
	return a.exceeded(kind, n)
}

// Store uses up one of an allowance and the bytes that it will fill, or neither and returns an *Exceeded.
func (a *Address) Store(kind Kind, bytes int) error {
	if err := a.Take(kind, 1); err != nil {
		return err
	}
	err := a.Take(StoredBytes, bytes)
	if err != nil {
		a.Charge(kind, -1)
	}
	return err
}

// Refund undoes a Store, for something that wasn't stored after all.
func (a *Address) Refund(kind Kind, bytes int) {
	a.Charge(kind, -1)
	a.Charge(StoredBytes, -bytes)
}

// Check returns an *Exceeded if an allowance is used up, and takes none of it.
func (a *Address) Check(kind Kind) error {
	if a == nil || a.bucket(kind, 1).Tokens() >= 1 {
		return nil
	}
	return a.exceeded(kind, 1)
}

// Charge uses up n of an allowance for something that has happened already, going into debt if it must.
func (a *Address) Charge(kind Kind, n int) {
	if a != nil {
		a.bucket(kind, n).ReserveN(time.Now(), n)
	}
}

func (a *Address) exceeded(kind Kind, n int) error {
	seconds := (float64(n) - a.buckets[kind].Tokens()) / float64(a.buckets[kind].Limit())
	return &Exceeded{rules[kind].what + " from this address", time.Duration(seconds * float64(time.Second)), true}
}

// Sockets counts the address's WebSockets.
func (a *Address) Sockets() *Gauge {
	if a == nil {
		return nil
	}
	return &a.sockets
}

// Connections counts the address's other TCP connections.
func (a *Address) Connections() *Gauge {
	if a == nil {
		return nil
	}
	return &a.connections
}

// Uploads counts the lists and pictures that the address is sending.
func (a *Address) Uploads() *Gauge {
	if a == nil {
		return nil
	}
	return &a.uploads
}
