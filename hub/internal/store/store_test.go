package store

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/hub/internal/record"
	"flipside/internal/rig"
	"flipside/room"
)

func open(t testing.TB, url string) *Store {
	s, err := Open(t.Context(), url, nil)
	rig.Check(t, err)
	t.Cleanup(s.Close)
	rig.Must(s.Register(t.Context()))
	return s
}

func eachStore(t *testing.T, test func(*testing.T, *Store)) {
	rig.EachStore(t, func(t *testing.T, url string) { test(t, open(t, url)) })
}

// spillAt is how many moves package record lets a room carry.
const spillAt = 64

func spell(rec *record.Record) string {
	return fmt.Sprint(*rec.Room, rec.Event, rec.Version, rec.Parent)
}

func soon() time.Time { return time.Now().Add(rig.Patience) }

func world(code string, now int64) room.World {
	return room.World{Now: now, Rand: rand.New(rand.NewPCG(rand.Uint64(), 0)), NextGame: func() (string, []deck.Pair) {
		return NewGameID(code), deck.Find(deck.Default).Pairs
	}}
}

func newRoom(code string, s room.Settings) *room.Room {
	s.SeatCount, s.Rows, s.Cols, s.Deck = cmp.Or(s.SeatCount, 2), 4, 5, cmp.Or(s.Deck, deck.Default)
	return room.New(code, "creator", s, nil, world(code, 0))
}

// A match is a room that a test drives through the store.
type match struct {
	t testing.TB
	s *Store
	*record.Record
}

func (s *Store) newMatch(t testing.TB, settings room.Settings, players ...string) *match {
	m := &match{t: t, s: s}
	m.send(Prepare(nil, newRoom(NewCode(settings.Queue), settings), room.Event{}, s.Now()))
	for _, player := range players {
		m.do(room.Join{Actor: room.Actor{Player: player, Conn: 1}, Name: "Name of " + player, Node: "node"})
	}
	return m
}

func (m *match) prepare(command room.Command) *Commit {
	next, event, err := room.Apply(m.Room, command, world(m.Room.Code, m.s.Now()))
	rig.Check(m.t, err)
	return Prepare(m.Record, next, event, m.s.Now())
}

func (m *match) send(c *Commit) {
	if m.Record = rig.Must(m.s.Send(c, soon())); m.Record != c.Record {
		m.t.Fatal("the commit lost to another")
	}
}

func (m *match) do(command room.Command) { m.send(m.prepare(command)) }

func (m *match) flip(card int) room.Flip {
	return room.Flip{Actor: room.Actor{Player: m.Room.Seats[m.Room.Game.Turn].Player, Conn: 1}, Card: card, Step: m.Room.Step}
}

// miss plays so many turns that find nothing.
func (m *match) miss(turns int) {
	for solution := m.Room.Game.Solution; turns > 0; turns-- {
		m.do(m.flip(0))
		m.do(m.flip(slices.IndexFunc(solution, func(c game.Card) bool { return c.Pair != solution[0].Pair })))
	}
}

// sweep has the seat to move take every pair.
func (m *match) sweep() string {
	for _, pair := range rand.Perm(10) {
		for card, c := range m.Room.Game.Solution {
			if c.Pair == pair {
				m.do(m.flip(card))
			}
		}
	}
	return m.Room.GameID
}

func (s *Store) player(t testing.TB, name string) string {
	p, _, err := s.CreatePlayer(t.Context(), name)
	rig.Check(t, err)
	return p.ID
}

func TestOfCommitsFromOneRecordExactlyOneIsMade(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		m := s.newMatch(t, room.Settings{}, "ada", "bo")
		var made atomic.Int32
		var group sync.WaitGroup
		versions := make([]uint64, 20)
		for card := range versions {
			c := m.prepare(m.flip(card))
			group.Go(func() {
				stored := rig.Must(s.Send(c, soon()))
				if versions[card] = stored.Version; stored == c.Record {
					made.Add(1)
				}
			})
		}
		if group.Wait(); made.Load() != 1 || len(slices.Compact(versions)) != 1 {
			t.Errorf("%d commits were made, and they saw the versions %v", made.Load(), versions)
		}
	})
}

