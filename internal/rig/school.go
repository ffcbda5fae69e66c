package rig

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"flipside/hub/protocol"
	"flipside/room"
)

// A School is some classes of 30 behind one address.
type School struct {
	Classes int
	// Deck is theirs, and Pictures are its.
	Deck     string
	Pictures []string
	// Arriving is how long it takes until the last pupil has pressed Join.
	Arriving time.Duration
}

// Open has each pupil do as their page does, until all are in a game. It returns their sockets, and how many calls had to wait out a 429.
func (school School) Open(s *Site) (socks []*Sock, waits int64) {
	s.t.Helper()
	var waited atomic.Int64
	call := func(request, token, body string) string {
		answer := s.Call(request, token, body)
		for ; answer.Status == http.StatusTooManyRequests && answer.RetryAfter <= 10; answer = s.Call(request, token, body) {
			waited.Add(1)
			time.Sleep(time.Duration(answer.RetryAfter) * time.Second)
		}
		if answer.Status/100 != 2 {
			s.t.Fatalf("%s: got %d %s", request, answer.Status, answer.Body)
		}
		return answer.Body
	}
	var classes []Classroom
	for range school.Classes {
		classes = append(classes, s.Classroom(fmt.Sprintf(`{"deck":%q}`, school.Deck)))
	}
	socks = make([]*Sock, 30*school.Classes)
	var all sync.WaitGroup
	for i := range socks {
		all.Go(func() {
			time.Sleep(school.Arriving * time.Duration(i) / time.Duration(len(socks)))
			id := classes[i%len(classes)].ID
			for _, path := range []string{"server", "classes/" + id, "classes/" + id} {
				call("GET /api/v1/"+path, "", "")
			}
			pupil := Decode[protocol.Identity](call("POST /api/v1/players", "", `{"name":"Pupil"}`))
			call("POST /api/v1/classes/"+id+"/pupils", pupil.Token, `{}`)
			call("GET /api/v1/decks/"+school.Deck, "", "")
			for _, picture := range school.Pictures {
				call("GET /api/v1/pictures/"+picture, "", "")
			}
			socks[i] = s.Join(Decode[protocol.Assignment](call("POST /api/v1/match", pupil.Token, `{"class":"`+id+`"}`)).Code, pupil)
		})
	}
	if all.Wait(); s.t.Failed() {
		s.t.FailNow()
	}
	for _, sock := range socks {
		sock.Phase(room.Playing)
	}
	return socks, waited.Load()
}
