package rig

import (
	"image/color"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"flipside/hub/protocol"
)

// A Limit is one line of docs/limits.md, and a way to count against it.
type Limit struct {
	// What is named in the refusal.
	What      string
	Most      int
	PerSecond float64
	Try       func(*Site) Answer
}

// Limits returns those on an address, given a player's token and a room's code.
func Limits(token, code string) []Limit {
	call := func(request, body string) func(*Site) Answer {
		return func(s *Site) Answer { return s.Call(request, token, body) }
	}
	player, _, _ := strings.Cut(token, ".")
	return []Limit{
		{"new players", 200, 0.2, call("POST /api/v1/players", `{"name":"Ada"}`)},
		{"new rooms", 300, 1, call("POST /api/v1/rooms", `{}`)},
		{"new decks", 100, 1.0 / 60, call("POST /api/v1/decks", `{"items":"a\nb"}`)},
		{"lists to read", 200, 2, call("POST /api/v1/decks/preview", `{"items":"a\nb"}`)},
		{"new pictures", 600, 0.2, call("POST /api/v1/pictures", string(Photo(Drawing(8, 8, color.White), 1)))},
		{"pictures fetched", 20_000, 200, call("GET /api/v1/pictures/none", "")},
		{"calls of pupils who wait", 2000, 400, call("POST /api/v1/classes/none/pupils", `{}`)},
		{"wrong room codes", 200, 0.5, call("GET /api/v1/rooms/222222", "")},
		{"new keys and devices", 400, 1, call("POST /api/v1/me/keys", `{"short":true}`)},
		{"changes of name", 200, 0.2, call("PATCH /api/v1/players/"+player, `{"name":"Ada"}`)},
		{"downloads", 100, 1.0 / 60, call("GET /api/v1/me/data", "")},
		{"wrong keys", 60, 1.0 / 30, call("POST /api/v1/tokens", `{"key":"22222222"}`)},
		{"games and decks stored", 16 << 20 / (2000*124 + 201), 0, call("POST /api/v1/decks", LongList(2000))},
		{"requests", 2000, 100, call("GET /api/v1/games/none", "")},
		{"sockets", 500, 0, func(s *Site) Answer {
			conn, answer := s.Open(code)
			if conn != nil {
				s.Listen(conn).Greet(`{"type":"watch"}`)
			}
			return answer
		}},
	}
}

// LongList is the body that saves a deck of so many long pairs. It is stored as 124 bytes a pair, and 201 more.
func LongList(pairs int) string {
	var items strings.Builder
	for i := range pairs {
		items.WriteString(strings.Repeat("a", 54) + strconv.Itoa(1000+i) + "," + strings.Repeat("b", 54) + strconv.Itoa(1000+i) + `\n`)
	}
	return `{"items":"` + items.String() + `"}`
}

// Reach counts against the limit until it refuses, which must be just past its value, allowing for what has come back
// meanwhile.
func (l Limit) Reach(t testing.TB, s *Site) {
	t.Helper()
	began := time.Now()
	for allowed := 0; allowed <= l.Most+int(l.PerSecond*time.Since(began).Seconds())+1; allowed++ {
		a := l.Try(s)
		if a.Status == 0 || a.Status >= http.StatusInternalServerError || time.Since(began) > 4*Patience {
			t.Fatalf("%s, after %d in %v: got %d %s", l.What, allowed, time.Since(began), a.Status, a.Body)
		} else if a.Status != http.StatusTooManyRequests {
			continue
		}
		if allowed < l.Most || a.Code != protocol.RateLimited || !strings.Contains(a.Message, l.What) || a.Header.Get("Retry-After") == "" {
			t.Errorf("after %d of %d %s: %s, Retry-After %q", allowed, l.Most, l.What, a.Body, a.Header.Get("Retry-After"))
		}
		return
	}
	t.Errorf("%s are not limited to %d", l.What, l.Most)
}

// PlayClass has so many pupils register, join a class and play a game, all at once.
func PlayClass(t testing.TB, s *Site, pupils int) {
	t.Helper()
	class := Ask[protocol.Class](s, "POST /api/v1/classes", s.Player("Teacher").Token, `{}`)
	socks := make([]*Sock, pupils)
	var group sync.WaitGroup
	for i := range socks {
		group.Go(func() {
			pupil := s.Player("Pupil")
			socks[i] = s.Join(s.Match(pupil, JSON(protocol.Search{Class: class.ID})), pupil)
		})
	}
	if group.Wait(); t.Failed() {
		t.FailNow()
	}
	tables := map[string]Table{}
	for _, sock := range socks {
		if tables[sock.Room.Code] == nil {
			tables[sock.Room.Code] = make(Table, 2)
		}
		tables[sock.Room.Code][sock.Seat] = sock
	}
	if len(tables) != pupils/2 {
		t.Fatalf("%d pupils are in %d rooms", pupils, len(tables))
	}
	for _, table := range tables {
		group.Go(func() { Seated(table...).Finish() })
	}
	group.Wait()
}
