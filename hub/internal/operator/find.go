package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"text/tabwriter"

	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/text"
)

// A hit is something whose name holds the text that was looked for.
type hit struct {
	kind, id, name string
	// maker is a player's id, or empty.
	maker string
	// within is the class in which a player has this name, or the deck in which a picture has.
	within string
}

// Find writes a table of the players, decks and classes whose name holds some text, whatever its case, accents or
// spacing. A player's name in a class counts too, and so do the words on a picture's card.
func (o Operator) Find(ctx context.Context, sought string, w io.Writer) error {
	words := text.NewWords([]string{"*" + sought + "*"})
	if !words.In(sought) {
		return errors.New("give a part of a name to look for, with a letter or a digit in it")
	}
	var mu sync.Mutex
	hits := map[hit]bool{}
	for kind, read := range map[schema.Kind]func(context.Context, []string) ([]hit, error){
		schema.Players: o.players, schema.Decks: o.decks, schema.Classes: o.classes,
	} {
		err := o.Store.Scan(ctx, kind, func(ids []string) error {
			named, err := read(ctx, ids)
			mu.Lock()
			defer mu.Unlock()
			for _, h := range named {
				if words.In(h.name) {
					hits[h] = true
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if len(hits) == 0 {
		return fmt.Errorf("no player, deck or class has a name that holds %.60q", sought)
	}
	return o.print(ctx, slices.SortedFunc(maps.Keys(hits), func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.id, b.id), cmp.Compare(a.within, b.within), cmp.Compare(a.name, b.name))
	}), w)
}

func (o Operator) players(ctx context.Context, ids []string) (named []hit, err error) {
	names, err := o.Ledger.Names(ctx, ids...)
	for id, name := range names {
		named = append(named, hit{kind: "player", id: id, name: name})
	}
	return named, err
}

// decks gives every version the id of the latest, as they are removed together.
func (o Operator) decks(ctx context.Context, ids []string) (named []hit, err error) {
	for _, id := range ids {
		d, err := o.Ledger.DeckRecord(ctx, id)
		if store.Unanswered(err) {
			return nil, err
		} else if err != nil {
			continue
		}
		latest := d.Versions[len(d.Versions)-1]
		named = append(named, hit{kind: "deck", id: latest, name: d.Name, maker: d.Maker})
		if err := o.Ledger.DropMissingPictures(ctx, d.Images); err != nil {
			return nil, err
		}
		for _, pair := range d.Pairs {
			for side, face := range pair {
				if picture := d.Images[face]; picture != "" { // its name is often on its partner
					name := pair[side]
					if pair[0] != pair[1] {
						name += ", " + pair[1-side]
					}
					named = append(named, hit{"picture", picture, name, d.Maker, "deck " + latest})
				}
			}
		}
	}
	return named, nil
}

func (o Operator) classes(ctx context.Context, ids []string) (named []hit, err error) {
	for _, id := range ids {
		c, err := o.Lessons.Class(ctx, id)
		if store.Unanswered(err) {
			return nil, err
		} else if err != nil {
			continue
		}
		named = append(named, hit{kind: "class", id: id, name: c.Name, maker: c.Teacher})
		for _, p := range c.Pupils {
			named = append(named, hit{kind: "player", id: p.ID, name: p.Name, within: "class " + id})
		}
	}
	return named, nil
}

func (o Operator) print(ctx context.Context, hits []hit, w io.Writer) error {
	makers := make([]string, len(hits))
	for i, h := range hits {
		makers[i] = h.maker
	}
	names, err := o.Ledger.Names(ctx, makers...)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "KIND\tID\tNAME\tMAKER\tIN")
	for _, h := range hits {
		maker := "-"
		if h.maker != "" {
			maker = h.maker + " " + cmp.Or(names[h.maker], "(gone)")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", h.kind, h.id, h.name, maker, cmp.Or(h.within, "-"))
	}
	return table.Flush()
}
