package api

import (
	"strconv"

	"flipside/hub/internal/class"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/refusal"
	"flipside/hub/protocol"
)

// reportedPairs is how many a report lists.
const reportedPairs = 20

// An overview is what each of a teacher's views begins with. It holds no result, so it is all that a poll costs which finds nothing new.
type overview struct {
	lesson.Class
	view        protocol.Class
	whereabouts class.Whereabouts
	// asked is the lesson that the request names, or the zero Lesson for all.
	asked   protocol.Lesson
	version string
}

func (a *API) overview(req *request) (o overview, err error) {
	c, teacher, err := a.ownClass(req)
	if err != nil {
		return o, err
	}
	o.Class, o.view = c, a.classView(c, teacher.Name)
	o.asked, err = lessonAsked(req, c)
	if err == nil {
		o.whereabouts, err = a.Lessons.Whereabouts(req.redis(), c.ID)
	}
	if err == nil {
		o.version, err = a.Lessons.Version(req.redis(), c, o.whereabouts, o.asked.Lesson, teacher.Name)
	}
	return o, err
}

func lessonAsked(req *request, c lesson.Class) (protocol.Lesson, error) {
	query := req.URL.Query()
	switch n, err := strconv.Atoi(query.Get("lesson")); {
	case !query.Has("lesson"):
		return protocol.Lesson{}, nil
	case query.Get("lesson") == "latest":
		return c.Latest(), nil
	case err != nil || n < 1:
		return protocol.Lesson{}, refusal.New(protocol.BadRequest, "lesson must be a number from 1, or latest, not %.24q", query.Get("lesson"))
	default:
		return c.Numbered(n)
	}
}

func (a *API) getClassBoard(req *request) (any, error) {
	o, err := a.overview(req)
	if err != nil || o.version == req.URL.Query().Get("seen") {
		return unchanged{}, err
	}
	latest, err := a.Lessons.Ranking(req.redis(), o.Class, o.Latest())
	board := o.Board(o.whereabouts, latest)
	board.Class, board.Version = o.view, o.version
	return board, err
}

func (a *API) getClassReport(req *request) (any, error) {
	o, err := a.overview(req)
	if err != nil || o.version == req.URL.Query().Get("seen") {
		return unchanged{}, err
	}
	results, err := a.Lessons.Results(req.redis(), o.Class, o.asked, reportedPairs)
	if err != nil {
		return nil, err
	}
	latest := results.Pupils
	if o.asked != o.Latest() {
		latest, err = a.Lessons.Ranking(req.redis(), o.Class, o.Latest())
	}
	report := o.Report(o.whereabouts, results, latest)
	report.Class, report.Version = o.view, o.version
	return report, err
}
