package api

import (
	"cmp"
	"errors"
	"slices"

	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/reason"
	"flipside/room"
)

const (
	// classSize is roughly the bytes in Redis of a class that has played.
	classSize = 8 << 10
	// maxLesson is in seconds.
	maxLesson    = 24 * 60 * 60
	maxClassName = 60
)

var classPhases = []protocol.ClassPhase{protocol.ClassWaiting, protocol.ClassPlaying, protocol.ClassPaused, protocol.ClassOver}

// readChange checks what a teacher asks of a class. Its cards are those that it has, or for a new class nil.
func (a *API) readChange(req *request, o protocol.ClassOptions, c *class.Class) (class.Change, error) {
	change, now := class.Change{
		From: o.From, FromLesson: o.FromLesson, NextLesson: o.NextLesson, Phase: o.Phase, Locked: o.Locked, Until: o.Until, Name: o.Name,
		FaceUp: o.Open, ThenMemory: o.ThenMemory,
	}, a.Store.Now()
	before := cmp.Or(c, &class.Class{})
	switch {
	case c == nil && (o.NextLesson || o.FromLesson != 0):
		return change, refusal.New(protocol.BadRequest, "nextLesson and fromLesson are for a class that is being changed")
	case o.ThenMemory != nil && *o.ThenMemory && (*cmp.Or(o.Seats, new(before.Seats())) != 1 || !*cmp.Or(o.Open, &before.FaceUp)):
		return change, refusal.New(protocol.BadRequest, "thenMemory is for homework that is played face up, so it needs seats 1 and open")
	case o.Phase != "" && !slices.Contains(classPhases, o.Phase):
		return change, refusal.New(protocol.BadRequest, "phase must be waiting, playing, paused or over, not %.24q", o.Phase)
	case o.From != "" && (c == nil || !slices.Contains(classPhases, o.From)):
		return change, refusal.New(protocol.BadRequest, "from must be the phase of a class that is being changed, not %.24q", o.From)
	case o.Seats != nil && *o.Seats != 1 && *o.Seats != 2:
		return change, refusal.New(protocol.BadRequest, "seats must be 2, or 1 for homework, not %d", *o.Seats)
	case o.Seconds != nil && (*o.Seconds < 0 || *o.Seconds > maxLesson):
		return change, refusal.New(protocol.BadRequest, "seconds must be from 0 to %d, not %d", maxLesson, *o.Seconds)
	case o.Until != nil && *o.Until != 0 && (*o.Until <= now || *o.Until > now+schema.ClassLife.Milliseconds()):
		return change, reason.Give(refusal.New(protocol.BadRequest, "until must be within the coming year, in Unix milliseconds, or 0"), "bad_until")
	}
	if o.Seconds != nil {
		change.Limit = new(int64(*o.Seconds) * 1000)
	}
	if o.Name != nil && *o.Name != "" {
		name, err := a.cleanName(*o.Name, maxClassName)
		if err != nil {
			return change, err
		}
		change.Name = &name
	}
	options := room.Options{Deck: o.Deck, Rows: o.Rows, Cols: o.Cols, TurnSeconds: o.TurnSeconds, Seats: o.Seats}
	if c != nil {
		if o.Deck == "" && cmp.Or(o.Rows, o.Cols, o.TurnSeconds, o.Seats) == nil {
			return change, nil
		}
		if o.Deck == "" {
			options.Deck, options.Rows, options.Cols = c.Deck, cmp.Or(o.Rows, &c.Rows), cmp.Or(o.Cols, &c.Cols)
		}
		options.TurnSeconds, options.Seats = cmp.Or(o.TurnSeconds, &c.TurnSeconds), cmp.Or(o.Seats, new(c.Seats()))
	}
	plan, err := a.Matcher.Plan(req.redis(), options)
	change.Cards = &plan.Settings
	return change, err
}

func (a *API) postClass(req *request) (any, error) {
	options := protocol.ClassOptions{Phase: protocol.ClassPlaying}
	teacher, err := a.read(req, &options)
	if err != nil {
		return nil, err
	}
	change, err := a.readChange(req, options, nil)
	if err != nil {
		return nil, err
	}
	first, _ := class.Apply(&class.Class{Teacher: teacher.ID, Phase: protocol.ClassWaiting, Lesson: 1}, change, a.Store.Now()) // it refuses nothing
	return makeOnce(a, req, func(id string) (protocol.Class, error) {
		if err := a.Health.Admit(req.from, limit.Rooms, classSize); err != nil {
			return protocol.Class{}, err
		}
		first.ID = id
		c, err := a.Lessons.Create(req.redis(), *first)
		if err != nil {
			return protocol.Class{}, err
		}
		return a.classView(c, teacher.Name), nil
	})
}

func (a *API) classView(c lesson.Class, teacher string) protocol.Class {
	view := c.View(c.Code, a.Store.Now())
	view.Teacher = teacher
	return view
}

// class reads the class that a request's path names, by its id or its code.
func (a *API) class(req *request) (lesson.Class, error) {
	id, err := a.classID(req, req.PathValue("id"))
	if err != nil {
		return lesson.Class{}, err
	}
	return a.Lessons.Class(req.redis(), id)
}

// classID takes a class's id or its code. Wrong codes are limited along with rooms'.
func (a *API) classID(req *request, typed string) (string, error) {
	code, isCode := schema.ParseCode(typed)
	if !isCode {
		return typed, nil
	}
	if err := req.from.Check(limit.WrongCodes); err != nil {
		return "", err
	}
	id, err := a.Lessons.ID(req.redis(), code)
	if errors.Is(err, lesson.ErrNoClass) {
		req.from.Charge(limit.WrongCodes, 1)
	}
	return id, err
}

// ownClass reads the class that a request's path names, and refuses anybody but its teacher.
func (a *API) ownClass(req *request) (lesson.Class, ledger.Player, error) {
	caller, err := a.caller(req)
	if err != nil {
		return lesson.Class{}, caller, err
	}
	c, err := a.class(req)
	if err == nil && c.Teacher != caller.ID {
		err = reason.Give(refusal.New(protocol.Forbidden, "only the teacher who started this class can run it, or see its results"), "teacher_only")
	}
	return c, caller, err
}

func (a *API) getClass(req *request) (any, error) {
	c, err := a.class(req)
	if err != nil {
		return nil, err
	}
	names, err := a.Ledger.Names(req.redis(), c.Teacher)
	return a.classView(c, names[c.Teacher]), err
}

func (a *API) patchClass(req *request) (any, error) {
	var options protocol.ClassOptions
	if err := req.decode(&options); err != nil {
		return nil, err
	}
	c, teacher, err := a.ownClass(req)
	if err != nil {
		return nil, err
	}
	change, err := a.readChange(req, options, c.Class)
	if err == nil {
		c, err = a.Lessons.DoAndFollow(req.redis(), c.ID, change)
	}
	if err != nil {
		return nil, err
	}
	return a.classView(c, teacher.Name), nil
}

func (a *API) deleteClass(req *request) (any, error) {
	c, _, err := a.ownClass(req)
	if err != nil {
		return nil, err
	}
	return nil, a.Lessons.Remove(req.redis(), c.ID)
}
