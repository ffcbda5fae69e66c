package ledger

import (
	"cmp"
	"context"
	"time"

	"flipside/hub/internal/store"
	"flipside/hub/protocol"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// The leaderboards. Each is a sorted set in every shard, holding that shard's players, so that a player's totals and
// their standing change in one script. A higher score is better.
const (
	// SoloBoard scores minus the fewest turns in a public game alone on 4×5.
	SoloBoard = "alone"
	// UnsiftedBoard is SoloBoard as it was first stored, with private games in it too. It is never shown.
	UnsiftedBoard = "solo"
	// MatchBoard scores wins × winScore, plus winScore − 1 less the thousandths of turns per pair.
	MatchBoard = "match"

	winScore = 10_000_000
)

// Boards gives the stored name of each leaderboard that is shown, by its name in the API.
var Boards = map[string]string{"solo": SoloBoard, "match": MatchBoard}

var meetScript = redis.LoadScript(scripts, "meet")

// Week returns the date of the Monday, in UTC, that begins the week of a time.
func Week(ms int64) string {
	t := time.UnixMilli(ms).UTC()
	return t.AddDate(0, 0, -(int(t.Weekday())+6)%7).Format(time.DateOnly)
}

// A Standing is a player's place on a leaderboard. Equal scores share a rank.
type Standing struct {
	Rank   int
	Player string
	Turns  int
	Wins   int
	// TurnsPerPair is 0 for a player who has found none.
	TurnsPerPair float64
}

// Line returns the standing as the API tells it.
func (s Standing) Line(name string) protocol.Standing {
	return protocol.Standing{Rank: s.Rank, ID: s.Player, Name: name, Turns: s.Turns, Wins: s.Wins, TurnsPerPair: s.TurnsPerPair}
}

func standing(board, player string, rank int, score int64) Standing {
	s := Standing{Rank: rank, Player: player}
	if board != MatchBoard {
		s.Turns = int(-score)
		return s
	}
	s.Wins = int(score / winScore)
	if thrift := score % winScore; thrift > 0 {
		s.TurnsPerPair = float64(winScore-1-thrift) / 1000
	}
	return s
}

// Leaders returns the first n of a week's leaderboard. It reads n from each shard, however many players there are.
func (l *Ledger) Leaders(ctx context.Context, board, week string, n int) ([]Standing, error) {
	top, err := l.store.Top(ctx, func(sh schema.Shard) string { return sh.BoardKey(board, week) }, n)
	leaders := make([]Standing, len(top))
	for i, entry := range top {
		rank := i + 1
		if i > 0 && entry.Score == top[i-1].Score {
			rank = leaders[i-1].Rank
		}
		leaders[i] = standing(board, entry.Member, rank, entry.Score)
	}
	return leaders, err
}

// Standing returns one player's place, by one count in each shard.
func (l *Ledger) Standing(ctx context.Context, board, week, player string) (Standing, error) {
	own := l.store.Do(ctx, "ZSCORE", schema.ShardOf(player).BoardKey(board, week), player)
	if own.Missing() || own.Err != nil {
		return Standing{}, cmp.Or(own.Err, store.ErrNotFound)
	}
	var counts []*redis.Reply
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for _, sh := range schema.Shards() {
			counts = append(counts, b.Do("ZCOUNT", sh.BoardKey(board, week), "("+own.Text(), "+inf"))
		}
	})
	rank := 1
	for _, ahead := range counts {
		rank += int(ahead.Int())
	}
	return standing(board, player, rank, own.Int()), err
}

// Weeks returns the weeks whose leaderboards may still be stored, the latest first.
func (l *Ledger) Weeks() (weeks []string) {
	for ago := time.Duration(0); ago <= leaderboardLife+7*day; ago += 7 * day {
		weeks = append(weeks, Week(l.store.Now()-ago.Milliseconds()))
	}
	return weeks
}

// Sift takes a player off a week's UnsiftedBoard, and puts them on its SoloBoard with so many turns, unless that is 0.
func (l *Ledger) Sift(ctx context.Context, week, player string, turns int) error {
	shard := schema.ShardOf(player)
	if turns > 0 {
		err := l.store.Pipeline(ctx, func(b *redis.Batch) {
			b.Do("ZADD", shard.BoardKey(SoloBoard, week), "GT", -turns, player)
			b.Do("PEXPIRE", shard.BoardKey(SoloBoard, week), leaderboardLife)
		})
		if err != nil {
			return err
		}
	}
	return l.store.Do(ctx, "ZREM", shard.BoardKey(UnsiftedBoard, week), player).Err
}

// RemoveStandings takes a player off every leaderboard.
func (l *Ledger) RemoveStandings(ctx context.Context, player string) error {
	shard := schema.ShardOf(player)
	return l.store.Pipeline(ctx, func(b *redis.Batch) {
		for _, week := range l.Weeks() {
			for _, board := range []string{SoloBoard, UnsiftedBoard, MatchBoard} {
				b.Do("ZREM", shard.BoardKey(board, week), player)
			}
			b.Do("HDEL", shard.TallyKey(week), player+":wins", player+":turns", player+":pairs")
		}
	})
}

// Meet notes a game between two people, and returns the first that was noted of theirs on that day, in UTC.
func (l *Ledger) Meet(ctx context.Context, a, b, game string, ended int64) (first string, err error) {
	two := min(a, b) + max(a, b)
	key := schema.ShardOf(two).MeetingsKey(time.UnixMilli(ended).UTC().Format(time.DateOnly))
	reply := l.store.RunEvenIfFull(ctx, meetScript, []string{key}, two, game, meetingLife.Milliseconds())
	return reply.Text(), reply.Err
}
