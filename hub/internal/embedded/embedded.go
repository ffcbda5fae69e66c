// Package embedded is the store of a node that has no Redis: miniredis in the process, and the file that makes it last.
// It opens no port, and knows nothing of what the keys mean.
//
// Every key that a command changes is noted. Twice a second, and whenever Save is called, the noted keys are read
// between two commands and written in one transaction. So the file always holds a state that the store was really in.
package embedded

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"

	"flipside/internal/repeat"
)

const (
	// saveEvery is half of the second that a crash may cost. The other half is the disk's time to write.
	saveEvery = 500 * time.Millisecond
	// maxFootprint stands in for maxmemory. With the collector's slack, the process takes up to twice its keys' footprint.
	maxFootprint = 480 << 20
)

// Config sets a server up. The zero Config keeps nothing.
type Config struct {
	// File is where the keys are kept. It is made if it is missing. No other process may be using it.
	File string
	// Fleeting, if not nil, picks keys that mean nothing after a restart. They aren't kept, so an idle node writes nothing.
	Fleeting func(key string) bool
}

// A Server is safe for concurrent use.
type Server struct {
	redis    *miniredis.Miniredis
	keys     *miniredis.RedisDB
	commands *server.Server
	// origin is when it started, in Unix milliseconds. See expiry.go.
	origin   int64
	fleeting func(string) bool

	// mu lets one command run at a time, and guards the next two.
	mu       sync.Mutex
	changed  map[string]struct{}
	versions map[string]uint

	// saving has one save run at a time, and guards the next three. It is taken before mu.
	saving sync.Mutex
	file   *file
	// index has every key as of the last save.
	index map[string]indexed
	// failure is why the last save failed, and footprint the sum of the index's.
	failure   atomic.Pointer[error]
	footprint atomic.Int64

	closing context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start starts a server with all that its file holds. A file that it can't read whole is left as it is.
func Start(config Config) (*Server, error) {
	s := &Server{
		redis: miniredis.NewMiniRedis(), origin: time.Now().UnixMilli(), fleeting: config.Fleeting,
		changed: map[string]struct{}{}, index: map[string]indexed{},
	}
	first, err := s.redis.Dial() // the one way to start it without a listener
	if err != nil {
		return nil, err
	}
	_ = first.Close() // it is a pipe
	s.keys, s.commands = s.redis.DB(0), s.redis.Server()
	s.versions = versionsOf(s.keys)
	s.commands.SetPreHook(s.before)
	if config.File != "" {
		s.file, err = openFile(config.File, s.load)
	}
	if err != nil {
		s.redis.Close()
		return nil, err
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() { repeat.Every(s.closing, saveEvery, nil, func() { _ = s.Save() }) }) // Failure tells
	s.running.Go(func() { repeat.Every(s.closing, wipeEvery, nil, func() { _ = s.Wipe() }) }) // the next tries again
	s.running.Go(func() { repeat.Every(s.closing, expireEvery, nil, func() { s.expire(time.Now()) }) })
	return s, nil
}

// Close ends every connection, and saves. An error means that the latest changes are lost.
func (s *Server) Close() error {
	s.mu.Lock() // so that no Dial is half done
	s.stop()
	s.mu.Unlock()
	s.running.Wait()
	err := s.Save()
	_ = s.Wipe() // nothing is lost without it
	s.redis.Close()
	if s.file != nil {
		_ = s.file.db.Close() // every transaction has been synced
	}
	return err
}

// Fullness returns the share of its memory that is in use.
func (s *Server) Fullness() float64 { return float64(s.footprint.Load()) / maxFootprint }
