package simulation

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"flipside/client"
	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/record"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// A promise is one that docs/promises.md lists.
type promise struct{ name, says string }

var (
	follows = promise{"follows", "A class's rooms follow the class, whenever anybody looks at them."}
	counted = promise{"counted", "Every finished game is counted once, in totals and in its own lesson."}
	private = promise{"private", "A link is a key, and nothing public leads to one."}
	out     = promise{"out", "A token that has ended does nothing after 5 s, and a deleted name is nowhere."}
	kept    = promise{"kept", "What was answered as done is kept, and what was refused didn't happen."}
	legal   = promise{"legal", "Every state follows from the last by the rules, and a result never changes."}
	prompt  = promise{"prompt", "While all is well, a clock runs out within 100 ms of its time."}
)

// Facts are what the checks remember of a run.
type facts struct {
	seats map[*seat]bool
	// steps has the highest step at which each room was seen, and results the first sight of each game that is over.
	steps   map[string]int
	results map[string]room.View
	// namesOf has all that each player has been called, and deleted how it went for those who deleted themselves.
	namesOf map[string][]string
	deleted map[string]outcome
	// merged has the players who may share a name with another, which stays as long as that one does.
	merged map[string]bool
	// pictured says of each saved deck whether it has pictures.
	pictured map[string]bool
	classes  map[string]*classFacts
	// removed has a class's id followed by a pupil's, and when its teacher was told that they are out.
	removed map[string]time.Time
}

type classFacts struct {
	// revision is the class's since some time.
	revision string
	since    time.Time
	// The latest lesson began between these two times. They are 0 for the first.
	askedAt, begunBy int64
}

func newFacts() facts {
	return facts{
		seats: map[*seat]bool{}, steps: map[string]int{}, results: map[string]room.View{}, namesOf: map[string][]string{},
		deleted: map[string]outcome{}, merged: map[string]bool{}, pictured: map[string]bool{}, classes: map[string]*classFacts{}, removed: map[string]time.Time{},
	}
}

func (w *world) named(player, name string) {
	w.locked(func() { w.namesOf[player] = append(w.namesOf[player], name) })
}

func (w *world) stepsSeen(code string) (steps int) {
	w.locked(func() { steps = w.steps[code] })
	return steps
}

// checkState is for each state that anybody is sent.
func (w *world) checkState(s *seat, state client.State) {
	s.mu.Lock()
	last, err := s.latest, s.referee.Follow(state.State)
	s.latest = state
	s.mu.Unlock()
	v := state.Room
	w.check(legal, err == nil, "%v, in %s", err, v.Code)
	if state.Event.Kind == room.KindTimeout && w.calm() {
		late := state.Now - int64(last.Room.Deadline)
		const skew = 2 // each node reckons the store's time for itself, and this one may not have run the clock
		w.check(prompt, late >= -skew && late <= 100, "the clock in %s ran out %d ms late", v.Code, late)
	}
	if v.Class != "" && state.Event.Kind == room.KindStart && w.calm() {
		for _, p := range v.Players {
			var removed time.Time
			w.locked(func() { removed = w.removed[v.Class+idOf(p)] })
			w.check(follows, removed.IsZero() || time.Since(removed) < time.Second, "a game begins in %s with %s, who was removed", v.Code, idOf(p))
		}
	}
	first := v
	w.locked(func() {
		w.steps[v.Code] = max(w.steps[v.Code], v.Step)
		if earlier, seen := w.results[v.Game]; seen {
			first = earlier
		} else if v.Phase == room.Over {
			w.results[v.Game] = v
		}
	})
	if v.Phase == room.Over {
		w.check(legal, slices.Equal(first.Winners, v.Winners) && slices.Equal(first.Owners, v.Owners), "the result in %s was %s", v.Code, rig.JSON(first))
	}
}

// trueClass reads a class from the store. One that has been deleted is over, and has no pupils.
func (w *world) trueClass(id string) lesson.Class {
	c, err := w.lessons.Class(context.Background(), id)
	if errors.Is(err, lesson.ErrNoClass) {
		return lesson.Class{Class: &class.Class{Phase: protocol.ClassOver}, Revision: store.Revision{Token: "deleted"}}
	}
	return rig.Must(c, err)
}

// watchClasses checks every few seconds what each person is being shown of a class's room.
func (w *world) watchClasses() {
	for w.sleep(7 * time.Second) {
		var seats []*seat
		w.locked(func() { seats = slices.Collect(maps.Keys(w.seats)) })
		for _, s := range seats {
			s.mu.Lock()
			v, dropped := s.latest.Room, s.dropped
			s.mu.Unlock()
			if time.Since(dropped) > settled {
				w.checkFollows(v)
			}
		}
	}
}

