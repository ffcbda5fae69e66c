package rig

import "flipside/hub/protocol"

// A Classroom is a class, and its teacher at one site.
type Classroom struct {
	protocol.Class
	*Site
	Teacher protocol.Identity
}

// Classroom has a new teacher start a class.
func (s *Site) Classroom(options string) Classroom {
	s.t.Helper()
	teacher := s.Player("Ms Okafor")
	return Classroom{Ask[protocol.Class](s, "POST /api/v1/classes", teacher.Token, options), s, teacher}
}

// Ask makes one of the teacher's requests, to a path below the class's.
func (c Classroom) Ask(method, path, body string) Answer {
	return c.Call(method+" /api/v1/classes/"+c.ID+path, c.Teacher.Token, body)
}

// Change makes one that must then show in the class.
func (c Classroom) Change(body string) {
	c.t.Helper()
	Holds(c.t, c.Ask("PATCH", "", body).Body, body)
}

// Search has a pupil ask for a partner.
func (c Classroom) Search(pupil protocol.Identity) Answer {
	return c.Call("POST /api/v1/match", pupil.Token, `{"class":"`+c.ID+`"}`)
}

// Sit has a pupil ask for a partner at some site, and join the room.
func (c Classroom) Sit(at *Site, pupil protocol.Identity) *Sock {
	c.t.Helper()
	return at.Join(at.Match(pupil, `{"class":"`+c.ID+`"}`), pupil)
}

// Reports waits until the report has at least these fields.
func (c Classroom) Reports(want string) protocol.ClassReport {
	c.t.Helper()
	var body string
	defer func() {
		if c.t.Failed() {
			c.t.Log("the report is", body)
		}
	}()
	Eventually(c.t, "the report holds "+want, func() bool {
		body = c.Ask("GET", "/report", "").Body
		return Lacks(body, want) == ""
	})
	return Decode[protocol.ClassReport](body)
}
