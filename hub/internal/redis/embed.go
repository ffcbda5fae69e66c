package redis

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"flipside/hub/internal/embedded"
)

// The embedded store's failures to write, as package embedded describes them.
var (
	ErrNoRoom   = embedded.ErrNoRoom
	ErrUnsaved  = embedded.ErrUnsaved
	ErrFileGone = embedded.ErrFileGone
)

// Embedded returns the embedded store, or nil if this is a Redis.
func (c *Conn) Embedded() *embedded.Server { return c.embedded }

type keepingKey struct{}

// Keep runs writes that no crash may undo once they have been answered. It returns when they would
// outlast one, or with ErrNoRoom before any is made. On Redis, that is up to its appendfsync.
//
// A Keep within another is a part of it, so what has begun isn't refused half-way. Nor does the wait for the disk count
// against its time.
func (c *Conn) Keep(ctx context.Context, write func(context.Context) error) error {
	return c.KeepLarge(ctx, 0, write)
}

// KeepLarge is Keep for writes that may bring more than some kilobytes, and says how many bytes.
func (c *Conn) KeepLarge(ctx context.Context, size int, write func(context.Context) error) error {
	if c.embedded == nil || ctx.Value(keepingKey{}) != nil {
		return write(ctx)
	}
	return c.embedded.Keep(size, func() error { return write(context.WithValue(context.WithoutCancel(ctx), keepingKey{}, true)) })
}

// Save returns once all that has been written would outlast a crash. Call it before deleting a file that a key has named.
func (c *Conn) Save() error {
	if c.embedded == nil {
		return nil
	}
	return c.embedded.Save()
}

// Wipe has the embedded store's file hold no trace of what has been deleted. If it can't, the store tries again each minute.
func (c *Conn) Wipe() {
	if c.embedded != nil {
		_ = c.embedded.Wipe()
	}
}

// WipeSoon has that done within a minute. Call it after deleting or replacing something that a person has typed.
func (c *Conn) WipeSoon() {
	if c.embedded != nil {
		c.embedded.WipeSoon()
	}
}

// NoRoom returns why the embedded store can keep nothing for now, or nil.
func (c *Conn) NoRoom() error {
	if c.embedded == nil {
		return nil
	}
	return c.embedded.Failure()
}

// Horizon is Now for deciding that something is old enough to delete. It lags while the embedded store doubts the clock.
func (c *Conn) Horizon() int64 {
	if c.embedded == nil {
		return c.Now()
	}
	return c.embedded.Horizon()
}

// A local is the driver of the embedded store. Commands are calls of a function, and only a subscription is a connection.
type local struct {
	driver
	server *embedded.Server
}

func (l local) do(ctx context.Context, command []any) *Reply {
	if err := ctx.Err(); err != nil {
		return &Reply{Err: err}
	}
	texts := make([]string, len(command))
	for i, word := range command {
		switch word := word.(type) {
		case string:
			texts[i] = word
		case []byte:
			texts[i] = string(word)
		case int:
			texts[i] = strconv.Itoa(word)
		default:
			texts[i] = fmt.Sprint(word)
		}
	}
	value, err := l.server.Do(texts...)
	return &Reply{value, err}
}

func (l local) pipeline(ctx context.Context, b *Batch) {
	for i, command := range b.commands {
		*b.replies[i] = *l.do(ctx, command)
	}
}

func (c *Conn) dialEmbedded(context.Context, string, string) (net.Conn, error) {
	return c.embedded.Dial()
}
