package class

import (
	"cmp"

	"flipside/hub/protocol"
	"flipside/room"
)

// Change is the teacher's command for a class's settings and phase. What it leaves out stays as it is. Its values must have been checked.
type Change struct {
	Name *string
	// Cards are for the games that begin from now on.
	Cards          *room.Settings
	Locked, FaceUp *bool
	// Limit begins anew, if a lesson is under way.
	Limit, Until *int64
	// ThenMemory lasts only while the class is homework that is played face up.
	ThenMemory *bool
	// From and FromLesson, if given, are what she saw. If the class has moved on, the change is refused.
	From, Phase protocol.ClassPhase
	FromLesson  int
	NextLesson  bool
}

func (ch Change) apply(c *Class, now int64) (bool, error) {
	_, _ = Tick{}.apply(c, now) // it can't fail
	if ch.From != "" && ch.From != c.Phase || ch.FromLesson != 0 && ch.FromLesson != c.Lesson {
		return false, ErrChanged
	}
	wasHomework := c.Homework
	ch.set(c)
	phase := cmp.Or(ch.Phase, c.Phase)
	again := c.Phase == protocol.ClassOver && phase != c.Phase
	if again && c.Until <= now {
		c.Until = 0
	}
	// Homework that is opened again only gets more time.
	if ch.NextLesson || again && (!wasHomework || !c.Homework) {
		if len(c.Lessons) >= maxLessons {
			return false, ErrTooManyLessons
		}
		c.Lesson++
	}
	if ch.NextLesson {
		phase = cmp.Or(ch.Phase, c.firstPhase(wasHomework))
		c.clearForNext(now)
	}
	if ch.Limit != nil {
		c.Limit = *ch.Limit
		c.setClock(c.Limit, now)
	}
	if ch.Until != nil {
		c.Until = *ch.Until
	}
	starts := c.Phase == protocol.ClassWaiting && phase == protocol.ClassPlaying
	if phase != c.Phase {
		c.enter(phase, now)
	}
	c.noteLesson(starts, now)
	c.Revisions++
	return true, nil
}

// set changes the settings that have nothing to do with time.
func (ch Change) set(c *Class) {
	if ch.Name != nil {
		c.Name = *ch.Name
	}
	if s := ch.Cards; s != nil {
		c.Deck, c.Rows, c.Cols, c.TurnSeconds, c.Homework = s.Deck, s.Rows, s.Cols, s.TurnSeconds, s.SeatCount == 1
	}
	c.Locked, c.FaceUp = *cmp.Or(ch.Locked, &c.Locked), *cmp.Or(ch.FaceUp, &c.FaceUp)
	c.ThenMemory = *cmp.Or(ch.ThenMemory, &c.ThenMemory) && c.Homework && c.FaceUp
}

// firstPhase is where the next lesson begins, unless she says: homework has no lobby, and pupils who are at play play on.
func (c *Class) firstPhase(wasHomework bool) protocol.ClassPhase {
	if c.Homework || c.Phase == protocol.ClassPlaying && !wasHomework {
		return protocol.ClassPlaying
	}
	return protocol.ClassWaiting
}

// clearForNext drops the last lesson's deadline, and a time limit that would close homework within minutes.
func (c *Class) clearForNext(now int64) {
	c.Until = 0
	if c.Homework {
		c.Limit = 0
	}
	c.enter(protocol.ClassWaiting, now)
}

func (c *Class) enter(phase protocol.ClassPhase, now int64) {
	left := c.Limit
	switch c.Phase {
	case protocol.ClassPlaying:
		left = max(c.Ends-now, 0)
	case protocol.ClassPaused:
		left = c.Left
	}
	c.Phase = phase
	c.setClock(left, now)
}

// setClock gives a lesson so much time from now, or with 0 no limit.
func (c *Class) setClock(left, now int64) {
	c.Ends, c.Left = 0, 0
	switch {
	case c.Phase == protocol.ClassPlaying && left > 0:
		c.Ends = now + left
	case c.Phase == protocol.ClassPaused:
		c.Left = left
	}
}

// Due returns when the class ends by itself, and so needs a [Tick], or 0.
func (c *Class) Due() int64 {
	switch {
	case c.Phase == protocol.ClassOver:
		return 0
	case c.Ends == 0 || c.Until == 0:
		return max(c.Ends, c.Until)
	}
	return min(c.Ends, c.Until)
}

// Tick ends a class whose time is up.
type Tick struct{}

func (Tick) apply(c *Class, now int64) (bool, error) {
	if due := c.Due(); due == 0 || now < due {
		return false, nil
	}
	c.enter(protocol.ClassOver, now)
	c.Revisions++
	return true, nil
}

// Ended reports whether the class is over, or will be at its next [Tick].
func (c *Class) Ended(now int64) bool {
	return c.Phase == protocol.ClassOver || c.Due() != 0 && now >= c.Due()
}

// Open reports whether games may begin.
func (c *Class) Open(now int64) bool { return c.Phase == protocol.ClassPlaying && !c.Ended(now) }

// CommandsFor returns the commands that bring one of the class's rooms into line with it.
func (c *Class) CommandsFor(r *room.Room) (commands []room.Command) {
	for _, player := range r.Named() {
		p, known := c.Pupil(player)
		rename := room.Rename{Player: player, Name: p.Name}
		switch renamed, _, _ := room.Apply(r, rename, room.World{}); {
		case known && p.Name == "":
			commands = append(commands, room.Forget{Player: player})
		case known && renamed != r:
			commands = append(commands, rename)
		}
	}
	switch paused := c.Phase == protocol.ClassPaused; {
	case r.Closed:
	case c.Phase == protocol.ClassWaiting || c.Phase == protocol.ClassOver || c.LessonOf(r.Lesson) != c.Lesson:
		commands = append(commands, room.Close{})
	case r.Paused != paused:
		commands = append(commands, room.Pause{Off: !paused})
	}
	return commands
}
