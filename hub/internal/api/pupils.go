package api

import (
	"strings"

	"flipside/hub/internal/class"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// maxAsked is more players than a device keeps.
const maxAsked = 50

// postPupil is a pupil's way into a class, and while they wait their way of saying that they are still there.
func (a *API) postPupil(req *request) (any, error) {
	var naming protocol.Naming
	player, err := a.read(req, &naming)
	if err == nil && naming.Name != "" {
		player.Name, err = a.cleanName(naming.Name, maxName)
	}
	if err != nil {
		return nil, err
	}
	c, err := a.class(req)
	if err != nil {
		return nil, err
	}
	name, err := a.Lessons.AdmitOne(req.redis(), c, lesson.Arrival{Player: player, From: req.from})
	if err == nil {
		err = a.Lessons.CheckIn(req.redis(), c.ID, map[string]protocol.Opponent{player.ID: ""})
	}
	return protocol.Attendance{Name: name, Class: a.classView(c, "")}, err
}

// getPupils tells a device which of its players are in a class. It lists nobody whose id the caller doesn't know.
func (a *API) getPupils(req *request) (any, error) {
	players := strings.Split(req.URL.Query().Get("players"), ",")
	if len(players) > maxAsked {
		return nil, refusal.New(protocol.BadRequest, "players can have %d ids", maxAsked)
	}
	c, err := a.class(req)
	if err != nil {
		return nil, err
	}
	roster := protocol.Roster{Pupils: []protocol.Attendee{}}
	for _, player := range players {
		if p, _ := c.Pupil(player); p.Name != "" {
			roster.Pupils = append(roster.Pupils, protocol.Attendee{ID: p.ID, Name: p.Name})
		}
	}
	return roster, nil
}

func (a *API) getPupil(req *request) (any, error) {
	caller, err := a.caller(req)
	if err != nil {
		return nil, err
	}
	c, err := a.class(req)
	if err != nil {
		return nil, err
	}
	player := req.PathValue("player")
	pupil, known := c.Pupil(player)
	switch {
	case caller.ID != player && caller.ID != c.Teacher:
		return nil, refusal.New(protocol.Forbidden, "only a pupil and their teacher can see their results")
	case !known || pupil.Removed:
		return nil, class.ErrNoPupil
	}
	return a.Lessons.Totals(req.redis(), c, player)
}

func (a *API) patchPupil(req *request) (any, error) {
	name, err := a.name(req)
	if err != nil {
		return nil, err
	}
	c, _, err := a.ownClass(req)
	if err == nil {
		c, err = a.Lessons.DoAndFollow(req.redis(), c.ID, class.Rename{Player: req.PathValue("player"), Name: name})
	}
	if err != nil {
		return nil, err
	}
	return c.Attendee(req.PathValue("player")), nil
}

func (a *API) postMerge(req *request) (any, error) {
	var merge protocol.Merge
	if err := req.decode(&merge); err != nil {
		return nil, err
	}
	c, _, err := a.ownClass(req)
	if err == nil {
		c, err = a.Lessons.DoAndFollow(req.redis(), c.ID, class.Merge{Player: req.PathValue("player"), Into: merge.Into})
	}
	if err != nil {
		return nil, err
	}
	return c.Attendee(merge.Into), nil
}

func (a *API) deletePupil(req *request) (any, error) {
	c, _, err := a.ownClass(req)
	if err == nil {
		_, err = a.Lessons.DoAndFollow(req.redis(), c.ID, class.Remove{Player: req.PathValue("player")})
	}
	return nil, err
}
