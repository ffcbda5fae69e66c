package simulation

import (
	"context"
	"time"

	"flipside/hub/protocol"
)

// teach is one thing that a teacher does. She acts on her class as she last saw it, which may be a while ago.
func (p *person) teach() {
	if p.class.ID == "" {
		p.createClass()
		return
	}
	lasting := 1
	if p.class.Phase == protocol.ClassPlaying {
		lasting = 4
	}
	p.choose(
		choice{8 * lasting, func() {}},
		choice{4, p.changePhase},
		choice{2, p.readBoard},
		choice{1, p.changePupil},
		choice{1, func() {
			p.choose(
				choice{3, func() { p.changeClass(protocol.ClassOptions{Locked: new(p.oneIn(4))}) }},
				choice{3, func() {
					p.changeClass(protocol.ClassOptions{Deck: p.heardOf(p.dice, &p.links.decks), Rows: new(2), Cols: new(pick(p.dice, 2, 3))})
				}},
				choice{3, func() {
					seats, open := pick(p.dice, 2, 2, 1), p.oneIn(2)
					p.changeClass(protocol.ClassOptions{
						NextLesson: true, FromLesson: p.class.Lesson, Phase: protocol.ClassPlaying, Seats: &seats, Open: &open, ThenMemory: new(open && seats == 1), Seconds: new(0),
					})
				}},
				choice{1, p.deleteClass},
			)
		}},
	)
}

func (p *person) createClass() {
	o := protocol.ClassOptions{
		Name: new(p.invent("Class")), Rows: new(2), Cols: new(3), Seats: new(pick(p.dice, 2, 2, 2, 1)), TurnSeconds: new(pick(p.dice, 0, 15)),
		Phase: pick(p.dice, protocol.ClassWaiting, protocol.ClassPlaying),
	}
	c, result := ask(p, func(ctx context.Context) (protocol.Class, error) { return p.client.CreateClass(ctx, o) }, "makes %s", *o.Name)
	p.made[*o.Name] = result
	if result == done {
		p.class = c
		p.share(&p.links.classes, c.ID, teachers)
		p.locked(func() { p.classes[c.ID] = new(classFacts) })
	}
}

// changePhase presses one of the buttons that her page shows.
func (p *person) changePhase() {
	o := protocol.ClassOptions{From: p.class.Phase, Phase: protocol.ClassPlaying}
	switch p.class.Phase {
	case protocol.ClassWaiting:
		o.Seconds = new(pick(p.dice, 0, 45, 120))
	case protocol.ClassPlaying:
		o.Phase = pick(p.dice, protocol.ClassPaused, protocol.ClassPaused, protocol.ClassOver)
	case protocol.ClassPaused:
		o.Phase = pick(p.dice, protocol.ClassPlaying, protocol.ClassPlaying, protocol.ClassOver)
	case protocol.ClassOver:
		o.Phase = protocol.ClassWaiting
	}
	p.changeClass(o)
	if o.Phase == protocol.ClassOver && p.class.Phase == o.Phase && p.oneIn(2) { // straight on to the next lesson
		p.changePhase()
	}
}

func (p *person) changeClass(o protocol.ClassOptions) {
	p.tempt()
	id, before, asked := p.class.ID, p.trueClass(p.class.ID), p.store.Now()
	c, result := ask(p, func(ctx context.Context) (protocol.Class, error) { return p.client.ChangeClass(ctx, id, o) }, "changes %s from %q to %q", id, o.From, o.Phase)
	p.checkChange(id, o, before, result, asked)
	if result == done {
		p.class = c
	} else {
		p.readBoard()
	}
}

func (p *person) readBoard() {
	id := p.class.ID
	if board, result := ask(p, func(ctx context.Context) (protocol.ClassBoard, error) { return p.client.ClassBoard(ctx, id) }, "shows %s", id); result == done {
		p.class = board.Class
		for _, v := range board.Rooms {
			p.checkFollows(v)
		}
	}
}

// changePupil renames one, merges two or removes one.
func (p *person) changePupil() {
	id := p.class.ID
	report, _ := ask(p, func(ctx context.Context) (protocol.ClassReport, error) { return p.client.ClassReport(ctx, id) }, "reads the report of %s", id)
	pupil, name := pick(p.dice, report.Roster...).ID, p.invent("Pupil")
	switch {
	case pupil == "":
	case p.oneIn(4):
		into := pick(p.dice, report.Roster...).ID
		p.locked(func() { p.merged[pupil], p.merged[into] = true, true })
		ask(p, func(ctx context.Context) (protocol.Attendee, error) { return p.client.MergePupil(ctx, id, pupil, into) }, "merges %s into %s in %s", pupil, into, id)
	case p.oneIn(2):
		if result, _ := p.try(func(ctx context.Context) error { return p.client.RemovePupil(ctx, id, pupil) }, "removes %s from %s", pupil, id); result == done {
			p.locked(func() { p.removed[id+pupil] = time.Now() })
		}
	default:
		p.named(pupil, name)
		time.Sleep(p.between(0, 5*time.Second)) // she types it
		ask(p, func(ctx context.Context) (protocol.Attendee, error) {
			return p.client.RenamePupil(ctx, id, pupil, name)
		}, "calls %s %s in %s", pupil, name, id)
	}
}

func (p *person) deleteClass() {
	p.tempt()
	id := p.class.ID
	result, _ := p.try(func(ctx context.Context) error { return p.client.DeleteClass(ctx, id) }, "deletes %s", id)
	p.made[p.class.Name], p.class = opposite(result), protocol.Class{}
}
