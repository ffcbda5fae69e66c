package embedded

import (
	"bufio"
	"bytes"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
)

// miniredis can age its keys only by walking them all under its lock. So here its clock never moves: it holds each
// key's life as counted from the server's origin. Commands are translated on their way in, and expire finds the keys
// that are due in the index.

// expireEvery is how long a key can outlast its time.
const expireEvery = 10 * time.Second

// ownClient names the peer of a command that must not be translated again.
const ownClient = "embedded"

func (s *Server) age() time.Duration {
	return time.Duration(time.Now().UnixMilli()-s.origin) * time.Millisecond
}

// translate rewrites a command's life in place. It reports whether it has answered the command itself.
func (s *Server) translate(peer *server.Peer, command string, args []string) (answered bool) {
	if peer.ClientName == ownClient {
		return false
	}
	switch command {
	case "PEXPIRE":
		if s.lengthen(args[1:], time.Millisecond) {
			peer.WriteRaw(s.ask(peer, append([]string{"EXPIRE"}, args...)...))
			return true
		}
	case "EXPIRE":
		s.lengthen(args[1:], time.Second)
	case "SET":
		for i := 2; i < len(args); i++ {
			if strings.EqualFold(args[i], "EX") {
				s.lengthen(args[i+1:], time.Second)
			} else if strings.EqualFold(args[i], "PX") && s.lengthen(args[i+1:], time.Millisecond) {
				args[i] = "EX"
			}
		}
	case "PTTL":
		peer.WriteRaw(":" + strconv.FormatInt(s.lifeLeft(peer, args[0]), 10) + "\r\n")
		return true
	}
	return false
}

// lengthen adds the server's age to the first argument, if that is a life. miniredis reads it into an int, which on a 32-bit
// machine holds only 24 days of milliseconds, so it reports whether it has had to make that seconds.
func (s *Server) lengthen(args []string, unit time.Duration) (toSeconds bool) {
	if len(args) == 0 {
		return false
	}
	life, _ := strconv.ParseInt(args[0], 10, 64)
	if life <= 0 {
		return false
	}
	life = max(life+int64(s.age()/unit), 1)
	toSeconds = unit == time.Millisecond && life > math.MaxInt
	if toSeconds {
		life = (life + 999) / 1000
	}
	args[0] = strconv.FormatInt(life, 10)
	return toSeconds
}

// ask runs a command as it is, and returns the reply. It does so in the caller's context, as inside a script miniredis is locked.
func (s *Server) ask(caller *server.Peer, command ...string) string {
	var reply bytes.Buffer
	peer := server.NewPeer(bufio.NewWriterSize(&reply, 32))
	peer.Ctx, peer.ClientName = caller.Ctx, ownClient
	s.commands.Dispatch(peer, command)
	peer.Flush()
	return reply.String()
}

// lifeLeft answers PTTL.
func (s *Server) lifeLeft(caller *server.Peer, key string) int64 {
	read := func(command string) int64 {
		n, _ := strconv.ParseInt(strings.Trim(s.ask(caller, command, key), ":\r\n"), 10, 64)
		return n
	}
	life := read("PTTL")
	if strconv.IntSize == 32 && read("TTL") >= math.MaxInt32/1000 { // then that has overflowed
		life = 1000 * read("TTL")
	}
	if life < 0 { // it has no expiry, or is missing
		return life
	}
	return max(life-s.age().Milliseconds(), 0)
}

// expiry returns when a key expires, in Unix milliseconds, or 0 for never.
func (s *Server) expiry(key string) int64 {
	if life := s.keys.TTL(key); life != 0 {
		return s.origin + life.Milliseconds()
	}
	return 0
}

func due(expiry, now int64) bool { return expiry != 0 && expiry <= now }

// expire deletes the keys whose time is up. Commands wait for a few of them at most.
func (s *Server) expire(now time.Time) {
	var found []string
	s.saving.Lock()
	for key, entry := range s.index {
		if due(entry.expiry, now.UnixMilli()) {
			found = append(found, key)
		}
	}
	s.saving.Unlock()
	for keys := range slices.Chunk(found, 256) {
		s.mu.Lock()
		for _, key := range keys {
			if due(s.expiry(key), now.UnixMilli()) { // it may have been renewed since
				s.keys.Del(key)
				s.changed[key] = struct{}{}
			}
		}
		s.mu.Unlock()
	}
}

// versionsOf returns the table in which miniredis counts each key's changes, for WATCH. We never watch, and it never drops
// an entry, so left alone it would keep the name of every game and room for as long as the node runs.
func versionsOf(keys *miniredis.RedisDB) map[string]uint {
	field := reflect.ValueOf(keys).Elem().FieldByName("keyVersion")
	return *(*map[string]uint)(field.Addr().UnsafePointer())
}
