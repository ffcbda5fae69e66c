package api

import (
	"slices"
	"strconv"

	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/language"
	"flipside/internal/text"
)

// An overview is all that a teacher's views are made from.
type overview struct {
	lesson.Class
	view        protocol.Class
	whereabouts class.Whereabouts
	tally       class.Tally
}

func (a *API) overview(req *request) (o overview, err error) {
	c, teacher, err := a.ownClass(req)
	if err != nil {
		return o, err
	}
	o.Class, o.view = c, a.classView(c, teacher.Name)
	o.whereabouts, err = a.Lessons.Whereabouts(req.redis(), c.ID)
	if err == nil {
		o.tally, err = a.Lessons.Tally(req.redis(), c.ID)
	}
	return o, err
}

func (a *API) getClassBoard(req *request) (any, error) {
	o, err := a.overview(req)
	if err != nil {
		return nil, err
	}
	board := o.Board(o.whereabouts, o.tally)
	board.Class = o.view
	return board, nil
}

func (a *API) getClassReport(req *request) (any, error) { return a.report(req) }

func (a *API) report(req *request) (report protocol.ClassReport, err error) {
	o, err := a.overview(req)
	if err != nil {
		return report, err
	}
	var pairs []deck.Pair
	switch d, err := a.Ledger.LatestDeck(req.redis(), o.Deck); {
	case err == nil:
		pairs = d.Pairs
	case store.Unanswered(err):
		return report, err
	}
	report = o.Report(o.whereabouts, o.tally, pairs)
	report.Class = o.view
	return report, a.nameStrangers(req, o.Class, report.Pupils, report.Latest)
}

// nameStrangers names those whom a node that keeps no rosters has let play without putting them on the roster.
func (a *API) nameStrangers(req *request, c lesson.Class, lists ...[]protocol.Pupil) error {
	var strangers []string
	for _, p := range slices.Concat(lists...) {
		if p.Name == "" {
			strangers = append(strangers, p.ID)
		}
	}
	names, err := a.Ledger.Names(req.redis(), strangers...)
	for _, pupils := range lists {
		for i, p := range pupils {
			if _, known := c.Pupil(p.ID); p.Name == "" && !known {
				pupils[i].Name = names[p.ID]
			}
		}
	}
	return err
}

func (a *API) getClassResults(req *request) (any, error) {
	report, err := a.report(req)
	if err != nil {
		return nil, err
	}
	// Programs read these headings, so Accept-Language doesn't change them.
	rows, lang := [][]string{nil}, language.Choose(req.URL.Query().Get("lang"))
	for _, key := range []string{"csv.rank", "csv.name", "csv.games", "csv.wins", "csv.draws", "csv.pairs", "csv.turns", "csv.recalled", "csv.slips"} {
		rows[0] = append(rows[0], lang.Text(key))
	}
	for _, p := range report.Pupils {
		row := []string{strconv.Itoa(p.Rank), p.Name}
		for _, n := range []int{p.Games, p.Wins, p.Draws, p.Pairs, p.Turns, p.Recalled, p.Slips} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, row)
	}
	return csvDownload("results.csv", text.CSV(rows)), nil
}
