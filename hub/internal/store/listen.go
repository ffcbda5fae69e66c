package store

import (
	"context"
	"strings"

	"flipside/hub/internal/record"

	"flipside/hub/internal/redis"
)

// A message on a node's channel begins with one of these. Nodes skip a kind that they don't know.
const (
	messageRecords  = "R" // records, end to end
	messageAudience = "A" // a room's code, a space, and its audience
	messageRelay    = "F" // a room's code, a space, and a frame for its sockets
)

// Published is a record that another node has committed.
type Published string

// Decode reads the record. A flip's comes without its setup, and gives ErrNoSetup unless one of the room's known
// records, any of which may be nil, has the same.
func (p Published) Decode(known ...*record.Record) (*record.Record, error) {
	return record.Decode(string(p), "", known...)
}

// A Listener is told what other nodes publish to this one. Its functions must not wait for Redis.
type Listener struct {
	// Subscribed is called each time the subscription is made. Anything published before may have been lost.
	Subscribed func()
	Committed  func(code string, rec Published)
	Audience   func(code string, a Audience)
	Relayed    func(code string, frame []byte)
}

// Listen subscribes to a partition's messages until the subscription breaks or ctx ends, and returns why.
func (s *Store) Listen(ctx context.Context, p *redis.Partition, to Listener) error {
	return s.Conn.Listen(ctx, p.Channel+s.node, to.Subscribed, to.hear)
}

func (to Listener) hear(message string) {
	if message == "" {
		return
	}
	switch kind, body := message[:1], message[1:]; kind {
	case messageRecords:
		for data, rest, ok := record.Cut(body); ok; data, rest, ok = record.Cut(rest) {
			to.Committed(record.CodeOf(data), Published(data))
		}
	case messageAudience:
		code, audience, _ := strings.Cut(body, " ")
		to.Audience(code, Audience(audience))
	case messageRelay:
		code, frame, _ := strings.Cut(body, " ")
		to.Relayed(code, []byte(frame))
	}
}

// Relay passes a frame to a room's sockets on the other nodes of its audience. Nothing is stored.
func (s *Store) Relay(ctx context.Context, code string, a Audience, frame []byte) error {
	for node := range a.All() {
		if node == s.node {
			continue
		}
		if err := s.Do(ctx, s.PublishCommand(), s.partitionOf(code).Channel+node, messageRelay+code+" "+string(frame)).Err; err != nil {
			return err
		}
	}
	return nil
}
