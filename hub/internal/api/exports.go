package api

import (
	"cmp"
	"strconv"
	"time"

	"flipside/hub/internal/class"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/markbook"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/language"
	"flipside/internal/reason"
)

const (
	// A workbook has so many lines of pupils by lesson, and so many words.
	workbookLines, workbookWords = 30_000, 200
	workbookType                 = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

// Programs read an export's headings, so Accept-Language doesn't change them.
func exportLanguage(req *request) *language.Language {
	return language.Choose(req.URL.Query().Get("lang"))
}

func (a *API) getClassResults(req *request) (any, error) {
	o, err := a.overview(req)
	if err != nil {
		return nil, err
	}
	marks, err := a.marks(req, o, o.asked)
	return csvDownload("results.csv", markbook.CSV(exportLanguage(req), marks)), err
}

// marks returns each pupil's line for a lesson, or for all.
func (a *API) marks(req *request, o overview, lesson protocol.Lesson) ([]protocol.Pupil, error) {
	ranked, err := a.Lessons.Ranking(req.redis(), o.Class, lesson)
	return markbook.Marks(ranked, o.Progress(o.whereabouts, lesson.Lesson, ranked)), err
}

func (a *API) getClassWorkbook(req *request) (any, error) {
	o, err := a.overview(req)
	if err != nil {
		return nil, err
	}
	lessons := o.Lessons
	if o.asked.Lesson != class.All {
		lessons = []protocol.Lesson{o.asked}
	}
	if len(lessons)*len(o.Pupils) > workbookLines {
		return nil, reason.Give(refusal.New(protocol.TooMany, "a workbook can have %d lines of pupils by lesson; ask for one lesson", workbookLines), "workbook_too_long")
	}
	zone, err := zoneAsked(req)
	if err == nil {
		err = req.from.Take(limit.Downloads, 1)
	}
	if err != nil {
		return nil, err
	}
	select {
	case a.workbooks <- struct{}{}:
		defer func() { <-a.workbooks }()
	case <-req.Context().Done():
		return nil, refusal.New(protocol.BadRequest, "the request ended before its workbook was written")
	}
	book := markbook.Book{Language: exportLanguage(req), Zone: zone}
	deckNames := map[string]string{}
	for _, lesson := range lessons {
		req.done() // each reading has its own time
		marks, err := a.marks(req, o, lesson)
		if _, read := deckNames[lesson.Deck]; err == nil && !read {
			deckNames[lesson.Deck], err = a.deckName(req, lesson.Deck)
		}
		if err != nil {
			return nil, err
		}
		book.Lessons = append(book.Lessons, markbook.Lesson{Lesson: lesson, Cards: deckNames[lesson.Deck], Marks: marks})
	}
	book.Words, err = a.Lessons.Results(req.redis(), o.Class, o.asked, workbookWords)
	if err != nil {
		return nil, err
	}
	file, err := book.Write()
	return attachment("results.xlsx", workbookType, file), err
}

// zoneAsked reads the caller's offset from UTC, in minutes.
func zoneAsked(req *request) (*time.Location, error) {
	const most = 14 * 60
	minutes, err := strconv.Atoi(cmp.Or(req.URL.Query().Get("offset"), "0"))
	if err != nil || minutes < -most || minutes > most {
		return nil, refusal.New(protocol.BadRequest, "offset must be the minutes by which your clock is ahead of UTC, from %d to %d", -most, most)
	}
	return time.FixedZone("", 60*minutes), nil
}

// deckName returns a deck's, or "" if it has gone.
func (a *API) deckName(req *request, id string) (string, error) {
	switch d, err := a.Ledger.Deck(req.redis(), id); {
	case err == nil:
		return cmp.Or(exportLanguage(req).Text("decks."+id), d.Name), nil
	case store.Unanswered(err):
		return "", err
	}
	return "", nil
}
