package store

import (
	"context"
	"errors"
	"net"
	"strings"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/embedded"
)

// ErrUnsaved is for changes that the embedded store has made, and can't write to its file.
var ErrUnsaved = embedded.ErrUnsaved

// embed starts the embedded store, and connects to it.
func (s *Store) embed(ctx context.Context, file string) error {
	server, err := embedded.Start(embedded.Config{File: file, Fleeting: fleeting})
	if err != nil {
		return err
	}
	s.embedded = server
	s.client = newClient(&redis.Options{Dialer: func(context.Context, string, string) (net.Conn, error) { return server.Dial() }})
	if err := s.setClock(ctx); err != nil {
		return errors.Join(err, s.client.Close(), server.Close())
	}
	return nil
}

// fleeting reports whether a key only tells of the nodes that are running.
func fleeting(key string) bool { return key == nodesKey() || strings.Contains(key, "}:audience:") }

// Embedded returns the embedded store, or nil if this is a Redis.
func (s *Store) Embedded() *embedded.Server { return s.embedded }

// Save returns once all that has been written would outlast a crash. On Redis, that is up to its appendfsync.
func (s *Store) Save() error {
	if s.embedded == nil {
		return nil
	}
	return s.embedded.Save()
}

// Wipe is Save, after which the embedded store's file holds no trace of what has been deleted.
func (s *Store) Wipe() error {
	if s.embedded == nil {
		return nil
	}
	return s.embedded.Wipe()
}

// Unsaved returns why the embedded store's last save failed, or nil.
func (s *Store) Unsaved() error {
	if s.embedded == nil {
		return nil
	}
	return s.embedded.Failure()
}
