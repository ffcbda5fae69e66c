// Package schema names what flipside stores: the ids, the keys, the shards that they lie in, and how long they are kept.
// It is pure but for the randomness of ids. docs/storage.md says what each key holds.
package schema

import (
	"strconv"
	"time"
)

// How long things are kept.
const (
	day           = 24 * time.Hour
	GameLife      = 30 * day // in Redis, if there are no files for it to move to
	FiledGameLife = 365 * day
	ClassLife     = 366 * day                // after its last game or change
	TallyLife     = ClassLife + 36*time.Hour // the daily round renews a tally that its class would outlast
	RoomLife      = 7 * day                  // after its last change
	UnstartedLife = day
	KeptLife      = 366 * day
	SearchLife    = 10 * time.Minute
	// LongestLife is more than any key is given.
	LongestLife = 368 * day
)

// shardCount and ShardOf are part of the stored format: changing either would lose every key.
const shardCount = 64

// A Shard is a hash tag. Keys that one script must touch together share one, and so one Cluster slot.
type Shard uint8

// ShardOf is the 32-bit FNV-1a hash of id, folded to six bits.
func ShardOf(id string) Shard {
	hash := uint32(2166136261)
	for i := range len(id) {
		hash = (hash ^ uint32(id[i])) * 16777619
	}
	return Shard((hash ^ hash>>16) % shardCount)
}

// Shards returns them all.
func Shards() []Shard {
	all := make([]Shard, shardCount)
	for i := range all {
		all[i] = Shard(i)
	}
	return all
}

func (s Shard) key(kind, id string) string { return shardPrefixes[s] + kind + id }

var shardPrefixes = func() (prefixes [shardCount]string) {
	for i := range prefixes {
		prefixes[i] = "fs:{" + strconv.Itoa(i) + "}:"
	}
	return prefixes
}()

func keyOf(kind, id string) string { return ShardOf(id).key(kind, id) }

// Channel is where a node hears of rooms, once its id is added. On a Cluster each shard has its own.
const Channel = "fs:node:"

// Channel is the shard's.
func (s Shard) Channel() string { return s.key("node:", "") }

// RoomKey names a room's record.
func RoomKey(code string) string { return keyOf("room:", code) }

// SetupKey names what flips don't change of it, while that lies apart.
func SetupKey(code string) string { return keyOf("setup:", code) }

// AudienceKey names the nodes that have sockets in a room.
func AudienceKey(code string) string { return keyOf("audience:", code) }

// GameKey names a finished game.
func GameKey(id string) string { return keyOf("game:", id) }

// MovesKey names the earlier moves of a long game.
func MovesKey(id string) string { return keyOf("moves:", id) }

// QueueKey names the rooms that seek a player.
func QueueKey(queue string) string { return keyOf("queue:", queue) }

// TicketKey names a mark that changes whenever somebody begins to wait in a queue.
func TicketKey(queue string) string { return keyOf("ticket:", queue) }

// SearchKey names the room that a queue last sent a player to.
func SearchKey(queue, player string) string { return keyOf("search:", queue) + ":" + player }

// NodesKey names the nodes' leases.
func NodesKey() string { return Shard(0).key("nodes", "") }

// ChoreKey names a daily chore.
func ChoreKey(chore string) string { return Shard(0).key("chore:", chore) }

// PlayerKey names a player and their totals.
func PlayerKey(id string) string { return keyOf("player:", id) }

// GoneKey is there if a player has been deleted.
func GoneKey(id string) string { return keyOf("gone:", id) }

// SignOutKey names a mark that changes whenever a token of one of the shard's players ends.
func (s Shard) SignOutKey() string { return s.key("signed-out", "") }

// PlayedKey names a player's games.
func PlayedKey(id string) string { return keyOf("played:", id) }

// MadeKey names the list of a player's decks and classes.
func MadeKey(player string) string { return keyOf("made:", player) }

// RoomsKey names the list of a player's rooms.
func RoomsKey(player string) string { return keyOf("rooms:", player) }

// ShortKeyKey names the player whose short key has this name, which holds its hash.
func ShortKeyKey(name string) string { return keyOf("short-", name) }

// OnceKey names a request that has an Idempotency-Key, by a hash of that and of its sender.
func OnceKey(hash string) string { return keyOf("once:", hash) }

// DeckKey names a saved deck.
func DeckKey(id string) string { return keyOf("deck:", id) }

// EditsKey names the list of a deck's edits.
func EditsKey(first string) string { return keyOf("edits:", first) }

// FirstKey names the deck of which this one is an edit.
func FirstKey(edit string) string { return keyOf("first:", edit) }

// PictureKey names a picture, and the decks that use it.
func PictureKey(id string) string { return keyOf("picture:", id) }

// PicturesKey names the list of the shard's pictures.
func (s Shard) PicturesKey() string { return s.key("pictures", "") }

// MeetingsKey names the shard's part of a day's first games between two players.
func (s Shard) MeetingsKey(date string) string { return s.key("met:", date) }

// ClassKey names the class itself, or with a part such as ":rooms" something of it. All lie with the class's queue.
func ClassKey(id, part string) string { return ShardOf(ClassQueue(id)).key("class:", id+part) }

// LessonKey names a part, such as ":pupils", of the tally of one of a class's lessons, or with 0 of them all.
func LessonKey(id string, lesson int, part string) string {
	return ClassKey(id, ":"+strconv.Itoa(lesson)+part)
}

// ClassCodeKey names the class that has a code. The code lies in the class's shard.
func ClassCodeKey(code string) string { return keyOf("class-code:", code) }

// CheckInsKey names when each of a class's pupils last called.
func CheckInsKey(id string) string { return ClassKey(id, ":calls") }

// ClassLogKey names what one pupil has met in a class.
func ClassLogKey(id, player string) string { return ClassKey(id, ":log:"+player) }

// DueKey names the shard's deadlines.
func (s Shard) DueKey() string { return s.key("due", "") }

// UnfiledKey names the shard's games that are to move to the files.
func (s Shard) UnfiledKey() string { return s.key("unfiled", "") }

// LobbyKey names the shard's public rooms.
func (s Shard) LobbyKey() string { return s.key("lobby", "") }

// BoardKey names the shard's part of a week's leaderboard.
func (s Shard) BoardKey(board, week string) string { return s.key("board:", board+":"+week) }

// TallyKey names the sums behind the shard's part of a week's leaderboard of matches.
func (s Shard) TallyKey(week string) string { return s.key("tally:", week) }

// DeckQueue names the queue of quick matches on a deck.
func DeckQueue(deck string) string { return "deck:" + deck }

// ClassQueue names the queue of a class.
func ClassQueue(class string) string { return "class:" + class }
