// Package embedded is the store of a node that has no Redis: miniredis in the process, and the file that makes it last.
// It opens no port, and knows nothing of what the keys mean.
//
// Every key that a command changes is noted. Twice a second, and whenever a write must be kept, the noted keys are read
// between two commands and written in one transaction. So the file always holds a state that the store was really in.
package embedded

import (
	"cmp"
	"context"
	"log/slog"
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
	// ReadOnly leaves the file exactly as it is. Commands still work, in memory.
	ReadOnly bool
	// Fleeting picks keys that mean nothing after a restart. They aren't kept, so a node where nothing happens writes nothing.
	Fleeting func(key string) bool
	// Brief picks keys that must end on time, such as leases. When the clock is in doubt they go, and the others stay.
	Brief func(key string) bool
	// LongestLife, if not zero, is more than any key is ever given.
	LongestLife time.Duration

	// Clock is the machine's, unless a test has its own.
	Clock func() time.Time
	// Log is told when the clock is in doubt.
	Log *slog.Logger
}

func (c Config) withDefaults() Config {
	none := func(string) bool { return false }
	if c.Fleeting == nil {
		c.Fleeting = none
	}
	if c.Brief == nil {
		c.Brief = none
	}
	if c.Clock == nil {
		c.Clock = time.Now
	}
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	return c
}

// A Server is safe for concurrent use.
type Server struct {
	config   Config
	redis    *miniredis.Miniredis
	keys     *miniredis.RedisDB
	commands *server.Server

	// mu lets one command run at a time, and guards the rest of this group.
	mu        sync.Mutex
	loopback  loopback
	lua       *interpreter
	changed   map[string]struct{}
	tables    tables
	calendar  calendar
	clockRead time.Time
	closed    bool

	// saving has one save run at a time, and guards the next two. It is taken before mu.
	saving sync.Mutex
	file   *file
	// index has every key as of the last save.
	index map[string]indexed
	// failure is why nothing can be kept for now, and footprint the sum of the index's.
	failure   atomic.Pointer[error]
	footprint atomic.Int64
	// promised is the room in the file that the writes under way may need.
	promised   atomic.Int64
	wipeWanted atomic.Bool

	closing context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start starts a server with all that its file holds. A file that it can't read whole is left as it is.
func Start(config Config) (*Server, error) {
	s := &Server{
		config: config.withDefaults(), redis: miniredis.NewMiniRedis(), loopback: newLoopback(),
		changed: map[string]struct{}{}, index: map[string]indexed{},
	}
	first, err := s.redis.Dial() // the one way to start it without a listener
	if err != nil {
		return nil, err
	}
	_ = first.Close()           // it is a pipe
	s.redis.SetTime(time.Now()) // or it would read the clock several times for each key
	s.keys, s.commands, s.lua = s.redis.DB(0), s.redis.Server(), newInterpreter(s.run)
	s.tables = tablesOf(s.keys)
	if err := s.open(); err != nil {
		s.redis.Close()
		return nil, err
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() { repeat.Every(s.closing, saveEvery, nil, s.saveOrRecover) })
	s.running.Go(func() { repeat.Every(s.closing, wipeEvery, nil, s.WipeSoon) })
	s.running.Go(func() { repeat.Every(s.closing, wipeSoon, nil, s.wipeIfWanted) })
	s.running.Go(func() { repeat.Every(s.closing, expireEvery, nil, s.expire) })
	return s, nil
}

// Close ends every connection, and saves. An error means that the latest changes are lost.
func (s *Server) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.stop()
	s.running.Wait()
	err := s.Save()
	if s.writes() {
		s.saving.Lock()
		_ = s.file.writeCalendar(s.today()) // without it the stop only seems longer
		s.saving.Unlock()
	}
	_ = s.Wipe() // nothing is lost without it
	s.redis.Close()
	if s.file != nil {
		s.saving.Lock() // a caller of Save or Keep may still be at work
		defer s.saving.Unlock()
		_ = s.file.db.Close() // every transaction has been synced
	}
	return err
}

// writes reports whether the server keeps anything.
func (s *Server) writes() bool { return s.file != nil && !s.config.ReadOnly }

// Fullness returns the share of its memory that is in use.
func (s *Server) Fullness() float64 { return float64(s.footprint.Load()) / maxFootprint }
