package upkeep

import (
	"context"

	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/protocol"
)

// The classes that a player teaches, and those in which they are a pupil.

func (w *walk) listClasses(context.Context) error {
	w.me.Classes = myClasses(w.held.Classes)
	return nil
}

func (w *walk) listJoined(context.Context) error {
	w.me.Joined = myClasses(w.held.Joined)
	return nil
}

func myClasses(listings []ledger.Listing) []protocol.MyClass {
	classes := []protocol.MyClass{}
	for _, c := range listings {
		classes = append(classes, protocol.MyClass{ID: c.ID, Name: c.Title, DeckName: c.Name, Made: c.Made})
	}
	return classes
}

// showClasses leaves out the pupils, as what is stored about them is not about their teacher.
func (w *walk) showClasses(ctx context.Context) (any, error) {
	return showEach(w.held.Classes, func(id string) (protocol.Class, error) {
		c, err := w.Lessons.Class(ctx, id)
		if err != nil {
			return protocol.Class{}, err
		}
		return c.View(c.Code, w.Store.Now()), nil
	})
}

func (w *walk) showJoined(ctx context.Context) (any, error) {
	return showEach(w.held.Joined, func(id string) (any, error) {
		c, err := w.Lessons.Class(ctx, id)
		if err != nil {
			return nil, err
		}
		records, err := w.Lessons.Records(ctx, c, w.held.ID)
		if err != nil {
			return nil, err
		}
		return map[string]any{"id": id, "name": c.Name, "pupil": records[0]}, nil
	})
}

func (w *walk) leaveClasses(context.Context) error {
	return each(w.held.Joined, func(c ledger.Listing) error { return w.forgetPupil(c.ID, w.held.ID) })
}

func (u Upkeep) forgetPupil(id, player string) error {
	_, err := u.Lessons.Do(id, class.Forget{Player: player})
	return err
}

func (w *walk) removeClasses(ctx context.Context) error {
	if !w.things {
		return nil
	}
	return each(w.held.Classes, func(c ledger.Listing) error { return w.Lessons.Remove(ctx, c.ID) })
}
