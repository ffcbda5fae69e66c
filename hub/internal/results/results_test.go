package results

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/internal/store/storetest"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func player(t *testing.T, s *storetest.Store, name string) string {
	p, _, err := ledger.New(s.Store).CreatePlayer(t.Context(), name)
	rig.Check(t, err)
	return p.ID
}

func newClass(t *testing.T, s *storetest.Store) lesson.Class {
	return rig.Must(counter(s).Lessons.Create(t.Context(), class.Class{Teacher: schema.NewID(), Phase: protocol.ClassPlaying}))
}

func counter(s *storetest.Store) Counter {
	l := ledger.New(s.Store)
	return Counter{Store: s.Store, Ledger: l, Lessons: lesson.New(s.Store, l, nil)}
}

func count(t *testing.T, s *storetest.Store, games ...string) {
	if err := counter(s).Count(t.Context(), games); err != nil {
		t.Error(err)
	}
}

func totals(t *testing.T, s *storetest.Store, player string) ledger.Totals {
	return rig.Must(ledger.New(s.Store).Totals(t.Context(), player))
}

// key names a key in the shard of an id.
func key(id, name string) string { return fmt.Sprintf("fs:{%d}:%s", schema.ShardOf(id), name) }

func queued(s *storetest.Store, game string) bool {
	return !s.Must("ZSCORE", key(game, "due"), "g:"+game).Missing()
}

func quickMatch(s *storetest.Store, deck string, players ...string) *storetest.Match {
	return s.NewMatch(room.Settings{Deck: deck, Queue: schema.DeckQueue(deck)}, players...)
}

func TestAGameCountsOnceHoweverOftenItIsCounted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		ids, class := []string{player(t, s, "Ada"), player(t, s, "Bo")}, newClass(t, s)
		m := s.NewMatch(room.Settings{Queue: schema.ClassQueue(class.ID), Class: class.ID}, ids...)
		winner, id := ids[m.Room.Game.Turn], m.Sweep()
		if !queued(s, id) {
			t.Fatal("the game isn't due to be counted")
		}
		var group sync.WaitGroup
		for range 5 {
			group.Go(func() { count(t, s, id, id) })
		}
		group.Wait()
		got := totals(t, s, winner)
		tally := inClass(t, s, class.ID, winner)
		if fmt.Sprint(got.Games, got.Wins, got.Pairs, got.Turns, len(got.Recent), tally.Pairs) != "1 1 10 10 1 10" {
			t.Errorf("got %+v and %+v", got, tally)
		}
		if queued(s, id) {
			t.Error("the result is still queued")
		}
	})
}

// inClass returns a player's totals in a class's latest lesson.
func inClass(t *testing.T, s *storetest.Store, id, player string) protocol.Pupil {
	lessons := counter(s).Lessons
	c := rig.Must(lessons.Class(t.Context(), id))
	for _, p := range rig.Must(lessons.Ranking(t.Context(), c, c.Latest())) {
		if p.ID == player {
			return p
		}
	}
	return protocol.Pupil{}
}

func TestLeaderboardsRankAcrossShardsAndFindThe5000th(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		week, ada := ledger.Week(s.Now()), player(t, s, "Ada")
		rig.Check(t, s.Pipeline(t.Context(), func(b *redis.Batch) {
			for i := range 4999 {
				b.Do("ZADD", schema.ShardOf(strconv.Itoa(i)).BoardKey(ledger.SoloBoard, week), -10-min(i/2, 2), i)
			}
		}))
		for _, misses := range []int{5, 3, 9} {
			m := s.NewMatch(room.Settings{SeatCount: 1}, ada)
			m.Miss(misses)
			count(t, s, m.Sweep())
		}
		var ranks []int
		for _, line := range rig.Must(ledger.New(s.Store).Leaders(t.Context(), ledger.SoloBoard, week, 5)) {
			ranks = append(ranks, line.Rank)
		}
		own, best := rig.Must(ledger.New(s.Store).Standing(t.Context(), ledger.SoloBoard, week, ada)), rig.Must(ledger.New(s.Store).Totals(t.Context(), ada)).Best
		if !slices.Equal(ranks, []int{1, 1, 3, 3, 5}) || own.Rank != 5000 || own.Turns != 13 || best["4x5"] != 13 {
			t.Errorf("ranks %v, own %+v, best %v", ranks, own, best)
		}
		rig.Check(t, ledger.New(s.Store).RemoveStandings(t.Context(), ada))
		if _, err := ledger.New(s.Store).Standing(t.Context(), ledger.SoloBoard, week, ada); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("a removed player's standing gives %v", err)
		}
	})
}