func TestARetriedCommitSucceedsAndWritesNothingTwice(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		m := s.newMatch(t, room.Settings{SeatCount: 1}, "ada")
		m.miss(spillAt/2 - 1)
		m.do(m.flip(0))
		spilling := m.prepare(m.flip(slices.IndexFunc(m.Room.Game.Solution, func(c game.Card) bool { return c.Pair != m.Room.Game.Solution[0].Pair })))
		m.send(spilling)
		m.send(spilling)
		if g, err := s.Game(t.Context(), m.sweep()); err != nil || len(g.Game.Moves) != spillAt+20 {
			t.Errorf("got %+v and %v, want %d moves", g.Room, err, spillAt+20)
		}
	})
}

func TestACommitThatLosesToFlipsOnAnotherSetupLearnsOfThem(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		m := s.newMatch(t, room.Settings{}, "ada", "bo")
		late := m.prepare(m.flip(0))
		m.do(room.Presence{Actor: room.Actor{Player: "bo", Conn: 1}})
		m.miss(1)
		if slices.Equal(m.Room.Seats, late.Record.Room.Seats) {
			t.Fatal("the setup is the same")
		}
		if stored := rig.Must(s.Send(late, soon())); spell(stored) != spell(m.Record) {
			t.Errorf("got %s, want %s", spell(stored), spell(m.Record))
		}
	})
}

func TestASetupThatLiesApartOutlivesItsRoomAndGoesWithIt(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		m, ctx := s.newMatch(t, room.Settings{}, "ada", "bo"), t.Context()
		key := setupKey(m.Room.Code)
		m.miss(1)
		if life := s.client.PTTL(ctx, key).Val(); life.Round(time.Hour) != 8*day {
			t.Errorf("it lives for %v, want 8 days", life)
		}
		next, event, err := room.Apply(m.Room, m.flip(0), world(m.Room.Code, s.Now()))
		rig.Check(t, err)
		if m.send(Prepare(m.Record, next, event, s.Now()+day.Milliseconds())); s.client.Exists(ctx, key).Val() != 0 {
			t.Error("a day later, it is still apart")
		}
		m.do(m.flip(1))
		setup := s.client.GetDel(ctx, key).Val()
		if err := rig.Must(s.Load(ctx, m.Room.Code))[0].Err; !errors.Is(err, record.ErrDamaged) {
			t.Errorf("without it the room gives %v", err)
		}
		rig.Check(t, s.client.Set(ctx, key, setup, day).Err())
		rig.Check(t, s.RemoveRoom(ctx, m.Room.Code))
		if left := s.client.Keys(ctx, "*"+m.Room.Code).Val(); len(left) > 0 {
			t.Errorf("a removed room leaves %v", left)
		}
	})
}

func TestAnAudienceSurvivesCommitsAndChangesNeitherTheRecordNorItsLife(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		m := s.newMatch(t, room.Settings{}, "ada")
		rig.Check(t, s.Visit(t.Context(), &Visit{Code: m.Room.Code, Watchers: 3}))
		if life := s.client.PTTL(t.Context(), roomKey(m.Room.Code)).Val(); life.Round(time.Hour) != day {
			t.Errorf("the room lives for %v, want a day", life)
		}
		m.do(room.Join{Actor: room.Actor{Player: "bo", Conn: 1}, Name: "Bo", Node: "node"})
		m.miss(1)
		found, leaving := rig.Must(s.Load(t.Context(), m.Room.Code))[0], &Visit{Code: m.Room.Code, Watchers: Absent}
		rig.Check(t, s.Visit(t.Context(), leaving))
		if found.Audience != Audience(s.node+":3") || leaving.Audience != "" || spell(leaving.Record) != spell(m.Record) {
			t.Errorf("the audience was %q, and leaving gave %+v", found.Audience, leaving)
		}
	})
}

func TestALongGameKeepsItsRecordSmallAndItsHistoryWhole(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		m := s.newMatch(t, room.Settings{}, "ada", "bo")
		m.miss(1)
		first := len(m.Append(nil))
		m.miss(299)
		if _, err := s.Game(t.Context(), m.Room.GameID); !errors.Is(err, ErrNotFound) {
			t.Errorf("a game in play gives %v", err)
		}
		if size := len(m.Append(nil)); size > first+2*spillAt+20 {
			t.Errorf("the record has grown from %d bytes to %d", first, size)
		}
		g := rig.Must(s.Game(t.Context(), m.sweep()))
		if turns := game.Review(g.Game.Solution, g.Game.Moves); len(turns) != 310 || g.Seats[0].Name != "" {
			t.Errorf("%d turns, by %q; want 310 and no name", len(turns), g.Seats[0].Name)
		}
	})
}

