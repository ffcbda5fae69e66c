// Package schema names what flipside stores: the ids, the keys, the shards that they lie in, and how long they are kept.
// It is pure but for the randomness of ids.
//
// A key is fs:{N}: and a name, where N is its shard. The function that names a key says what it holds, and that is part of the
// stored format. A game's id, and the codes of a queue's rooms, are drawn until they fall in the shard of the room or the queue.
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

// RoomKey names a room's record: a string, which package record lays out. It has RoomLife, UnstartedLife or KeptLife.
func RoomKey(code string) string { return keyOf("room:", code) }

// SetupKey names what flips don't change of a room, while that lies apart: a string, which lives a day longer than the room.
func SetupKey(code string) string { return keyOf("setup:", code) }

// AudienceKey names the nodes that have sockets in a room: a string with "node:spectators" for each. It lives until the last goes, or 7 days.
func AudienceKey(code string) string { return keyOf("audience:", code) }

// GameKey names a finished game: the room's record as the game ended, without names, and with the time for its version.
// It lives until it is in the files, and a year at most; or without files, for GameLife.
func GameKey(id string) string { return keyOf("game:", id) }

// MovesKey names the earlier moves of a long game: a string, with a byte for the seat and one for the card. It lives as the game
// does. A game's file is its record, followed by these.
func MovesKey(id string) string { return keyOf("moves:", id) }

// QueueKey names the rooms that seek a player: a sorted set, which lives 7 days.
func QueueKey(queue string) string { return keyOf("queue:", queue) }

// TicketKey names a string that changes whenever somebody begins to wait in a queue. It has SearchLife.
func TicketKey(queue string) string { return keyOf("ticket:", queue) }

// SearchKey names a string: the room that a queue last sent a player to. It has SearchLife.
func SearchKey(queue, player string) string { return keyOf("search:", queue) + ":" + player }

// NodesKey names a sorted set of the nodes' leases, each of 6 s.
func NodesKey() string { return Shard(0).key("nodes", "") }

// ChoreKey names a string: the lease on a daily chore. It lives a minute while that runs, and then a day.
func ChoreKey(chore string) string { return Shard(0).key("chore:", chore) }

// PlayerKey names a hash of format 1: format, name, token, games, win, draw, pairs, turns, best:4x5 and the like, and a hash of the
// passphrase that they gave. Each later secret is a field token:, key:, cookie: or code: with its SHA-256, and has the day when
// it was last used. It lives a year after their last visit or game, as do their lists, or 7 days if the first token is never used.
func PlayerKey(id string) string { return keyOf("player:", id) }

// GoneKey is a string that is there for a year after a player has been deleted.
func GoneKey(id string) string { return keyOf("gone:", id) }

// SignOutKey names a string that changes whenever a token of one of the shard's players ends. It lives a day.
func (s Shard) SignOutKey() string { return s.key("signed-out", "") }

// PlayedKey names a player's latest 100 games: a sorted set of "game grid result pairs turns", by the time when each ended.
func PlayedKey(id string) string { return keyOf("played:", id) }

// MadeKey names a hash of a player's deck:ID, class:ID and joined:ID, each with JSON of what their page shows.
func MadeKey(player string) string { return keyOf("made:", player) }

// RoomsKey names a sorted set of the codes of a player's rooms, by the time until which each is worth a look.
func RoomsKey(player string) string { return keyOf("rooms:", player) }

// ShortKeyKey names a string: the player whose short key this is. The name is "code:" and the key's hash. It lives 10 minutes.
func ShortKeyKey(name string) string { return keyOf("short-", name) }

// OnceKey names a request that has an Idempotency-Key, by a hash of that and of its sender. It lives 10 minutes. Its fields are a hash
// of its content, its owner and their lease (until), the id of what it makes, and its answer, sealed with AES-GCM.
func OnceKey(hash string) string { return keyOf("once:", hash) }