// checkFollows holds a room to its class, unless that has changed in the last few seconds.
func (w *world) checkFollows(v room.View) {
	if v.Class == "" {
		return
	}
	c, steady := w.trueClass(v.Class), false
	w.locked(func() {
		if f := w.classes[v.Class]; f.revision == c.Revision.Token {
			steady = time.Since(f.since) >= 7*time.Second
		} else {
			f.revision, f.since = c.Revision.Token, time.Now()
		}
	})
	if !steady || !w.calm() {
		return
	}
	open := c.Phase == protocol.ClassPlaying || c.Phase == protocol.ClassPaused
	w.check(follows, v.Closed || open && v.Paused == (c.Phase == protocol.ClassPaused), "class %s is %v, and its room %s is open, with paused %v", v.Class, c.Phase, v.Code, v.Paused)
	for _, seated := range v.Players {
		if p, known := c.Pupil(idOf(seated)); known {
			w.check(follows, !p.Removed && (p.Name == seated.Name || p.Name == ""), "class %s has %+v, and its room %s has %s seated as %s", v.Class, p, v.Code, p.ID, seated.Name)
		}
	}
	for _, left := range v.Left {
		if p, known := c.Pupil(left.ID); known && left.Name != "" {
			w.check(follows, p.Name == left.Name || p.Name == "" && !p.Removed, "class %s has %+v, and the result in %s calls %s %s", v.Class, p, v.Code, p.ID, left.Name)
		}
	}
}

func idOf(p *room.Player) string {
	if p == nil {
		return ""
	}
	return p.ID
}

// checkChange is for a teacher's change, which she asked for at some time.
func (w *world) checkChange(id string, o protocol.ClassOptions, before lesson.Class, result outcome, asked int64) {
	after := w.trueClass(id)
	again := (o.NextLesson || o.From == protocol.ClassOver && !before.Homework) && result != refused
	doubtful := false
	w.locked(func() {
		f := w.classes[id]
		doubtful = f.begunBy > asked
		switch {
		case again && result == done && !doubtful:
			f.askedAt, f.begunBy = asked, w.store.Now()
		case again || result == unknown:
			f.begunBy = w.store.Now() + time.Minute.Milliseconds() // it may be held up on its way to the store
		}
	})
	if doubtful || result == unknown {
		return
	}
	w.check(counted, again || after.Lesson == before.Lesson, "class %s went from lesson %d to %d, though she didn't run it again", id, before.Lesson, after.Lesson)
	want := before.Phase
	if result == done && o.Phase != "" {
		want = o.Phase
	}
	ranOut := after.Phase == protocol.ClassOver && before.Limit != 0 && max(before.Ends-w.store.Now(), before.Left) < w.store.Now()-asked
	w.check(kept, after.Phase == want || ranOut, "class %s is %v, and should be %v", id, after.Phase, want)
}

// checkKept compares somebody's lists with what they were answered.
func (p *person) checkKept() {
	me, result := ask(p, p.client.Me, "reads their lists")
	p.check(kept, result != refused, "%s can't read their lists", p.id)
	if result != done {
		return
	}
	asked, known := p.names[me.Name]
	p.check(kept, known && asked != refused, "%s is called %s, and asked for %v", p.id, me.Name, p.names)
	listed := rig.JSON([]any{me.Decks, me.Classes})
	for name, made := range p.made {
		p.check(kept, made == unknown || strings.Contains(listed, `"name":"`+name) == (made == done), "%s has %s, and %s should be there: %v", p.id, listed, name, made == done)
	}
	for _, v := range me.Rooms {
		p.checkFollows(v)
	}
}

// checkOut tries a device whose token ended 5 s ago.
func (w *world) checkOut(player string, device *client.Client, s *seat) {
	defer s.close()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if s != nil && s.Latest().Seat != room.NoSeat {
		w.check(out, s.React(ctx, protocol.Reactions()[1]) != nil, "the old socket of %s is obeyed in %s", player, s.Latest().Room.Code)
	}
	_, err := device.Me(ctx)
	w.check(out, err != nil, "the old token of %s still works", player)
}

// isPublic is the rule, as docs/storage.md words it. Of a deck, it knows what was answered before the call.
func (w *world) isPublic(r *room.Room) (public bool) {
	w.locked(func() {
		public = r.Class == "" && !w.pictured[r.Deck] && (r.Public || r.SeatCount == 1 && deck.Find(r.Deck) != nil)
	})
	return public
}

// checkPublic looks around as a stranger, who has no link but knows a player's id.
func (p *person) checkPublic() {
	stranger := &client.Client{Server: p.client.Server, HTTP: p.client.HTTP}
	listed, _ := ask(p, stranger.Rooms, "lists the rooms")
	for _, v := range listed.Rooms {
		r := &room.Room{Settings: room.Settings{Class: v.Class, Deck: v.Deck, Public: v.Public}}
		p.check(private, p.isPublic(r), "room %s is listed, on deck %s", v.Code, v.Deck)
	}
	profile, _ := ask(p, func(ctx context.Context) (protocol.Profile, error) { return stranger.Profile(ctx, p.id) }, "reads their profile as a stranger")
	for _, played := range profile.Recent {
		g := rig.Must(p.store.Game(context.Background(), played.Game))
		p.check(private, p.isPublic(g.Room), "the profile of %s leads to game %s of room %s", p.id, played.Game, g.Code)
	}
}

