package class

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"flipside/hub/protocol"
	"flipside/internal/text"
)

// maxPupils includes those who were removed.
const maxPupils = 2000

// maxName is the length of the longest name, as for a player.
const maxName = 24

// A Pupil is a player as one class knows them.
type Pupil struct {
	ID string `json:"id"`
	// Name is no other pupil's in the class. It is empty if they were removed, or no longer exist.
	Name    string `json:"name"`
	Removed bool   `json:"removed,omitempty"`
	// Into is the pupil that the teacher has said this player is. They share a name, and their results are added up.
	Into string `json:"into,omitempty"`
	// Before is their totals as the latest lesson began, in a class that has yet to go through [Upgrade].
	Before Counts `json:"before,omitempty"`
}

// main returns the id under which a player's results are shown.
func (p Pupil) main() string { return cmp.Or(p.Into, p.ID) }

// mains returns for each player the pupil that they are. That has a name while any of its players does.
func (c *Class) mains() map[string]Pupil {
	mains := make(map[string]Pupil, len(c.Pupils))
	for _, p := range c.Pupils {
		mains[p.main()] = Pupil{ID: p.main(), Name: cmp.Or(p.Name, mains[p.main()].Name), Removed: p.Removed}
	}
	for _, p := range c.Pupils {
		mains[p.ID] = mains[p.main()]
	}
	return mains
}

// Attendee returns the pupil that a player is.
func (c *Class) Attendee(player string) protocol.Attendee {
	p := c.mains()[player]
	return protocol.Attendee{ID: p.ID, Name: p.Name}
}

// Players returns all that are the same pupil as one, who is among them.
func (c *Class) Players(player string) (players []string) {
	own, _ := c.Pupil(player)
	for _, p := range c.Pupils {
		if p.main() == own.main() {
			players = append(players, p.ID)
		}
	}
	return players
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

// unique returns a name that none but this pupil has: a second Sam is "Sam 2".
func (c *Class) unique(name, pupil string) string {
	taken := map[string]bool{}
	for _, p := range c.Pupils {
		taken[strings.ToLower(p.Name)] = p.main() != pupil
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

// change edits some players. Classes share the list, so it makes a new one.
func (c *Class) change(players []string, edit func(*Pupil)) {
	c.Pupils = slices.Clone(c.Pupils)
	for _, player := range players {
		edit(&c.Pupils[c.index(player)])
	}
	c.Revisions++
}

// rename gives a name to all of a pupil's players. One that was taken out stays out.
func (c *Class) rename(pupil, name string) {
	c.change(c.Players(pupil), func(p *Pupil) {
		if p.Name != "" {
			p.Name = name
		}
	})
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
	p := c.mains()[r.Player]
	if p.Name == "" {
		return false, ErrNoPupil
	}
	c.rename(p.ID, c.unique(r.Name, p.ID))
	return true, nil
}

// Merge makes two pupils one, with the second's name. Either's players go on playing, as that pupil.
type Merge struct{ Player, Into string }

func (m Merge) apply(c *Class, _ int64) (bool, error) {
	mains := c.mains()
	from, into := mains[m.Player], mains[m.Into]
	switch {
	case from.ID == "" || from.Removed || into.Name == "":
		return false, ErrNoPupil
	case from.ID == into.ID:
		return false, nil
	}
	c.change(c.Players(from.ID), func(p *Pupil) { p.Into = into.ID })
	c.rename(into.ID, into.Name)
	return true, nil
}

// Remove takes a pupil and their results out of the class, and keeps them out.
type Remove struct{ Player string }

func (r Remove) apply(c *Class, _ int64) (bool, error) {
	if c.index(r.Player) < 0 {
		return false, ErrNoPupil
	}
	c.change(c.Players(r.Player), func(p *Pupil) { *p = Pupil{ID: p.ID, Removed: true} })
	return true, nil
}

// Forget takes out the name of a player who no longer exists. Their results stay.
type Forget struct{ Player string }

func (f Forget) apply(c *Class, _ int64) (bool, error) {
	if p, _ := c.Pupil(f.Player); p.Name == "" {
		return false, nil
	}
	c.change([]string{f.Player}, func(p *Pupil) { p.Name = "" })
	return true, nil
}
