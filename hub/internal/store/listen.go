package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"flipside/hub/internal/record"

	"github.com/redis/go-redis/v9"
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

// Listen subscribes to this partition's messages until the subscription breaks or ctx ends, and returns why.
func (p *Partition) Listen(ctx context.Context, to Listener) error {
	subscribe := p.store.client.Subscribe
	if cluster := p.store.cluster; cluster != nil {
		subscribe = cluster.SSubscribe
		defer cluster.ReloadState(ctx) // a broken subscription is the first sign that a shard has moved
	}
	master := p.store.master.current()
	sub := subscribe(ctx, p.channel+p.store.node)
	defer sub.Close()
	hangUp := func() { _ = sub.Close() }
	defer context.AfterFunc(ctx, hangUp)()
	defer context.AfterFunc(master, hangUp)()

	for silent := false; ; {
		received, err := sub.ReceiveTimeout(ctx, Timeout+time.Second)
		if errors.Is(err, os.ErrDeadlineExceeded) && !silent {
			silent, err = true, sub.Ping(ctx)
			if err == nil {
				continue
			}
		}
		if master.Err() != nil {
			return errors.New("subscription: the master has moved")
		}
		if err != nil {
			return fmt.Errorf("subscription: %w", err)
		}
		silent = false
		switch m := received.(type) {
		case *redis.Message:
			to.hear(m.Payload)
		case *redis.Subscription:
			if m.Count == 0 {
				return errors.New("subscription: the shard has moved")
			}
			to.Subscribed()
		}
	}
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
	publish := s.client.Publish
	if s.cluster != nil {
		publish = s.cluster.SPublish
	}
	for node := range a.All() {
		if node == s.node {
			continue
		}
		if err := publish(ctx, s.partition(ShardOf(code)).channel+node, messageRelay+code+" "+string(frame)).Err(); err != nil {
			return err
		}
	}
	return nil
}
