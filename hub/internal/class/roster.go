package class

import (
	"slices"
	"strconv"
	"strings"

	"flipside/internal/text"
)

// maxPupils includes those who were removed.
const maxPupils = 2000

// maxName is the length of the longest name, as for a player.
const maxName = 24

// A Pupil is a player as one class knows them.
type Pupil struct {
	ID string `json:"id"`
	// Name is nobody else's in the class. It is empty if they were removed, or no longer exist.
	Name    string `json:"name"`
	Removed bool   `json:"removed,omitempty"`
	// Before is their totals as the latest lesson began.
	Before Counts `json:"before,omitempty"`
}

func (c *Class) index(player string) int {
	return slices.IndexFunc(c.Pupils, func(p Pupil) bool { return p.ID == player })
}

// Pupil returns somebody who is in the class, or was removed from it.
func (c *Class) Pupil(player string) (Pupil, bool) {
	if i := c.index(player); i >= 0 {
		return c.Pupils[i], true
	}
	return Pupil{}, false
}

// Admits returns why a player can't be in the class, or nil.
func (c *Class) Admits(player string) error {
	switch p, known := c.Pupil(player); {
	case p.Removed:
		return ErrRemoved
	case known:
		return nil
	case c.Locked:
		return ErrLocked
	case len(c.Pupils) >= maxPupils:
		return ErrFull
	}
	return nil
}

// unique returns a name that none but this player has: a second Sam is "Sam 2".
func (c *Class) unique(name, player string) string {
	taken := map[string]bool{}
	for _, p := range c.Pupils {
		taken[strings.ToLower(p.Name)] = p.ID != player
	}
	stem := []rune(name)
	for n := 2; taken[strings.ToLower(name)]; n++ {
		number := " " + strconv.Itoa(n)
		for text.Length(string(stem)+number) > maxName {
			stem = stem[:len(stem)-1]
		}
		name = strings.TrimSpace(string(stem)) + number
	}
	return name
}

// change replaces a pupil. Classes share the list, so it makes a new one.
func (c *Class) change(p Pupil) {
	c.Pupils = slices.Clone(c.Pupils)
	c.Pupils[c.index(p.ID)] = p
	c.Revisions++
}

// Enrol puts a player in the class. One who is there already keeps their name.
type Enrol struct{ Player, Name string }

func (e Enrol) apply(c *Class, _ int64) (bool, error) {
	if err := c.Admits(e.Player); err != nil || c.index(e.Player) >= 0 {
		return false, err
	}
	c.Pupils = append(slices.Clip(c.Pupils), Pupil{ID: e.Player, Name: c.unique(e.Name, e.Player)})
	return true, nil
}

// Rename is the teacher's, and the only way in which a name in a class changes.
type Rename struct{ Player, Name string }

func (r Rename) apply(c *Class, _ int64) (bool, error) {
	p, _ := c.Pupil(r.Player)
	if p.Name == "" { // a name that was taken out stays out
		return false, ErrNoPupil
	}
	p.Name = c.unique(r.Name, p.ID)
	c.change(p)
	return true, nil
}

// Remove takes a pupil and their results out of the class, and keeps them out.
type Remove struct{ Player string }

func (r Remove) apply(c *Class, _ int64) (bool, error) {
	if c.index(r.Player) < 0 {
		return false, ErrNoPupil
	}
	c.change(Pupil{ID: r.Player, Removed: true})
	return true, nil
}

// Forget takes out the name of a player who no longer exists. Their results stay.
type Forget struct{ Player string }

func (f Forget) apply(c *Class, _ int64) (bool, error) {
	p, _ := c.Pupil(f.Player)
	if p.Name == "" {
		return false, nil
	}
	p.Name = ""
	c.change(p)
	return true, nil
}
