package ledger

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// rememberedGames is how many of a player's games are kept, as the proof that each has been counted. Any game from
// before those is taken to have been. Up to 128, Redis packs them into a third of the bytes.
const rememberedGames = 100

var countScript = redis.LoadScript(scripts, "count")

// Totals are a player's finished games, added up.
type Totals struct {
	Player
	Games, Wins, Draws, Pairs, Turns int
	// Best holds the fewest turns alone on each grid.
	Best map[string]int
	// Recent has the newest first.
	Recent []Played
}

// Profile returns the totals as the API tells them.
func (t Totals) Profile() protocol.Profile {
	profile := protocol.Profile{
		ID: t.ID, Name: t.Name, Games: t.Games, Wins: t.Wins, Draws: t.Draws, Pairs: t.Pairs, Turns: t.Turns,
		Best: t.Best, Recent: make([]protocol.Played, len(t.Recent)),
	}
	for i, played := range t.Recent {
		profile.Recent[i] = protocol.Played(played)
	}
	return profile
}

// Played is how one game went for one player.
type Played struct {
	Game         string
	Ended        int64
	Grid, Result string
	Pairs, Turns int
}

// GameIDs returns the id of each game.
func GameIDs(games []Played) []string {
	ids := make([]string, len(games))
	for i, g := range games {
		ids[i] = g.Game
	}
	return ids
}

// entry is how a game stands in the player's sorted set of them, whose scores are Ended.
func (p Played) entry() string {
	return fmt.Sprintf("%s %s %s %d %d", p.Game, p.Grid, p.Result, p.Pairs, p.Turns)
}

// A Part is all that one game adds for one player.
type Part struct {
	Player string
	Played
	// Best is set if the turns stand for the player's fewest on the grid.
	Best bool
	// Board is the leaderboard that the game counts on, if any.
	Board string
}

// Add adds parts to their players' totals and standings, once each however often it is asked. It returns the games that
// must be tried again: those of a player in a newer format, and those that a failover has undone since they were read.
func (l *Ledger) Add(ctx context.Context, parts []Part) (again []string, err error) {
	var mu sync.Mutex
	err = redis.ByPartition(l.store.Conn, parts, func(p Part) schema.Shard { return schema.ShardOf(p.Player) }, func(parts []Part) error {
		games, err := l.add(ctx, parts)
		mu.Lock()
		defer mu.Unlock()
		again = append(again, games...)
		return err
	})
	return again, err
}

func (l *Ledger) add(ctx context.Context, parts []Part) (again []string, err error) {
	var keys []string
	args := []any{playerFormat, activeLife.Milliseconds(), leaderboardLife.Milliseconds(), rememberedGames}
	for _, p := range parts {
		shard, week, best := schema.ShardOf(p.Player), Week(p.Ended), ""
		if p.Best {
			best = "best:" + p.Grid
		}
		gameKey, version := l.store.ProofOfGame(p.Game, p.Ended, schema.PlayerKey(p.Player))
		keys = append(keys, schema.PlayerKey(p.Player), schema.PlayedKey(p.Player), shard.BoardKey(p.Board, week), shard.TallyKey(week), gameKey)
		args = append(args, p.Player, p.entry(), p.Ended, p.Result, p.Pairs, p.Turns, best, p.Board, version)
	}
	outcomes := l.store.RunEvenIfFull(ctx, countScript, keys, args...)
	for i, outcome := range outcomes.Texts() {
		switch outcome {
		case "counted":
		case "again":
			again = append(again, parts[i].Game)
		default:
			l.store.ReportDamage(outcome)
		}
	}
	return again, outcomes.Err
}

// Totals reads a player's totals and latest games.
func (l *Ledger) Totals(ctx context.Context, id string) (Totals, error) {
	if !schema.ValidID(id) {
		return Totals{}, store.ErrNotFound
	}
	var player, played *redis.Reply
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		player = b.Do("HGETALL", schema.PlayerKey(id))
		played = b.Do("ZREVRANGE", schema.PlayedKey(id), 0, rememberedGames-1, "WITHSCORES")
	})
	if err != nil {
		return Totals{}, err
	}
	fields := player.Fields()
	count := func(field string) int {
		n, _ := strconv.Atoi(fields[field])
		return n
	}
	t := Totals{
		Player: Player{id, fields["name"]}, Best: map[string]int{},
		Games: count("games"), Wins: count("win"), Draws: count("draw"), Pairs: count("pairs"), Turns: count("turns"),
	}
	for field := range fields {
		if grid, ok := strings.CutPrefix(field, "best:"); ok {
			t.Best[grid] = count(field)
		}
	}
	for _, entry := range played.Scores() {
		p := Played{Ended: entry.Score}
		if _, err := fmt.Sscan(entry.Member, &p.Game, &p.Grid, &p.Result, &p.Pairs, &p.Turns); err == nil {
			t.Recent = append(t.Recent, p)
		}
	}
	return t, checkFormat(fields["format"])
}
