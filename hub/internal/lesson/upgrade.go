package lesson

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// firstLife is how long a class lasted that was stored with no phase and no time of making.
const firstLife = 30 * 24 * time.Hour

// oldTallyKey names the one tally of a class of format 1.
func oldTallyKey(id string) string { return schema.ClassKey(id, ":tally") }

// upgrade tries to bring a class of format 1 into format 2, in one commit. That isn't made if the class has changed or counted a
// game since it was read.
func (l *Lessons) upgrade(ctx context.Context, c Class) error {
	var left, games, tally *redis.Reply
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		left, games, tally = b.Do("PTTL", schema.ClassKey(c.ID, "")), b.Do("SCARD", gamesKey(c.ID, 0)), b.Do("HGETALL", oldTallyKey(c.ID))
	})
	if err != nil {
		return err
	}
	upgrade, life := readOldTally(tally.Fields()), schema.ClassLife
	if left := time.Duration(left.Int()) * time.Millisecond; c.Phase == "" { // the life that it has left tells when it was made
		upgrade.Made = l.store.Now() - max(firstLife-left, 0).Milliseconds()
		upgrade.Enrol, err = l.firstRoster(ctx, c, slices.Collect(maps.Keys(upgrade.Pupils)))
		if err != nil {
			return err
		}
	} else if left > 0 {
		life = min(left, life)
	}
	upgrade.Touched = l.store.Now() - (schema.ClassLife - life).Milliseconds()
	next, tallies := upgrade.Apply(c.Class)
	if err := l.place(ctx, tallies[class.All], c.Deck); err != nil {
		return err
	}
	_, _, err = l.commit(ctx, c, next, life, func(tx *redis.Tx) {
		if games.Err == nil {
			tx.Expect(games.Text(), "SCARD", gamesKey(c.ID, 0))
		}
		for lesson, tally := range tallies {
			writeTally(tx, tallyKeys(c.ID, lesson), tally, life+schema.TallyLife-schema.ClassLife)
		}
		tx.Do("DEL", oldTallyKey(c.ID))
	})
	return err
}

func readOldTally(fields map[string]string) class.Upgrade {
	u := class.Upgrade{Pupils: map[string]class.Counts{}, Slips: map[deck.Pair]int{}}
	for field, value := range fields {
		n, _ := strconv.Atoi(value)
		switch name := strings.Split(field, "\t"); { // no face holds a tab
		case len(name) != 3:
		case name[0] == "pair":
			u.Slips[deck.Pair{name[1], name[2]}] = n
		case u.Pupils[name[1]] == nil:
			u.Pupils[name[1]] = class.Counts{name[2]: n}
		default:
			u.Pupils[name[1]][name[2]] = n
		}
	}
	return u
}

// firstRoster lists a class for those of some players who still exist, and returns their enrolments.
func (l *Lessons) firstRoster(ctx context.Context, c Class, players []string) (roster []class.Enrol, err error) {
	names, err := l.ledger.Names(ctx, players...)
	if err != nil {
		return nil, err
	}
	players = slices.Sorted(maps.Keys(names))
	for _, player := range players {
		roster = append(roster, class.Enrol{Player: player, Name: names[player]})
	}
	return roster, l.ledger.ListJoined(ctx, c.Class, players)
}

func writeTally(tx *redis.Tx, keys []string, t class.Tally, life time.Duration) {
	for player, counts := range t.Pupils {
		tx.Do("HSET", keys[pupilsPart], player, counts.Text())
	}
	for miss, counts := range t.Pairs {
		tx.Do("HSET", keys[pairsPart], fieldOf(miss), counts.Text()).Do("ZADD", keys[orderPart(miss.FaceUp)], -counts.Misses(), fieldOf(miss))
	}
	for _, key := range keys {
		tx.Do("PEXPIRE", key, life)
	}
}
