package lesson

import (
	"context"
	"maps"
	"slices"
	"time"

	"flipside/hub/internal/class"
	"flipside/hub/internal/schema"
)

// firstLife is how long a class lasted that was stored with no phase and no time of making.
const firstLife = 30 * 24 * time.Hour

// upgrade gives such a class a code, a phase and a roster. The life that it has left tells when it was made.
func (l *Lessons) upgrade(ctx context.Context, c Class) (Class, error) {
	life := l.store.Do(ctx, "PTTL", schema.ClassKey(c.ID, ""))
	if life.Err != nil {
		return c, life.Err
	}
	upgrade := class.Upgrade{Made: l.store.Now() - max(firstLife.Milliseconds()-life.Int(), 0)}
	tally, err := l.Tally(ctx, c.ID)
	if err != nil {
		return c, err
	}
	names, err := l.ledger.Names(ctx, slices.Collect(maps.Keys(tally.Pupils))...)
	if err != nil {
		return c, err
	}
	players := slices.Sorted(maps.Keys(names))
	for _, player := range players {
		upgrade.Pupils = append(upgrade.Pupils, class.Enrol{Player: player, Name: names[player]})
	}
	if err := l.ledger.ListJoined(ctx, c.Class, players); err != nil {
		return c, err
	}
	return l.Do(c.ID, upgrade)
}
