// Package class is the rules of a class: who is in it, where its lesson stands, who meets whom, which pairs they are
// dealt, and what its teacher is told.
//
// It is pure, like package room. A class, a command and the time go into [Apply], and a new class comes out. It does no
// I/O, reads no clock and starts no goroutine. Times are Unix milliseconds.
package class

import (
	"errors"

	"flipside/hub/protocol"
	"flipside/internal/reason"
)

// The refusals.
var (
	ErrClosed  = errors.New("the class isn't playing just now")
	ErrChanged = errors.New("the class is no longer in the phase or the lesson that you saw, so nothing was changed")
	ErrLocked  = errors.New("the teacher has locked this class, so nobody new can join")
	ErrRemoved = errors.New("the teacher has taken you out of this class")
	ErrFull    = reason.Give(errors.New("a class can have 2,000 pupils"), "class_full", "most", maxPupils)
	ErrNoPupil = errors.New("this class has no such pupil")

	ErrNoLesson       = errors.New("this class has no such lesson")
	ErrTooManyLessons = reason.Give(errors.New("a class can have 1,000 lessons"), "too_many_lessons", "most", maxLessons)
)

// A Class is all of one but its rooms and its results. Treat it as immutable. Its JSON is stored, so a field's name is
// for good.
type Class struct {
	ID          string `json:"-"`
	Teacher     string `json:"teacher"`
	Deck        string `json:"deck"`
	Rows        int    `json:"rows"`
	Cols        int    `json:"cols"`
	TurnSeconds int    `json:"turnSeconds"`

	// A class that was stored with only those has no Phase.
	Name     string              `json:"name"`
	Made     int64               `json:"made"`
	Homework bool                `json:"homework"`
	Phase    protocol.ClassPhase `json:"phase"`
	Locked   bool                `json:"locked"`
	Lesson   int                 `json:"lesson"`
	// Limit is a lesson's length, or 0. It runs out at Ends while the class is playing, and Left of it remains while paused.
	Limit int64 `json:"limit"`
	Ends  int64 `json:"ends"`
	Left  int64 `json:"left"`
	// Until is when the class ends in any case, or 0.
	Until  int64   `json:"until"`
	Pupils []Pupil `json:"pupils"`
	// Revisions counts the changes that its rooms have to follow.
	Revisions int `json:"orders"`

	// A class that was stored with none of the rest has no Lessons, until it has been through [Upgrade].
	FaceUp     bool `json:"open"`
	ThenMemory bool `json:"thenMemory"`
	// Lessons ends with the latest.
	Lessons []protocol.Lesson `json:"lessons"`
	// Upgraded is the lesson that was the latest then. A room that names no lesson belongs to it.
	Upgraded int `json:"upgraded,omitempty"`
}

// A Command asks for one change of a class. Every command is harmless twice.
type Command interface {
	// apply changes c, a shallow copy, and reports whether there was anything to do.
	apply(c *Class, now int64) (bool, error)
}

// Apply returns the class as it is after a command. If that is refused or has nothing to do, it returns c itself.
func Apply(c *Class, command Command, now int64) (*Class, error) {
	next := new(*c)
	if changed, err := command.apply(next, now); err != nil || !changed {
		return c, err
	}
	return next, nil
}

// Seats is how many each of the class's rooms has.
func (c *Class) Seats() int {
	if c.Homework {
		return 1
	}
	return 2
}

// View returns what anybody may know of the class.
func (c *Class) View(code string, now int64) protocol.Class {
	v := protocol.Class{
		ID: c.ID, Deck: c.Deck, Rows: c.Rows, Cols: c.Cols, TurnSeconds: c.TurnSeconds, Code: code, Name: c.Name, Seats: c.Seats(),
		Phase: c.Phase, Locked: c.Locked, Lesson: c.Lesson, Seconds: int(c.Limit / 1000), Until: c.Until, Left: c.Left,
		Open: c.FaceUp, ThenMemory: c.ThenMemory,
	}
	if c.Ends != 0 {
		v.Left = max(c.Ends-now, 1)
	}
	return v
}
