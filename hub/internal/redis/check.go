package redis

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"strings"

	"flipside/hub/internal/schema"
)

// allowed is all that a node's Redis user needs, as in docs/redis.md.
const allowed = "ACL SETUSER NAME ~fs:* &fs:* +@all -@dangerous +info"

// needed are the commands that a node sends, or its scripts do, each with as many arguments as it must have.
var needed = strings.Split(`APPEND k 0,DEL k,EXISTS k,GET k,GETRANGE k 0 0,MGET k,PEXPIRE k 0,PTTL k,SET k 0,TYPE k,SCAN 0,TIME,PING,WAIT 0 0,`+
	`HDEL k 0,HEXISTS k 0,HGET k 0,HGETALL k,HINCRBY k 0 0,HKEYS k,HLEN k,HMGET k 0,HSET k 0 0,HSETNX k 0 0,SADD k 0,SCARD k,SMEMBERS k,SREM k 0,`+
	`ZADD k 0 0,ZCARD k,ZCOUNT k 0 0,ZRANGE k 0 0,ZRANGEBYSCORE k 0 0,ZREM k 0,ZREMRANGEBYRANK k 0 0,ZREMRANGEBYSCORE k 0 0,ZREVRANGE k 0 0,ZSCORE k 0`, ",")

var checkScript = LoadScript(scripts, "check")

// withMend adds what to do about an error that a setting causes.
func withMend(err error) error {
	_, unknownSigner := errors.AsType[x509.UnknownAuthorityError](err)
	switch text := err.Error(); {
	case unknownSigner:
		return fmt.Errorf("%w; give its certificate authority with --redis-ca", err)
	case strings.Contains(text, "NOPERM"):
		return fmt.Errorf("%w; let its user do what a node needs: %s", err, allowed)
	case strings.Contains(text, "Error compiling script"):
		return fmt.Errorf("%w; flipside needs Redis 7 or later", err)
	}
	return err
}

// Check tries what a node will need, so that one which can't work doesn't start. Its warnings are for what may go wrong later.
func (c *Conn) Check(ctx context.Context) (warnings []string, err error) {
	if c.embedded != nil {
		return nil, nil
	}
	key, publish := c.partitions[0].Channel+"check", c.PublishCommand()
	var commands []any
	for _, command := range append(needed, publish+" k 0", strings.Replace(publish, "PUBLISH", "SUBSCRIBE", 1)+" k") {
		commands = append(commands, strings.Replace(command, " k", " "+key, 1))
	}
	reply := c.RunEvenIfFull(ctx, checkScript, []string{schema.NodesKey()}, commands...)
	if reply.Err != nil {
		return nil, fmt.Errorf("can't run a script in Redis: %w", withMend(reply.Err))
	}
	if refused := reply.Texts(); len(refused) > 0 {
		return nil, fmt.Errorf("the Redis user may not use %s on flipside's keys and channels; let it: %s", strings.Join(refused, ", "), allowed)
	}
	policy := ""
	switch err := c.eachMemory(ctx, func(field func(string) string) {
		if p := field("maxmemory_policy"); p != "noeviction" && p != "" {
			policy = p
		}
	}); {
	case says(err, "NOPERM"), says(err, "unknown command"):
		warnings = append(warnings, "Redis forbids INFO, so this node can't tell when it is nearly full, nor whether it evicts keys. Allow +info if you can")
	case policy != "":
		warnings = append(warnings, "Redis's maxmemory-policy is "+policy+", so once it is full it deletes players, decks and games. Set it to noeviction")
	}
	return warnings, nil
}
