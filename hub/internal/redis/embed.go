package redis

import "flipside/hub/internal/embedded"

// ErrUnsaved is for changes that the embedded store has made, and can't write to its file.
var ErrUnsaved = embedded.ErrUnsaved

// Embedded returns the embedded store, or nil if this is a Redis.
func (c *Conn) Embedded() *embedded.Server { return c.embedded }

// Save returns once all that has been written would outlast a crash. On Redis, that is up to its appendfsync.
func (c *Conn) Save() error {
	if c.embedded == nil {
		return nil
	}
	return c.embedded.Save()
}

// Wipe is Save, after which the embedded store's file holds no trace of what has been deleted.
func (c *Conn) Wipe() error {
	if c.embedded == nil {
		return nil
	}
	return c.embedded.Wipe()
}

// Unsaved returns why the embedded store's last save failed, or nil.
func (c *Conn) Unsaved() error {
	if c.embedded == nil {
		return nil
	}
	return c.embedded.Failure()
}