func TestQuickMatchesRankByWinsThenTurnsPerPair(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		for _, misses := range []int{6, 2} {
			m := s.NewMatch(room.Settings{Queue: schema.DeckQueue(deck.Default)}, player(t, s, "Ada"), player(t, s, "Bo"))
			m.Miss(misses)
			count(t, s, m.Sweep())
		}
		withBot := s.NewMatch(room.Settings{Queue: schema.DeckQueue(deck.Default)}, player(t, s, "Cy"))
		withBot.Do(room.AddBot{Actor: room.Actor{Player: withBot.Room.Seats[0].Player, Conn: 1}, Level: bot.Easy})
		withBot.Do(room.Resign{Actor: room.Actor{Player: withBot.Room.Seats[0].Player, Conn: 1}, GameID: withBot.Room.GameID})
		count(t, s, withBot.Room.GameID)
		got := ""
		for _, line := range rig.Must(ledger.New(s.Store).Leaders(t.Context(), ledger.MatchBoard, ledger.Week(s.Now()), 10)) {
			got += fmt.Sprintln(line.Rank, line.Wins, line.TurnsPerPair)
		}
		if want := "1 1 1.1\n2 1 1.3\n3 0 0\n3 0 0\n"; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
}

func TestEverythingLivesAsLongAsItShould(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		idle, ada := player(t, s, "Idle"), player(t, s, "Ada")
		unused, used := rig.Must(ledger.New(s.Store).SaveDeck(t.Context(), "maker", &deck.Deck{Name: "a"}, "")), rig.Must(ledger.New(s.Store).SaveDeck(t.Context(), "maker", &deck.Deck{Name: "b"}, ""))
		for _, id := range []string{unused, used} {
			s.Must("PEXPIRE", schema.DeckKey(id), 60*24*time.Hour)
		}
		waiting, played := s.NewMatch(room.Settings{}, idle), s.NewMatch(room.Settings{SeatCount: 1, Deck: used, Public: true}, ada)
		played.Miss(40)
		id := played.Sweep()
		count(t, s, id)
		for name, days := range map[string]time.Duration{
			key(waiting.Room.Code, "room:"+waiting.Room.Code): 1, key(id, "room:"+played.Room.Code): 7, key(id, "game:"+id): 30, key(id, "moves:"+id): 30,
			schema.PlayerKey(idle): 7, schema.PlayerKey(ada): 366, schema.PlayedKey(ada): 366, schema.DeckKey(unused): 60, schema.DeckKey(used): 366,
		} {
			if life := s.Life(name); life != days*24*time.Hour {
				t.Errorf("%s lives for %v, want %d days", name, life, days)
			}
		}
	})
}

func TestAMatchRanksOnlyIfItWasReallyPlayedOnABuiltInDeck(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		for _, c := range []struct {
			deck  string
			pairs int
			ranks bool
		}{{"food", 0, false}, {"food", 4, false}, {"food", 5, true}, {"food", 10, true}, {schema.NewID(), 10, false}} {
			ada := player(t, s, "Ada")
			m := quickMatch(s, c.deck, ada, player(t, s, "Bo"))
			m.Take(c.pairs)
			if m.Room.Phase == room.Playing {
				m.Do(room.Resign{Actor: m.Mover(), GameID: m.Room.GameID})
			}
			count(t, s, m.Room.GameID)
			_, err := ledger.New(s.Store).Standing(t.Context(), ledger.MatchBoard, ledger.Week(s.Now()), ada)
			if games := totals(t, s, ada).Games; (err == nil) != c.ranks || games != 1 {
				t.Errorf("%+v: the standing gives %v, and the totals have %d games", c, err, games)
			}
		}
	})
}

func TestTwoPeopleRankAgainstEachOtherOnceADay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		l, ada, bo, cy := ledger.New(s.Store), player(t, s, "Ada"), player(t, s, "Bo"), player(t, s, "Cy")
		const monday, hour = 1_797_811_200_000, 3_600_000
		for _, c := range []struct {
			players []string
			ended   int64
			wins    int
		}{{[]string{ada, bo}, 1, 1}, {[]string{bo, ada}, 23, 1}, {[]string{ada, cy}, 23, 2}, {[]string{bo, ada}, 25, 3}} {
			m := quickMatch(s, "food", c.players...)
			if m.Mover().Player != ada {
				m.Miss(1)
			}
			m.Take(9)
			resigned, event, err := room.Apply(m.Room, room.Resign{Actor: room.Actor{Player: c.players[1-m.Room.Game.Turn], Conn: 1}, GameID: m.Room.GameID}, room.World{})
			rig.Check(t, err)
			m.Send(store.Prepare(m.Record, resigned, event, monday+c.ended*hour))
			count(t, s, m.Room.GameID)
			if got := rig.Must(l.Standing(t.Context(), ledger.MatchBoard, ledger.Week(monday), ada)).Wins; got != c.wins {
				t.Errorf("after a win at hour %d Ada has %d, want %d", c.ended, got, c.wins)
			}
		}
	})
}