func TestAGameCountsOnceHoweverOftenItIsCounted(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ids, class := []string{s.player(t, "Ada"), s.player(t, "Bo")}, Class{}
		rig.Check(t, s.CreateClass(t.Context(), &class))
		m := s.newMatch(t, room.Settings{Queue: ClassQueue(class.ID), Class: class.ID}, ids...)
		winner, id := ids[m.Room.Game.Turn], m.sweep()
		if due := rig.Must(s.lanes[0].Claim(t.Context(), 10)); !slices.Equal(due.Games, []string{id}) {
			t.Fatalf("due: %+v", due)
		}
		var group sync.WaitGroup
		for range 5 {
			group.Go(func() { rig.Must(0, s.Count(t.Context(), []string{id, id})) })
		}
		group.Wait()
		got, tally := rig.Must(s.Totals(t.Context(), winner)), rig.Must(s.ClassTally(t.Context(), class.ID))
		if fmt.Sprint(got.Games, got.Wins, got.Pairs, got.Turns, len(got.Recent), tally.Pupils[winner]["pairs"]) != "1 1 10 10 1 10" {
			t.Errorf("got %+v and %+v", got, tally)
		}
		if left := s.client.ZScore(t.Context(), shardOf(id).dueKey(), dueGame+id).Err(); !errors.Is(left, redis.Nil) {
			t.Errorf("the result is still queued: %v", left)
		}
	})
}

func TestLeaderboardsRankAcrossShardsAndFindThe5000th(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		week, ada := Week(s.Now()), s.player(t, "Ada")
		rig.Check(t, s.pipeline(t.Context(), func(p redis.Pipeliner) {
			for i := range 4999 {
				p.ZAdd(t.Context(), shardOf(strconv.Itoa(i)).boardKey(SoloBoard, week), redis.Z{Score: float64(-10 - min(i/2, 2)), Member: i})
			}
		}))
		for _, misses := range []int{5, 3, 9} {
			m := s.newMatch(t, room.Settings{SeatCount: 1}, ada)
			m.miss(misses)
			rig.Check(t, s.Count(t.Context(), []string{m.sweep()}))
		}
		var ranks []int
		for _, line := range rig.Must(s.Leaders(t.Context(), SoloBoard, week, 5)) {
			ranks = append(ranks, line.Rank)
		}
		own, best := rig.Must(s.Standing(t.Context(), SoloBoard, week, ada)), rig.Must(s.Totals(t.Context(), ada)).Best
		if !slices.Equal(ranks, []int{1, 1, 3, 3, 5}) || own.Rank != 5000 || own.Turns != 13 || best["4x5"] != 13 {
			t.Errorf("ranks %v, own %+v, best %v", ranks, own, best)
		}
		rig.Check(t, s.RemovePlayer(t.Context(), ada))
		if _, err := s.Standing(t.Context(), SoloBoard, week, ada); !errors.Is(err, ErrNotFound) {
			t.Errorf("a removed player's standing gives %v", err)
		}
	})
}

func TestQuickMatchesRankByWinsThenTurnsPerPair(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		for _, misses := range []int{6, 2} {
			m := s.newMatch(t, room.Settings{Queue: DeckQueue(deck.Default)}, s.player(t, "Ada"), s.player(t, "Bo"))
			m.miss(misses)
			rig.Check(t, s.Count(t.Context(), []string{m.sweep()}))
		}
		withBot := s.newMatch(t, room.Settings{Queue: DeckQueue(deck.Default)}, s.player(t, "Cy"))
		withBot.do(room.AddBot{Actor: room.Actor{Player: withBot.Room.Seats[0].Player, Conn: 1}, Level: bot.Easy})
		withBot.do(room.Resign{Actor: room.Actor{Player: withBot.Room.Seats[0].Player, Conn: 1}, GameID: withBot.Room.GameID})
		rig.Check(t, s.Count(t.Context(), []string{withBot.Room.GameID}))
		got := ""
		for _, line := range rig.Must(s.Leaders(t.Context(), MatchBoard, Week(s.Now()), 10)) {
			got += fmt.Sprintln(line.Rank, line.Wins, line.TurnsPerPair)
		}
		if want := "1 1 1.1\n2 1 1.3\n3 0 0\n3 0 0\n"; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
}

