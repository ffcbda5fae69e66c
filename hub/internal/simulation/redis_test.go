package simulation

import (
	"bufio"
	"context"
	"crypto/sha1"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"flipside/hub/internal/embedded"
	"flipside/internal/rig"
)

// A sharedRedis is the embedded store, for several nodes. It adds what they expect of a real Redis: INFO, the flags of
// scripts, and the refusal of writes when it is full.
type sharedRedis struct {
	*embedded.Server
	// percent is how much of maxmemory is in use.
	percent atomic.Int64
	// commands counts those that nodes have sent.
	commands atomic.Int64
	// unflagged has the hash of each script that has flags, as it is without them.
	unflagged sync.Map
}

// dialer returns a way to connect over some links.
func (r *sharedRedis) dialer(links ...*rig.Link) func(context.Context, string, string) (net.Conn, error) {
	return func(context.Context, string, string) (net.Conn, error) {
		inner, err := r.Dial()
		if err != nil {
			return nil, err
		}
		near, far := rig.Connect(links...)
		go func() {
			defer far.Close()
			_, _ = io.CopyBuffer(far, inner, make([]byte, 4096)) // it ends when either does
		}()
		go func() {
			defer inner.Close()
			r.forward(bufio.NewReader(far), bufio.NewWriter(inner))
		}()
		return near, nil
	}
}

// forward passes requests on. Each is a list of words, and only the first two say whether it has to be another.
func (r *sharedRedis) forward(from *bufio.Reader, to *bufio.Writer) {
	length := func() int {
		line, err := from.ReadSlice('\n')
		if err != nil {
			return -1
		}
		n, _ := strconv.Atoi(string(line[1 : len(line)-2]))
		return n
	}
	var request []byte
	for words := length(); words > 0; words = length() {
		head := make([]string, min(words, 2))
		request = request[:0]
		for i := range words {
			size := length()
			if size < 0 {
				return
			}
			request = append(strconv.AppendInt(append(request, '$'), int64(size), 10), "\r\n"...)
			request = slices.Grow(request, size+2)[:len(request)+size+2]
			if _, err := io.ReadFull(from, request[len(request)-size-2:]); err != nil {
				return
			}
			if i < len(head) {
				head[i], request = string(request[len(request)-size-2:len(request)-2]), request[:0]
			}
		}
		r.commands.Add(1)
		rest := words - len(head)
		head, whole := r.translate(head)
		if whole {
			rest, request = 0, request[:0]
		}
		fmt.Fprintf(to, "*%d\r\n", len(head)+rest)
		for _, word := range head {
			fmt.Fprintf(to, "$%d\r\n%s\r\n", len(word), word)
		}
		_, _ = to.Write(request) // Flush meets the same error
		if from.Buffered() == 0 && to.Flush() != nil {
			return
		}
	}
}

// translate returns the first words of the command to send in another's place, or the whole of it.
func (r *sharedRedis) translate(command []string) (_ []string, whole bool) {
	hash := func(script string) string { return fmt.Sprintf("%x", sha1.Sum([]byte(script))) }
	name := strings.ToUpper(command[0])
	switch name {
	case "INFO":
		return []string{"PING", fmt.Sprintf("\nmaxmemory:100\r\nused_memory:%d\r\n", r.percent.Load())}, true
	case "EVAL":
		if script, flagged := strings.CutPrefix(command[1], "#!lua flags=allow-oom"); flagged {
			r.unflagged.Store(hash(command[1]), hash(script))
			command[1] = script
			return command, false
		}
	case "EVALSHA":
		if plain, flagged := r.unflagged.Load(command[1]); flagged {
			command[1] = plain.(string)
			return command, false
		}
		if r.percent.Load() > 100 { // it may have flags, which EVAL will show
			command[1] = hash("")
		}
		return command, false
	}
	if r.percent.Load() > 100 && slices.Contains([]string{"EVAL", "SET", "HSET", "ZADD"}, name) {
		return []string{"EVAL", `return {err = "OOM command not allowed when used memory > 'maxmemory'"}`, "0"}, true
	}
	return command, false
}
