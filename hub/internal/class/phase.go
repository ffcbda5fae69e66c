package class

import (
	"slices"

	"flipside/hub/protocol"
	"flipside/room"
)

// Change is the teacher's command for a class's settings and phase. What it leaves out stays as it is. Its values must have been checked.
type Change struct {
	Name *string
	// Cards are for the games that begin from now on.
	Cards  *room.Settings
	Locked *bool
	// Limit begins anew, if a lesson is under way.
	Limit, Until *int64
	// From, if not empty, is the phase that she saw. In any other, the change is refused.
	From, Phase protocol.ClassPhase
	// Tally is the results so far, from which a new lesson's are counted.
	Tally Tally
}

func (ch Change) apply(c *Class, now int64) (bool, error) {
	_, _ = Tick{}.apply(c, now) // it can't fail
	if ch.From != "" && ch.From != c.Phase {
		return false, ErrChanged
	}
	if ch.Name != nil {
		c.Name = *ch.Name
	}
	if s := ch.Cards; s != nil {
		c.Deck, c.Rows, c.Cols, c.TurnSeconds, c.Homework = s.Deck, s.Rows, s.Cols, s.TurnSeconds, s.SeatCount == 1
	}
	if ch.Locked != nil {
		c.Locked = *ch.Locked
	}
	if ch.Limit != nil {
		c.Limit = *ch.Limit
		c.setClock(c.Limit, now)
	}
	if ch.Phase != "" && ch.Phase != c.Phase {
		c.enter(ch.Phase, ch.Tally, now)
	}
	if ch.Until != nil {
		c.Until = *ch.Until
	}
	c.Revisions++
	return true, nil
}

func (c *Class) enter(phase protocol.ClassPhase, tally Tally, now int64) {
	left := c.Limit
	switch c.Phase {
	case protocol.ClassPlaying:
		left = max(c.Ends-now, 0)
	case protocol.ClassPaused:
		left = c.Left
	case protocol.ClassOver:
		c.runAgain(tally, now)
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

// runAgain begins another lesson. Homework only gets more time.
func (c *Class) runAgain(tally Tally, now int64) {
	if c.Until <= now {
		c.Until = 0
	}
	if c.Homework {
		return
	}
	c.Lesson++
	c.Pupils = slices.Clone(c.Pupils)
	for i, p := range c.Pupils {
		c.Pupils[i].Before = tally.totals(p.ID)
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
	c.enter(protocol.ClassOver, Tally{}, now)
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
	case c.Phase == protocol.ClassWaiting || c.Phase == protocol.ClassOver:
		commands = append(commands, room.Close{})
	case r.Paused != paused:
		commands = append(commands, room.Pause{Off: !paused})
	}
	return commands
}