// DeckKey names a saved deck: a string of the format's byte, which is 1, and then JSON. It lives a year after its maker's last
// visit, or its last game. A use renews its first version, its latest and the list of its edits, and the daily round the rest.
func DeckKey(id string) string { return keyOf("deck:", id) }

// EditsKey names a sorted set of a deck's edits, by the id that it first had.
func EditsKey(first string) string { return keyOf("edits:", first) }

// FirstKey names a string: the first id of the deck of which this one is an edit.
func FirstKey(edit string) string { return keyOf("first:", edit) }

// PictureKey names a hash of format 1: format, a count of uses, draft until a deck has it, deck:ID for each that does, and
// without files its content. It lives as long as a deck has it, or else 30 days.
func PictureKey(id string) string { return keyOf("picture:", id) }

// PicturesKey names a set of the shard's pictures, for the daily sweep.
func (s Shard) PicturesKey() string { return s.key("pictures", "") }

// MeetingsKey names the shard's part of a hash that has, for two players' ids, the game that ranks for them on a day. It lives 2 days.
func (s Shard) MeetingsKey(date string) string { return s.key("met:", date) }

// ClassKey names the class itself, or with a part something of it. All lie with the class's queue.
// The class is a string of the format's byte and then JSON: its settings, phase, roster and lessons. It has ClassLife, as do these:
//
//	:version  a string that changes with the class
//	:gate     one that changes when its rooms must follow
//	:counted  the last game that it counted
//	:rooms    a sorted set of its rooms in use
//	:games    a set of the counted games that name no lesson, which has TallyLife instead
//	:tally    in format 1 alone, one tally for all lessons
func ClassKey(id, part string) string { return ShardOf(ClassQueue(id)).key("class:", id+part) }

// LessonKey names a part of the tally of one of a class's lessons, or with 0 of them all. Each has TallyLife.
//
//	:pupils          a hash of each player's counts, such as " games=2 pairs=11"
//	:pairs           a hash of each player's misses and @DECK, by "up" or "down" and a pair's faces, with tabs between
//	:slips, :misses  sorted sets of those pairs by minus their misses, from memory and face up
//	:games           a set of the games that have been counted
func LessonKey(id string, lesson int, part string) string {
	return ClassKey(id, ":"+strconv.Itoa(lesson)+part)
}

// ClassCodeKey names a string: the id of the class that has a code. The code lies in the class's shard.
func ClassCodeKey(code string) string { return keyOf("class-code:", code) }

// CheckInsKey names a hash of when each of a class's pupils last called, and whom they would play. It lives an hour.
func CheckInsKey(id string) string { return ClassKey(id, ":calls") }

// ClassLogKey names a string with a line for each game that a pupil has begun: the opponent's id, # and the lesson, and a hash of
// each pair. A line with = is a game that was finished alone. It lives a year after their last game.
func ClassLogKey(id, player string) string { return ClassKey(id, ":log:"+player) }

// DueKey names the shard's deadlines: a sorted set of r:CODE for a room, g:ID for a game to count, and c:ID for a class.
func (s Shard) DueKey() string { return s.key("due", "") }

// UnfiledKey names a sorted set of the shard's games that are to move to the files.
func (s Shard) UnfiledKey() string { return s.key("unfiled", "") }

// LobbyKey names a sorted set of the shard's newest 100 public rooms in play. It lives 7 days.
func (s Shard) LobbyKey() string { return s.key("lobby", "") }

// BoardKey names the shard's part of a week's leaderboard: a sorted set, which lives 15 days. The boards are alone and match.
// One named solo counts private games too, and is only read: what public games have earned on it is moved to alone.
func (s Shard) BoardKey(board, week string) string { return s.key("board:", board+":"+week) }

// TallyKey names a hash of the sums behind the shard's part of a week's leaderboard of matches. It lives as that does.
func (s Shard) TallyKey(week string) string { return s.key("tally:", week) }

// DeckQueue names the queue of quick matches on a deck.
func DeckQueue(deck string) string { return "deck:" + deck }

// ClassQueue names the queue of a class.
func ClassQueue(class string) string { return "class:" + class }