// checkAtRest is for when everybody has gone, and the nodes have had time to finish their work.
func (w *world) checkAtRest() {
	ctx := context.Background()
	var games []record.Game
	for _, key := range w.redis.Keys(func(string) bool { return true }) {
		if id := schema.Games.IDIn(key); id != "" {
			games = append(games, rig.Must(w.store.Game(ctx, id)))
		}
		w.checkNames(key)
	}
	w.counts["games"] = len(games)
	for id, v := range w.results {
		stored := slices.ContainsFunc(games, func(g record.Game) bool { return g.GameID == id && slices.Equal(g.Winners, v.Winners) })
		w.check(kept, stored || len(v.Winners) == 0, "game %s of room %s was seen to be won, and isn't stored", id, v.Code)
	}
	for code, steps := range w.steps {
		found := w.store.LoadOne(ctx, code)
		w.check(kept, found.Err == nil && found.Record.Room.Step >= steps, "room %s was seen at step %d (%v)", code, steps, found.Err)
	}
	for player := range w.namesOf {
		w.checkTotals(player, games)
	}
	for id, f := range w.classes {
		w.checkTally(id, f, games)
	}
}

// checkNames looks in a key for the names of those who have deleted themselves.
func (w *world) checkNames(key string) {
	read := func(command ...any) any { return w.store.Do(context.Background(), command...) }
	held := fmt.Sprint(read("GET", key), read("HGETALL", key), read("ZRANGE", key, 0, -1))
	for player, deletion := range w.deleted {
		if i := slices.IndexFunc(w.namesOf[player], func(name string) bool { return strings.Contains(held, name) }); deletion == done && i >= 0 && !w.merged[player] {
			w.check(out, false, "%s, the name of %s, is in %s", w.namesOf[player][i], player, key[strings.LastIndex(key, ":")+1:])
		}
	}
}

// sums returns the games, pairs and turns of a player in some games.
func sums(player string, games []record.Game, among func(record.Game) bool) (sums [3]int) {
	for _, g := range games {
		if seat := slices.IndexFunc(g.Seats, func(s room.Seat) bool { return s.Player == player }); seat >= 0 && among(g) {
			sums = [3]int{sums[0] + 1, sums[1] + g.Game.Scores[seat].Pairs, sums[2] + g.Game.Scores[seat].Turns}
		}
	}
	return sums
}

// beingCounted reports whether a game of a player's has only just ended, as bots and clocks go on when everybody has gone.
func (w *world) beingCounted(player string, games []record.Game) bool {
	return sums(player, games, func(g record.Game) bool { return w.store.Now()-g.Ended < 1000 })[0] > 0
}

func (w *world) checkTotals(player string, games []record.Game) {
	totals, err := w.ledger.Totals(context.Background(), player)
	if _, deleted := w.deleted[player]; deleted && errors.Is(err, store.ErrNotFound) || w.beingCounted(player, games) {
		return
	}
	for _, played := range totals.Recent {
		g := rig.Must(w.store.Game(context.Background(), played.Game)) // for its room's events, which a wrong sum doesn't lead to
		same := sums(player, games, func(g record.Game) bool { return g.GameID == played.Game }) == [3]int{1, played.Pairs, played.Turns}
		w.check(counted, same, "%s was counted %+v, and that game of %s has %+v and %+v", player, played, g.Code, g.Seats, g.Game.Scores)
	}
	got, want := [3]int{totals.Games, totals.Pairs, totals.Turns}, sums(player, games, func(record.Game) bool { return true })
	w.check(counted, err == nil && got == want, "the totals of %s are %v (%v), and their games add up to %v", player, got, err, want)
}

func (w *world) checkTally(id string, f *classFacts, games []record.Game) {
	c := w.trueClass(id)
	for _, l := range append([]protocol.Lesson{{}}, c.Lessons...) {
		ranked := rig.Must(w.lessons.Ranking(context.Background(), c, l))
		for _, p := range c.Pupils {
			players := c.Players(p.ID)
			if p.Removed || p.Into != "" || slices.ContainsFunc(players, func(player string) bool { return w.beingCounted(player, games) }) {
				continue
			}
			among := func(counts func(record.Game) bool) (all [3]int) {
				for _, player := range players {
					own := sums(player, games, func(g record.Game) bool { return g.Class == id && counts(g) })
					all = [3]int{all[0] + own[0], all[1] + own[1], all[2] + own[2]}
				}
				return all
			}
			var got protocol.Pupil
			if i := slices.IndexFunc(ranked, func(other protocol.Pupil) bool { return other.ID == p.ID }); i >= 0 {
				got = ranked[i]
			}
			want := among(func(g record.Game) bool { return l.Lesson == class.All || g.Lesson == l.Lesson })
			w.check(counted, [3]int{got.Games, got.Pairs, got.Turns} == want, "class %s has %+v for %s in lesson %d, whose games add up to %v", id, got, p.ID, l.Lesson, want)
			if l.Lesson == c.Lesson {
				most := among(func(g record.Game) bool { return g.Ended >= f.askedAt })[0]
				w.check(counted, got.Games <= most, "class %s has %d games of %s in its latest lesson, and %d have ended since that began", id, got.Games, p.ID, most)
			}
		}
	}
}
