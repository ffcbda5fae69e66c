package redis

import (
	"context"
	"crypto/sha1"
	"embed"
	"encoding/hex"
	"io/fs"
)

//go:embed *.lua
var scripts embed.FS

// A Script is a Lua script. It is never run in a batch, which couldn't recover from the NOSCRIPT that every restart and
// failover brings.
type Script struct{ plain, evenIfFull source }

// A source is a script's text and its SHA-1, each as the string that is sent.
type source struct{ text, hash any }

// LoadScript loads NAME.lua.
func LoadScript(from fs.FS, name string) Script {
	text, err := fs.ReadFile(from, name+".lua")
	if err != nil {
		panic(err)
	}
	sourceOf := func(text string) source {
		hash := sha1.Sum([]byte(text))
		return source{text, hex.EncodeToString(hash[:])}
	}
	return Script{sourceOf(string(text)), sourceOf("#!lua flags=allow-oom\n" + string(text))}
}

// Run runs a script. Its arguments are sent as they are, so they must be strings, bytes or numbers.
func (c *Conn) Run(ctx context.Context, script Script, keys []string, args ...any) *Reply {
	return c.run(ctx, script.plain, keys, args)
}

// RunEvenIfFull runs a script even if Redis has reached maxmemory. It is for deleting, and for what the games already
// in play need in order to finish, which is bounded.
func (c *Conn) RunEvenIfFull(ctx context.Context, script Script, keys []string, args ...any) *Reply {
	if c.embedded != nil { // it refuses no write, and can't read a script's flags
		return c.run(ctx, script.plain, keys, args)
	}
	return c.run(ctx, script.evenIfFull, keys, args)
}

func (c *Conn) run(ctx context.Context, script source, keys []string, args []any) *Reply {
	command := append(make([]any, 0, 3+len(keys)+len(args)), "evalsha", script.hash, len(keys))
	for _, key := range keys {
		command = append(command, key)
	}
	command = append(command, args...)
	reply := c.driver.do(ctx, command)
	if says(reply.Err, "NOSCRIPT") {
		command[0], command[1] = "eval", script.text
		reply = c.driver.do(ctx, command)
	}
	return reply
}