func TestABadKeyIsReportedAndStopsNoOtherResult(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		class := newClass(t, s)
		broken, newer, well := player(t, s, "Broken"), player(t, s, "Newer"), player(t, s, "Well")
		bad := []string{schema.PlayedKey(broken), schema.LessonKey(class.ID, 1, ":pupils"), schema.ShardOf(well).TallyKey(ledger.Week(s.Now()))}
		for _, key := range bad {
			s.Must("SET", key, "rubbish")
		}
		s.Must("HSET", schema.PlayerKey(newer), "format", 99)
		games := []string{
			quickMatch(s, "food", broken, well).Sweep(), quickMatch(s, "food", newer, well).Sweep(),
			s.NewMatch(room.Settings{Queue: schema.ClassQueue(class.ID), Class: class.ID}, well, player(t, s, "Pupil")).Sweep(),
		}
		count(t, s, games...)
		if got := fmt.Sprint(totals(t, s, well).Games, queued(s, games[0]), queued(s, games[1]), queued(s, games[2])); got != "3 false true false" {
			t.Errorf("the games counted, and which are still queued: %s", got)
		}
		for _, key := range bad {
			if !strings.Contains(s.Damage.String(), key) {
				t.Errorf("%s is not among\n%s", key, s.Damage)
			}
		}
	})
}

func TestAGameThatAFailoverUndoesAfterItWasReadIsNotCounted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		l, class, ada := ledger.New(s.Store), newClass(t, s), player(t, s, "Ada")
		id := s.NewMatch(room.Settings{Queue: schema.ClassQueue(class.ID), Class: class.ID}, ada, player(t, s, "Bo")).Sweep()
		g := rig.Must(s.Game(t.Context(), id))
		rig.Check(t, s.Remove(t.Context(), key(id, "game:"+id)))
		again, inClass := rig.Must(l.Add(t.Context(), partsOf(g, false))), rig.Must(counter(s).Lessons.AddGame(t.Context(), g, tallyOf(g)))
		if games := totals(t, s, ada).Games; games != 0 || inClass || !slices.Contains(again, id) {
			t.Errorf("%d games in the totals; in the class: %v; to try again: %v", games, inClass, again)
		}
	})
}

func TestAPlayersListOfGamesIsBoundedAndStillCountsNoneTwice(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		ada := player(t, s, "Ada")
		var games []string
		for range 110 {
			began := s.Now()
			rig.Eventually(t, "no two games can end in the same millisecond", func() bool { return s.Now() > began })
			games = append(games, s.NewMatch(room.Settings{SeatCount: 1}, ada).Sweep())
			count(t, s, games[len(games)-1])
		}
		count(t, s, games...)
		got, entries := totals(t, s, ada), s.Must("ZCARD", schema.PlayedKey(ada)).Int()
		if got.Games != 110 || entries != 100 || got.Recent[0].Game != games[109] {
			t.Errorf("%d games, of which %d are remembered, and the latest is %s", got.Games, entries, got.Recent[0].Game)
		}
	})
}

func TestAGameWithHelpOrOtherRulesSetsNoRecordAndATeamNeitherWinsNorDraws(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *storetest.Store) {
		ada, bo, l := player(t, s, "Ada"), player(t, s, "Bo"), ledger.New(s.Store)
		alone := func(rules game.Rules) *storetest.Match {
			return s.NewMatch(room.Settings{SeatCount: 1, Public: true, Rules: rules}, ada)
		}
		standings := func() []ledger.Standing {
			return rig.Must(l.Leaders(t.Context(), ledger.SoloBoard, ledger.Week(s.Now()), 5))
		}
		helped := alone(game.Rules{})
		helped.Do(room.Help{Actor: helped.Mover(), Level: 1})
		helped.Do(room.Help{Actor: helped.Mover(), Off: true})
		team := s.NewMatch(room.Settings{Rules: game.Rules{Team: true}}, ada, bo)
		count(t, s, helped.Sweep(), alone(game.Rules{Open: true}).Sweep(), alone(game.Rules{Team: true}).Sweep(), team.Sweep())
		got := totals(t, s, ada)
		if got.Games != 4 || got.Wins+got.Draws+len(got.Best)+len(standings()) != 0 || totals(t, s, bo).Recent[0].Result != "team" {
			t.Errorf("got %+v and %+v", got, standings())
		}
		count(t, s, alone(game.Rules{}).Sweep())
		if got := totals(t, s, ada); got.Best["4x5"] != 10 || len(standings()) != 1 {
			t.Errorf("after a usual game, got %+v and %+v", got, standings())
		}
	})
}
