package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"strconv"
	"strings"
	"time"

	"flipside/hub/internal/record"

	"github.com/redis/go-redis/v9"
)

// recentGames is how many games a profile lists.
const recentGames = 50

var renameScript = script("rename")

// A Player is an id and a name.
type Player struct{ ID, Name string }

// Totals are a player's finished games, added up.
type Totals struct {
	Player
	Games, Wins, Draws, Pairs, Turns int
	// Best holds the fewest turns alone on each grid.
	Best   map[string]int
	Recent []Played
}

// Played is one player's part in one game.
type Played struct {
	Game         string
	Ended        int64
	Grid, Result string
	Pairs, Turns int
}

// entry is how a game stands in the player's sorted set of them, whose scores are Ended.
func (p Played) entry() string {
	return fmt.Sprintf("%s %s %s %d %d", p.Game, p.Grid, p.Result, p.Pairs, p.Turns)
}

// CreatePlayer registers a player, and returns their token. It begins with their id; only its hash is kept.
func (s *Store) CreatePlayer(ctx context.Context, name string) (p Player, token string, err error) {
	p = Player{newID(), name}
	token = p.ID + "." + rand.Text()
	_, err = s.client.TxPipelined(ctx, func(tx redis.Pipeliner) error {
		tx.HSet(ctx, playerKey(p.ID), "format", format, "name", name, "token", hashToken(token))
		tx.PExpire(ctx, playerKey(p.ID), newPlayerLife)
		return nil
	})
	return p, token, err
}

func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// Authenticate returns whose token this is.
func (s *Store) Authenticate(ctx context.Context, token string) (Player, error) {
	id, _, _ := strings.Cut(token, ".")
	if !validID(id) {
		return Player{}, ErrNotFound
	}
	fields, err := s.client.HMGet(ctx, playerKey(id), "format", "name", "token").Result()
	if err != nil {
		return Player{}, err
	}
	version, _ := fields[0].(string)
	name, _ := fields[1].(string)
	hash, _ := fields[2].(string)
	if err := checkFormat(version); err != nil {
		return Player{}, err
	}
	if subtle.ConstantTimeCompare([]byte(hash), hashToken(token)) != 1 {
		return Player{}, ErrNotFound
	}
	return Player{strings.Clone(id), name}, nil
}

func checkFormat(field string) error {
	switch version, _ := strconv.Atoi(field); {
	case field == "":
		return ErrNotFound
	case version > format:
		return record.ErrNewer
	case version < 1:
		return record.ErrDamaged
	}
	return nil
}

// Rename changes a player's name.
func (s *Store) Rename(ctx context.Context, id, name string) error {
	return renameScript.Run(ctx, s.client, []string{playerKey(id)}, name).Err()
}

// Names returns the names of those players who exist.
func (s *Store) Names(ctx context.Context, ids ...string) (map[string]string, error) {
	reads := map[string]*redis.StringCmd{}
	err := s.pipeline(ctx, func(p redis.Pipeliner) {
		for _, id := range ids {
			reads[id] = p.HGet(ctx, playerKey(id), "name")
		}
	})
	names := map[string]string{}
	for id, read := range reads {
		if read.Err() == nil {
			names[id] = read.Val()
		}
	}
	return names, err
}

// Totals reads a player's totals and latest games.
func (s *Store) Totals(ctx context.Context, id string) (Totals, error) {
	if !validID(id) {
		return Totals{}, ErrNotFound
	}
	var player *redis.MapStringStringCmd
	var played *redis.ZSliceCmd
	err := s.pipeline(ctx, func(p redis.Pipeliner) {
		player = p.HGetAll(ctx, playerKey(id))
		played = p.ZRevRangeWithScores(ctx, playedKey(id), 0, recentGames-1)
	})
	if err != nil {
		return Totals{}, err
	}
	fields := player.Val()
	count := func(field string) int { n, _ := strconv.Atoi(fields[field]); return n }
	t := Totals{
		Player: Player{id, fields["name"]}, Best: map[string]int{},
		Games: count("games"), Wins: count("win"), Draws: count("draw"), Pairs: count("pairs"), Turns: count("turns"),
	}
	for field := range fields {
		if grid, ok := strings.CutPrefix(field, "best:"); ok {
			t.Best[grid] = count(field)
		}
	}
	for _, entry := range played.Val() {
		p := Played{Ended: int64(entry.Score)}
		if _, err := fmt.Sscan(entry.Member.(string), &p.Game, &p.Grid, &p.Result, &p.Pairs, &p.Turns); err == nil {
			t.Recent = append(t.Recent, p)
		}
	}
	return t, checkFormat(fields["format"])
}

// RemovePlayer deletes a player, their totals and their places on the leaderboards. Games keep only the id.
func (s *Store) RemovePlayer(ctx context.Context, id string) error {
	if !validID(id) {
		return ErrNotFound
	}
	var removed *redis.IntCmd
	_, err := s.client.TxPipelined(ctx, func(tx redis.Pipeliner) error {
		removed = tx.Del(ctx, playerKey(id), playedKey(id))
		for ago := time.Duration(0); ago <= leaderboardLife+7*day; ago += 7 * day {
			sh, week := shardOf(id), Week(s.Now()-ago.Milliseconds())
			tx.ZRem(ctx, sh.boardKey(SoloBoard, week), id)
			tx.ZRem(ctx, sh.boardKey(MatchBoard, week), id)
			tx.HDel(ctx, sh.tallyKey(week), id+":wins", id+":turns", id+":pairs")
		}
		return nil
	})
	if err == nil && removed.Val() == 0 {
		return ErrNotFound
	}
	return err
}
