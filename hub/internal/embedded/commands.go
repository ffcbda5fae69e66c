package embedded

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
)

// A handler runs a command, whose first word is its name. The reply is nil, a string, a status, an int64 or a list of those.
type handler func(s *Server, command []string) (any, error)

// handlerOf lists every command that the store takes. Any other is refused: it might write a key, or a type, that no
// save would see.
func handlerOf(name string) handler {
	switch name {
	case "GET":
		return (*Server).get
	case "MGET":
		return (*Server).getMany
	case "SET":
		return (*Server).set
	case "DEL":
		return (*Server).remove
	case "PEXPIRE":
		return (*Server).setLife
	case "PERSIST":
		return (*Server).persist
	case "PTTL":
		return (*Server).lifeLeft
	case "TIME":
		return (*Server).time
	case "APPEND", "HDEL", "HINCRBY", "HSET", "HSETNX", "SADD", "SREM", "ZADD", "ZREM", "ZREMRANGEBYRANK", "ZREMRANGEBYSCORE":
		return (*Server).writeFirstKey
	case "DBSIZE", "EXISTS", "GETRANGE", "HEXISTS", "HGET", "HGETALL", "HKEYS", "HLEN", "HMGET", "KEYS", "PUBLISH", "SCAN", "SCARD",
		"SMEMBERS", "TYPE", "ZCARD", "ZCOUNT", "ZRANGE", "ZRANGEBYSCORE", "ZREVRANGE", "ZSCORE":
		return (*Server).dispatch
	}
	return nil
}

// Do runs a command or a script, as Redis would. The reply is nil, a string, an int64, or a list of those.
func (s *Server) Do(command ...string) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, net.ErrClosed
	}
	s.readClock()
	run := (*Server).run
	if len(command) > 0 && (strings.EqualFold(command[0], "EVALSHA") || strings.EqualFold(command[0], "EVAL")) {
		run = (*Server).evaluate
	}
	reply, err := run(s, command)
	if status, ok := reply.(server.Simple); ok {
		reply = string(status)
	}
	return reply, err
}

// run is for every command, a script's too. It and the handlers run under mu.
func (s *Server) run(command []string) (any, error) {
	if len(command) == 0 {
		return nil, errArguments
	}
	handle := handlerOf(strings.ToUpper(command[0]))
	if handle == nil {
		return nil, fmt.Errorf("ERR unknown command %.40q: the embedded store takes only those whose writes it can keep", command[0])
	}
	return handle(s, command)
}

var errArguments = errors.New("ERR the embedded store doesn't take these arguments")

func (s *Server) get(command []string) (any, error) {
	if len(command) != 2 {
		return nil, errArguments
	}
	switch text, err := s.keys.Get(command[1]); {
	case err == nil:
		return text, nil
	case errors.Is(err, miniredis.ErrKeyNotFound):
		return nil, nil //nolint:nilnil // as Redis answers
	default:
		return nil, err
	}
}

func (s *Server) getMany(command []string) (any, error) {
	values := make([]any, len(command)-1)
	for i, key := range command[1:] {
		if text, isText := s.tables.texts[key]; isText {
			values[i] = text
		}
	}
	return values, nil
}

// set takes the options PX and NX, in that order.
func (s *Server) set(command []string) (_ any, err error) {
	if len(command) < 3 {
		return nil, errArguments
	}
	key, options, expiry := command[1], command[3:], int64(never)
	if len(options) >= 2 && strings.EqualFold(options[0], "PX") {
		expiry, err = s.expiryAfter(key, options[1])
		options = options[2:]
	}
	ifMissing, known := onlyNX(options)
	switch {
	case err != nil || !known:
		return nil, errArguments
	case ifMissing && s.keys.Exists(key):
		return nil, nil //nolint:nilnil // as Redis answers
	}
	if _, isText := s.tables.texts[key]; isText {
		s.tables.texts[key] = command[2]
	} else {
		s.keys.Del(key) // it may be of another type
		err = s.keys.Set(key, command[2])
	}
	s.setExpiry(key, expiry)
	return server.Simple("OK"), err
}

// onlyNX reads a command's last options, which can be none or NX.
func onlyNX(options []string) (given, known bool) {
	given = len(options) == 1 && strings.EqualFold(options[0], "NX")
	return given, given || len(options) == 0
}

func (s *Server) remove(command []string) (any, error) {
	removed := int64(0)
	for _, key := range command[1:] {
		if s.keys.Del(key) {
			s.changed[key] = struct{}{}
			removed++
		}
	}
	return removed, nil
}

func (s *Server) writeFirstKey(command []string) (any, error) {
	if len(command) < 2 {
		return nil, errArguments
	}
	s.changed[command[1]] = struct{}{}
	return s.dispatch(command)
}

// A loopback carries miniredis's replies, which it gives only in Redis's protocol.
type loopback struct {
	peer    *server.Peer
	replies *bufio.Reader
}

func newLoopback() loopback {
	buffer := new(bytes.Buffer)
	return loopback{server.NewPeer(bufio.NewWriter(buffer)), bufio.NewReader(buffer)}
}

// dispatch leaves a command to miniredis.
func (s *Server) dispatch(command []string) (any, error) {
	s.commands.Dispatch(s.loopback.peer, command)
	s.loopback.peer.Flush()
	reply, err := server.ParseReply(s.loopback.replies)
	if n, ok := reply.(int); ok { // no list that these commands give holds a number
		reply = int64(n)
	}
	return reply, err
}
