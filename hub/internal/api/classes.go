package api

import (
	"maps"
	"slices"
	"strconv"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/results"
	"flipside/hub/protocol"
	"flipside/internal/text"
	"flipside/room"
)

// classSize is roughly the bytes in Redis of a class that has played.
const classSize = 8 << 10

func (a *API) postClass(req *request) (any, error) {
	var body struct {
		Deck        string `json:"deck"`
		Rows        *int   `json:"rows"`
		Cols        *int   `json:"cols"`
		TurnSeconds *int   `json:"turnSeconds"`
	}
	teacher, err := a.read(req, &body)
	if err != nil {
		return nil, err
	}
	p, err := a.Matcher.Plan(req.redis(), room.Options{Deck: body.Deck, Rows: body.Rows, Cols: body.Cols, TurnSeconds: body.TurnSeconds})
	if err == nil {
		err = a.Health.Admit(req.from, limit.Rooms, classSize)
	}
	if err != nil {
		return nil, err
	}
	class := ledger.Class{Teacher: teacher.ID, Deck: p.Settings.Deck, Rows: p.Settings.Rows, Cols: p.Settings.Cols, TurnSeconds: p.Settings.TurnSeconds}
	err = a.Ledger.CreateClass(req.redis(), &class)
	return publicClass(class), err
}

func publicClass(c ledger.Class) protocol.Class {
	return protocol.Class{ID: c.ID, Deck: c.Deck, Rows: c.Rows, Cols: c.Cols, TurnSeconds: c.TurnSeconds}
}

func (a *API) getClass(req *request) (any, error) {
	class, err := a.Ledger.Class(req.redis(), req.PathValue("id"))
	return publicClass(class), err
}

func (a *API) getClassReport(req *request) (any, error) { return a.report(req) }

func (a *API) report(req *request) (report protocol.ClassReport, err error) {
	caller, err := a.caller(req)
	if err != nil {
		return report, err
	}
	ctx := req.redis()
	class, err := a.Ledger.Class(ctx, req.PathValue("id"))
	if err != nil {
		return report, err
	}
	if class.Teacher != caller.ID {
		return report, refusal.New(protocol.Forbidden, "only the teacher who started this class can see its results")
	}
	tally, codes, err := a.Ledger.ClassTally(ctx, class.ID)
	if err != nil {
		return report, err
	}
	names, err := a.Ledger.Names(ctx, slices.Collect(maps.Keys(tally.Pupils))...)
	if err != nil {
		return report, err
	}
	report = protocol.ClassReport{Class: publicClass(class), Rooms: []room.View{}, Pupils: results.RankPupils(tally, names), Slips: results.MostSlipped(tally)}
	rooms, err := a.Rooms.Read(ctx, codes...)
	for _, f := range rooms {
		if f.Err == nil && (f.Record.Room.Phase == room.Playing || f.Record.Room.Seeking()) {
			report.Rooms = append(report.Rooms, f.Record.Room.View())
		}
	}
	return report, err
}

func (a *API) getClassResults(req *request) (any, error) {
	report, err := a.report(req)
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"rank", "name", "games", "wins", "draws", "pairs", "turns", "recalled", "slips"}}
	for _, p := range report.Pupils {
		row := []string{strconv.Itoa(p.Rank), p.Name}
		for _, n := range []int{p.Games, p.Wins, p.Draws, p.Pairs, p.Turns, p.Recalled, p.Slips} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, row)
	}
	return csvDownload("results.csv", text.CSV(rows)), nil
}
