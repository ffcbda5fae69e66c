package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func loadedNode(b *testing.B) *rig.Node {
	return rig.StartNode(b, "--redis", rig.StartRedis(b).URL, "--no-rate-limits")
}

// timeFlip returns how long one flip took to reach both players.
func timeFlip(table rig.Table) time.Duration {
	if table[0].Room.Phase == room.Over {
		table.Rematch()
	}
	began := time.Now()
	table.Play(1)
	return time.Since(began)
}

func reportDelays(b *testing.B, delays []time.Duration) {
	slices.Sort(delays)
	for name, at := range map[string]int{"p50-ms": len(delays) / 2, "p99-ms": len(delays) * 99 / 100, "max-ms": len(delays) - 1} {
		b.ReportMetric(delays[at].Seconds()*1000, name)
	}
}

// BenchmarkStuckSpectators times players' flips beside spectators who have stopped reading.
func BenchmarkStuckSpectators(b *testing.B) {
	for _, stuck := range []int{0, 100} {
		b.Run(strconv.Itoa(stuck), func(b *testing.B) {
			node := loadedNode(b)
			table := node.Duel(node.Site, `{}`)
			for range stuck {
				conn, _ := node.Open(table[0].Room.Code)
				rig.Check(b, conn.Write(b.Context(), websocket.MessageText, []byte(`{"type":"watch"}`)))
			}
			var delays []time.Duration
			for b.Loop() {
				delays = append(delays, timeFlip(table))
			}
			reportDelays(b, delays)
		})
	}
}

// BenchmarkReconnectStorm has 5,000 players join a node at the same moment, and times a bystander's flips meanwhile.
func BenchmarkReconnectStorm(b *testing.B) {
	node := loadedNode(b)
	bystanders := node.Duel(node.Site, `{}`)
	var joins [][2]string
	for range 2500 {
		ada, bo := node.Player("Ada"), node.Player("Bo")
		code := node.Room(ada, `{}`)
		joins = append(joins, [2]string{code, ada.Token}, [2]string{code, bo.Token})
	}
	var delays []time.Duration
	for b.Loop() {
		var storm sync.WaitGroup
		for _, join := range joins {
			storm.Go(func() {
				conn, refusal := node.Open(join[0])
				if conn == nil {
					b.Error(refusal.Body)
					return
				}
				rig.Must(0, conn.Write(b.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"join","token":%q}`, join[1])))
				if _, first, err := conn.Read(b.Context()); err != nil || rig.Decode[rig.Frame](string(first)).Type != protocol.TypeWelcome {
					b.Errorf("got %s and %v", first, err)
				}
			})
		}
		calm, over := context.WithCancel(b.Context())
		go func() { storm.Wait(); over() }()
		for calm.Err() == nil {
			delays = append(delays, timeFlip(bystanders))
		}
	}
	reportDelays(b, delays)
}

// BenchmarkStoredBytes reports how Redis's used_memory grows with each player, room and game, on the default grid, and
// the size of a game's file.
func BenchmarkStoredBytes(b *testing.B) {
	redis, files := rig.StartRedis(b), b.TempDir()
	node := rig.StartNode(b, "--redis", redis.URL, "--files", files, "--no-rate-limits")
	const n = 1000
	growth := func(each func(i int)) float64 {
		used := func() float64 {
			rig.Eventually(b, "the node is idle", func() bool {
				return len(redis.Keys("*:audience:*")) == 0 && len(redis.Keys("*:due")) == 0 && len(redis.Keys("*:game:*")) == 0
			})
			redis.Do("CLIENT", "KILL", "TYPE", "normal") // their buffers count too
			return rig.Must(strconv.ParseFloat(regexp.MustCompile(`used_memory:(\d+)`).FindStringSubmatch(redis.Do("INFO", "memory").(string))[1], 64))
		}
		before := used()
		for i := range n {
			each(i)
		}
		return (used() - before) / n
	}
	removeRooms := func() { // and the searches, which last 10 minutes
		for _, key := range append(redis.Keys("*:room:*"), redis.Keys("*:search:*")...) {
			redis.Do("DEL", key)
		}
	}
	for b.Loop() {
		players, codes := make([]protocol.Identity, 2*n), make([]string, n)
		play := func(i int, do func(rig.Table)) {
			table := rig.Table{node.Join(codes[i], players[2*i]), node.Join(codes[i], players[2*i+1])}
			do(table)
			table[0].Close()
			table[1].Close()
		}
		b.ReportMetric(growth(func(i int) { players[2*i], players[2*i+1] = node.Player("Sunny Maple"), node.Player("Brave Comet") })/2, "B/player")
		b.ReportMetric(growth(func(i int) {
			codes[i] = node.Room(players[2*i], `{}`)
			play(i, func(table rig.Table) { rig.Seated(table...).Finish() })
		}), "B/first-room-and-game")
		rematch := growth(func(i int) { play(i, func(table rig.Table) { table.Rematch(); table.Finish() }) })
		b.ReportMetric(rematch/2, "B/rematch/player")
		quickMatches := func(shift int) float64 { // each in a new room, against somebody new, and ranked
			return growth(func(i int) {
				two := []protocol.Identity{players[2*i], players[(2*(i+shift)+1)%(2*n)]}
				first := node.Join(node.Match(two[0], `{}`), two[0])
				table := rig.Seated(first, node.Join(node.Match(two[1], `{}`), two[1]))
				table.Finish()
				table[0].Close()
				table[1].Close()
				if i == n-1 {
					b.ReportMetric(float64(redis.Do("MEMORY", "USAGE", redis.Keys("*:room:" + first.Room.Code)[0]).(int64)), "B/room")
					rig.Eventually(b, "every socket has gone", func() bool { return len(redis.Keys("*:audience:*")) == 0 })
					removeRooms()
				}
			})
		}
		removeRooms()
		quickMatches(1) // the first of a week also makes each player's standing
		b.ReportMetric(quickMatches(2)/2, "B/quick-match/player")
		game := rig.Must(filepath.Glob(filepath.Join(files, "games", "*", "*")))[0]
		b.ReportMetric(float64(rig.Must(os.Stat(game)).Size()), "B/file")
	}
}