func TestAWeekBeginsOnMonday(t *testing.T) {
	for at, want := range map[string]string{"2026-12-27T23:59:59Z": "2026-12-21", "2026-12-28T00:00:00Z": "2026-12-28", "2027-01-01T12:00:00Z": "2026-12-28"} {
		if got := Week(rig.Must(time.Parse(time.RFC3339, at)).UnixMilli()); got != want {
			t.Errorf("%s is in the week of %s, want %s", at, got, want)
		}
	}
}

func TestEverythingLivesAsLongAsItShould(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		idle, ada := s.player(t, "Idle"), s.player(t, "Ada")
		unused, used := rig.Must(s.SaveDeck(t.Context(), "a", nil)), rig.Must(s.SaveDeck(t.Context(), "b", nil))
		waiting, played := s.newMatch(t, room.Settings{}, idle), s.newMatch(t, room.Settings{SeatCount: 1, Deck: used, Public: true}, ada)
		played.miss(40)
		id := played.sweep()
		rig.Check(t, s.Count(t.Context(), []string{id}))
		for key, days := range map[string]time.Duration{
			roomKey(waiting.Room.Code): 1, roomKey(played.Room.Code): 7, gameKey(id): 30, movesKey(id): 30,
			playerKey(idle): 7, playerKey(ada): 365, playedKey(ada): 365, deckKey(unused): 60, deckKey(used): 365,
		} {
			if life := s.client.PTTL(t.Context(), key).Val(); life.Round(time.Hour) != days*day {
				t.Errorf("%s lives for %v, want %d days", key, life, days)
			}
		}
	})
}

func TestOnlyATokensHashIsStored(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		p, token, err := s.CreatePlayer(t.Context(), "Ada")
		rig.Check(t, err)
		if stored := fmt.Sprint(s.client.HGetAll(t.Context(), playerKey(p.ID)).Val()); strings.Contains(stored, token[idLength+1:]) {
			t.Errorf("the token is in %s", stored)
		}
		if _, err := s.Authenticate(t.Context(), p.ID+".WRONG"); !errors.Is(err, ErrNotFound) || rig.Must(s.Authenticate(t.Context(), token)) != p {
			t.Errorf("a wrong token gives %v", err)
		}
	})
}

func TestTheClockFollowsRedisAndIgnoresSlowAnswers(t *testing.T) {
	s := &Store{clock: clock{origin: time.Now().Add(-time.Minute)}}
	ahead := func() time.Duration { return time.Until(time.UnixMilli(s.Now())).Round(10 * time.Second) }
	for _, skew := range []time.Duration{time.Hour, -time.Hour} {
		s.clock.correct(time.Now().Add(skew), time.Now())
		s.clock.correct(time.Now().Add(skew-20*time.Second), time.Now().Add(-40*time.Second))
		if ahead() != skew {
			t.Errorf("the clock is %v ahead, want %v", ahead(), skew)
		}
	}
}

// BenchmarkFlip shows that a flip costs the same early and late in a long game.
func BenchmarkFlip(b *testing.B) {
	s := open(b, rig.StartRedis(b).URL)
	for _, before := range []int{0, 4900} {
		b.Run(fmt.Sprint("after ", before, " turns"), func(b *testing.B) {
			m := s.newMatch(b, room.Settings{SeatCount: 1}, "ada")
			m.miss(before)
			start := m.Room.Game.Scores[0].Turns
			for b.Loop() {
				m.miss(1)
				m.Room.Game.Scores[0].Turns = start // or the game would end
			}
		})
	}
}

func TestShardsNeverChange(t *testing.T) {
	if got := roomKey("K7QX2M") + " " + queueKey(DeckQueue("animals")); got != "fs:{27}:room:K7QX2M fs:{29}:queue:deck:animals" {
		t.Errorf("got %s", got)
	}
}
