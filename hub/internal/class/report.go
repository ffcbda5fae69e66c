package class

import (
	"slices"

	"flipside/hub/protocol"
	"flipside/room"
)

// Results are those of one lesson, or of all.
type Results struct {
	Lesson protocol.Lesson
	// Pupils are ranked.
	Pupils []protocol.Pupil
	// Columns are the pairs that they have missed most: face up if any of them has played so, and otherwise by slips.
	Columns []Column
}

// Progress returns the roster, with how far each pupil has got in a lesson, or in any, whose ranking is given. A game in play counts as begun.
func (c *Class) Progress(f Whereabouts, lesson int, ranked []protocol.Pupil) []protocol.Attendee {
	mains, progress := c.mains(), map[string]protocol.Progress{}
	for _, r := range f.Rooms {
		if r.Phase == room.Playing && r.Game.Begun() && (lesson == All || c.LessonOf(r.Lesson) == lesson) {
			for _, s := range r.Seats {
				progress[mains[s.Player].ID] = protocol.Begun
			}
		}
	}
	for _, p := range ranked {
		progress[p.ID] = p.Progress
	}
	roster := c.Roster(f)
	for i, p := range roster {
		roster[i].Progress = protocol.NotBegun
		if known, begun := progress[p.ID]; begun {
			roster[i].Progress = known
		}
	}
	return roster
}

// Report returns what the teacher is told of some results, given the latest lesson's ranking too. The caller adds the class's settings.
func (c *Class) Report(f Whereabouts, of Results, latest []protocol.Pupil) protocol.ClassReport {
	report := protocol.ClassReport{
		Rooms: f.live(true), Pupils: of.Pupils, Latest: latest, Lessons: slices.Clone(c.Lessons),
		FaceUp: PlayedFaceUp(of.Pupils), Slips: []protocol.SlippedPair{}, Grid: map[string][]int{},
	}
	if of.Lesson.Lesson == All {
		report.Roster = c.Progress(f, c.Lesson, latest)
	} else {
		report.Roster = c.Progress(f, of.Lesson.Lesson, of.Pupils)
	}
	for _, column := range of.Columns {
		report.Slips = append(report.Slips, column.SlippedPair)
	}
	for _, p := range of.Pupils {
		report.Grid[p.ID] = make([]int, len(of.Columns))
		for i, column := range of.Columns {
			report.Grid[p.ID][i] = column.Pupils[p.ID]
		}
	}
	return report
}

// Board returns what the projector shows, given the latest lesson's ranking. The caller adds the class's settings.
func (c *Class) Board(f Whereabouts, latest []protocol.Pupil) protocol.ClassBoard {
	board := protocol.ClassBoard{Rooms: f.live(false), Present: []string{}, Leaders: leaders(latest)}
	for _, p := range c.Roster(f) {
		if p.Status != away {
			board.Present = append(board.Present, p.Name)
		}
	}
	return board
}
