package store

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// nodeLease is how long a node counts as alive after a heartbeat.
const nodeLease = 6 * time.Second

var beatScript = redis.LoadScript(scripts, "beat")

// Register gives this store a node's id, and sends its first heartbeat. Call it once, before any commit.
func (s *Store) Register(ctx context.Context) error {
	s.node = strconv.FormatInt(s.Now(), 36) + "-" + schema.NewID()[:4]
	_, err := s.Beat(ctx)
	return err
}

// Node returns the id that Register gave.
func (s *Store) Node() string { return s.node }

// A Roster is the nodes that were alive at one moment.
type Roster struct {
	at    int64
	alive []string
}

// Gone reports whether a node had died by then. An id begins with the time of the node's start, so one that started
// after the roster was taken isn't mistaken for dead. One that seems to have started long after had a clock that was
// ahead. Nobody is gone from the zero Roster.
func (r Roster) Gone(node string) bool {
	born, _, _ := strings.Cut(node, "-")
	started, _ := strconv.ParseInt(born, 36, 64)
	judged := started+redis.Timeout.Milliseconds() < r.at || r.at != 0 && started > r.at+time.Hour.Milliseconds()
	return judged && !slices.Contains(r.alive, node)
}

// Beat renews this node's lease, corrects its clock, and returns who else is alive.
func (s *Store) Beat(ctx context.Context) (Roster, error) {
	sent := time.Now()
	reply := s.RunEvenIfFull(ctx, beatScript, []string{schema.NodesKey()}, s.node, millis(nodeLease))
	if reply.Err != nil {
		return Roster{}, reply.Err
	}
	return Roster{s.CorrectClock(reply, sent), reply.Texts()[2:]}, nil
}

// LastBeat returns when a node last renewed its lease. If it has none, that is long ago.
func (s *Store) LastBeat(ctx context.Context, node string) (int64, error) {
	until := s.Do(ctx, "ZSCORE", schema.NodesKey(), node)
	return until.Int() - nodeLease.Milliseconds(), until.Err
}

// Retire gives up this node's lease, so that others needn't wait it out.
func (s *Store) Retire(ctx context.Context) error {
	return s.Do(ctx, "ZREM", schema.NodesKey(), s.node).Err
}
