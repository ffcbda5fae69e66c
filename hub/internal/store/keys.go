package store

import (
	"strconv"
	"time"
)

// How long things are kept.
const (
	day             = 24 * time.Hour
	roomLife        = 7 * day // after its last change
	unstartedLife   = day
	gameLife        = 30 * day
	classLife       = 30 * day
	newPlayerLife   = 7 * day
	newDeckLife     = 60 * day
	activeLife      = 365 * day // a player's or a deck's, after its last finished game
	leaderboardLife = 15 * day  // this week and the next, from the last entry
	searchLife      = 10 * time.Minute
)

// shardCount and shardOf are part of the stored format: changing either would lose every key.
const shardCount = 64

// A shard is a hash tag. Keys that one script must touch together share one, and so one Cluster slot.
type shard uint8

// shardOf is the 32-bit FNV-1a hash of id, folded to six bits.
func shardOf(id string) shard {
	hash := uint32(2166136261)
	for i := range len(id) {
		hash = (hash ^ uint32(id[i])) * 16777619
	}
	return shard((hash ^ hash>>16) % shardCount)
}

func allShards() []shard {
	all := make([]shard, shardCount)
	for i := range all {
		all[i] = shard(i)
	}
	return all
}

func (s shard) key(kind, id string) string { return shardPrefixes[s] + kind + id }

var shardPrefixes = func() (prefixes [shardCount]string) {
	for i := range prefixes {
		prefixes[i] = "fs:{" + strconv.Itoa(i) + "}:"
	}
	return prefixes
}()

func keyOf(kind, id string) string { return shardOf(id).key(kind, id) }

// Every key that flipside writes. docs/storage.md says what each holds.

func roomKey(code string) string    { return keyOf("room:", code) }
func setupKey(code string) string   { return keyOf("setup:", code) }
func gameKey(id string) string      { return keyOf("game:", id) }
func movesKey(id string) string     { return keyOf("moves:", id) }
func playerKey(id string) string    { return keyOf("player:", id) }
func playedKey(id string) string    { return keyOf("played:", id) }
func deckKey(id string) string      { return keyOf("deck:", id) }
func queueKey(queue string) string  { return keyOf("queue:", queue) }
func ticketKey(queue string) string { return keyOf("ticket:", queue) }
func nodesKey() string              { return shard(0).key("nodes", "") }

func searchKey(queue, player string) string { return keyOf("search:", queue) + ":" + player }

// classKey names the class itself, or with a part such as ":rooms" something of it. All lie with the class's queue.
func classKey(id, part string) string { return shardOf(ClassQueue(id)).key("class:", id+part) }

func (s shard) dueKey() string   { return s.key("due", "") }
func (s shard) lobbyKey() string { return s.key("lobby", "") }

func (s shard) boardKey(board, week string) string { return s.key("board:", board+":"+week) }
func (s shard) tallyKey(week string) string        { return s.key("tally:", week) }

// DeckQueue names the queue of quick matches on a deck.
func DeckQueue(deck string) string { return "deck:" + deck }

// ClassQueue names the queue of a class.
func ClassQueue(class string) string { return "class:" + class }

func millis(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }
