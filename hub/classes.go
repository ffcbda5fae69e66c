package hub

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

const (
	// classSize is roughly the bytes in Redis of a class that has played.
	classSize = 8 << 10
	// slippedPairs is how many a report lists.
	slippedPairs = 10
)

func (h *Hub) postClass(req *request) (any, error) {
	var body struct {
		Deck        string `json:"deck"`
		Rows        *int   `json:"rows"`
		Cols        *int   `json:"cols"`
		TurnSeconds *int   `json:"turnSeconds"`
	}
	teacher, err := h.read(req, &body)
	if err != nil {
		return nil, err
	}
	p, err := h.plan(req.redis(), room.Options{Deck: body.Deck, Rows: body.Rows, Cols: body.Cols, TurnSeconds: body.TurnSeconds})
	if err == nil {
		err = h.admit(req.from, limit.Rooms, classSize)
	}
	if err != nil {
		return nil, err
	}
	class := store.Class{Teacher: teacher.ID, Deck: p.Deck, Rows: p.Rows, Cols: p.Cols, TurnSeconds: p.TurnSeconds}
	err = h.store.CreateClass(req.redis(), &class)
	return publicClass(class), err
}

func publicClass(c store.Class) protocol.Class {
	return protocol.Class{ID: c.ID, Deck: c.Deck, Rows: c.Rows, Cols: c.Cols, TurnSeconds: c.TurnSeconds}
}

func (h *Hub) class(ctx context.Context, id string) (store.Class, error) {
	class, err := h.store.Class(ctx, id)
	return class, orMissing(err, protocol.ClassNotFound, "there is no such class; a class lasts 30 days")
}

func (h *Hub) getClass(req *request) (any, error) {
	class, err := h.class(req.redis(), req.PathValue("id"))
	return publicClass(class), err
}

func (h *Hub) getClassReport(req *request) (any, error) { return h.report(req) }

func (h *Hub) report(req *request) (report protocol.ClassReport, err error) {
	caller, err := h.caller(req)
	if err != nil {
		return report, err
	}
	ctx := req.redis()
	class, err := h.class(ctx, req.PathValue("id"))
	if err != nil {
		return report, err
	}
	if class.Teacher != caller.ID {
		return report, refuse(protocol.Forbidden, "only the teacher who started this class can see its results")
	}
	tally, err := h.store.ClassTally(ctx, class.ID)
	if err != nil {
		return report, err
	}
	names, err := h.store.Names(ctx, slices.Collect(maps.Keys(tally.Pupils))...)
	if err != nil {
		return report, err
	}
	report = protocol.ClassReport{Class: publicClass(class), Rooms: []room.View{}, Pupils: rankPupils(tally, names), Slips: mostSlipped(tally)}
	rooms, err := h.look(ctx, tally.Rooms...)
	for _, f := range rooms {
		if f.Err == nil && (f.Record.Room.Phase == room.Playing || f.Record.Room.Seeking()) {
			report.Rooms = append(report.Rooms, f.Record.Room.View())
		}
	}
	return report, err
}

// rankPupils orders them by wins, and then by the fewest turns per pair.
func rankPupils(tally store.ClassTally, names map[string]string) []protocol.Pupil {
	pupils := []protocol.Pupil{}
	for id, t := range tally.Pupils {
		pupils = append(pupils, protocol.Pupil{
			ID: id, Name: names[id], Games: t["games"], Wins: t["win"], Draws: t["draw"],
			Pairs: t["pairs"], Turns: t["turns"], Recalled: t["recalled"], Slips: t["slip"],
		})
	}
	ahead := func(a, b protocol.Pupil) int {
		return cmp.Or(b.Wins-a.Wins, min(b.Pairs, 1)-min(a.Pairs, 1), a.Turns*b.Pairs-b.Turns*a.Pairs)
	}
	slices.SortFunc(pupils, func(a, b protocol.Pupil) int {
		return cmp.Or(ahead(a, b), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	for i := range pupils {
		if pupils[i].Rank = i + 1; i > 0 && ahead(pupils[i-1], pupils[i]) == 0 {
			pupils[i].Rank = pupils[i-1].Rank
		}
	}
	return pupils
}

func mostSlipped(tally store.ClassTally) []protocol.SlippedPair {
	slips := []protocol.SlippedPair{}
	for pair, n := range tally.Slips {
		slips = append(slips, protocol.SlippedPair{Pair: pair, Slips: n})
	}
	slices.SortFunc(slips, func(a, b protocol.SlippedPair) int { return cmp.Or(b.Slips-a.Slips, cmp.Compare(a.Pair[0], b.Pair[0])) })
	return slips[:min(len(slips), slippedPairs)]
}

func (h *Hub) getClassResults(req *request) (any, error) {
	report, err := h.report(req)
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"rank", "name", "games", "wins", "draws", "pairs", "turns", "recalled", "slips"}}
	for _, p := range report.Pupils {
		row := []string{strconv.Itoa(p.Rank), plainCell(p.Name)}
		for _, n := range []int{p.Games, p.Wins, p.Draws, p.Pairs, p.Turns, p.Recalled, p.Slips} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, row)
	}
	file := bytes.NewBufferString("\uFEFF") // without it, Excel reads UTF-8 as Windows-1252
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	err = writer.WriteAll(rows)
	return download{"results.csv", "text/csv; charset=utf-8", file.Bytes()}, err
}

// plainCell keeps a spreadsheet from running a name as a formula. One that splits lines at semicolons starts a new
// cell after each, so those count as beginnings too.
func plainCell(name string) string {
	parts := strings.Split(name, ";")
	for i, part := range parts {
		start := strings.TrimLeftFunc(part, func(r rune) bool { return r == '"' || unicode.In(r, unicode.Z, unicode.Cf) })
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
