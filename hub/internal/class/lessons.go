package class

import (
	"cmp"
	"slices"

	"flipside/hub/protocol"
)

const maxLessons = 1000

// All stands for a lesson's number where all of a class's lessons are meant.
const All = 0

// LessonOf returns the lesson that a room, a game or a line of a log belongs to, given the one that it names.
func (c *Class) LessonOf(named int) int { return cmp.Or(named, c.Upgraded, c.Lesson) }

// Numbered returns one of the class's lessons, or for [All] the zero Lesson.
func (c *Class) Numbered(n int) (protocol.Lesson, error) {
	i := slices.IndexFunc(c.Lessons, func(l protocol.Lesson) bool { return l.Lesson == n })
	switch {
	case i >= 0:
		return c.Lessons[i], nil
	case n == All:
		return protocol.Lesson{}, nil
	}
	return protocol.Lesson{}, ErrNoLesson
}

// Latest returns the lesson that is on, or that ended last.
func (c *Class) Latest() protocol.Lesson { return c.Lessons[len(c.Lessons)-1] }

// noteLesson brings the list of lessons up to date. Settings that are chosen once one is over are for the next, and leave it alone.
func (c *Class) noteLesson(starts bool, now int64) {
	lesson := protocol.Lesson{Lesson: c.Lesson, Deck: c.Deck, Began: now, Seats: c.Seats(), Open: c.FaceUp, ThenMemory: c.ThenMemory}
	earlier := c.Lessons
	if len(earlier) > 0 && c.Latest().Lesson == c.Lesson {
		if c.Phase == protocol.ClassOver {
			return
		}
		if !starts {
			lesson.Began = c.Latest().Began
		}
		earlier = earlier[:len(earlier)-1]
	}
	c.Lessons = append(slices.Clip(earlier), lesson)
}
