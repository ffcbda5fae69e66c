// Package once has a request that is sent again make nothing again, whichever node it reaches.
//
// The first to come claims the request, and stores its answer. An answer can hold a token, so it is sealed with a secret that
// only the request's sender has, and that isn't stored.
package once

import (
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"time"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

const (
	life = 10 * time.Minute
	// lease is longer than any making takes. After it, the node that had the claim is taken for dead.
	lease = 3 * redis.Timeout
	poll  = 50 * time.Millisecond
)

// Refusals.
var (
	ErrOtherRequest = errors.New("that Idempotency-Key was sent with another request in the last 10 minutes; give each its own")
	ErrEnded        = errors.New("the request ended while an earlier one with its Idempotency-Key was being answered")
)

// A Request is known by its Secret. Its Content is all that it asks for.
type Request struct {
	Secret, Content string
	// Refused reports whether an error means that nothing was made. The request is then forgotten.
	Refused func(error) bool
}

// Do returns the answer that a request has had, or else calls create for one. That is given the same id each time, for
// a node may die between making something and saying so. A request that fails can be sent again.
func Do(ctx context.Context, c *redis.Conn, r Request, create func(id string) ([]byte, error)) ([]byte, error) {
	key, content, owner := schema.OnceKey(r.hash("name")), r.hash(r.Content), schema.NewID()
	sealKey := sha256.Sum256([]byte(r.hash("seal")))
	block, _ := aes.NewCipher(sealKey[:])          // its size is right
	seal, _ := cipher.NewGCMWithRandomNonce(block) // and so is the cipher's kind

	held, err := claim(ctx, c, key, content, owner)
	if err != nil {
		return nil, err
	}
	if held["answer"] != "" {
		return seal.Open(nil, nil, []byte(held["answer"]), nil)
	}
	answer, err := create(held["id"])

	// If this fails, the next to come waits out the lease.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), redis.Timeout)
	defer cancel()
	tx := (&redis.Tx{EvenIfFull: true}).Expect(owner, "HGET", key, "owner")
	if err != nil {
		if r.Refused(err) {
			tx.Do("DEL", key)
		} else {
			tx.Do("HDEL", key, "until")
		}
		_, _ = c.Commit(ctx, tx)
		return nil, err
	}
	_ = c.Keep(ctx, func(ctx context.Context) error {
		_, err := c.Commit(ctx, tx.Do("HSET", key, "answer", seal.Seal(nil, nil, answer, nil)))
		return err
	})
	return answer, nil
}

func (r Request) hash(purpose string) string {
	sum := sha256.Sum256([]byte(strconv.Quote(r.Secret) + purpose))
	return hex.EncodeToString(sum[:20])
}

// claim waits until a request has an answer, or is the owner's to answer, and returns what is held of it.
func claim(ctx context.Context, c *redis.Conn, key, content, owner string) (map[string]string, error) {
	for {
		held, done, err := tryClaim(ctx, c, key, content, owner)
		if done || err != nil {
			return held, err
		}
		select {
		case <-time.After(poll):
		case <-ctx.Done():
			return nil, ErrEnded
		}
	}
}

func tryClaim(ctx context.Context, c *redis.Conn, key, content, owner string) (held map[string]string, done bool, err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), redis.Timeout)
	defer cancel()
	reply := c.Do(ctx, "HGETALL", key)
	held = reply.Fields()
	until, _ := strconv.ParseInt(held["until"], 10, 64) // a claim that was given up has none
	switch {
	case reply.Err != nil || held["answer"] != "" && held["content"] == content:
		return held, true, reply.Err
	case held["content"] != "" && held["content"] != content:
		return nil, true, ErrOtherRequest
	case until > c.Now() && until <= c.Now()+2*lease.Milliseconds():
		return nil, false, nil
	}
	held = map[string]string{"id": cmp.Or(held["id"], schema.NewID()), "owner": held["owner"]}
	tx := &redis.Tx{EvenIfFull: true} // a full Redis must lock nobody out
	tx.DoneIf(owner, "HGET", key, "owner").Expect(held["owner"], "HGET", key, "owner").Expect("0", "HEXISTS", key, "answer")
	tx.Do("HSET", key, "owner", owner, "until", c.Now()+lease.Milliseconds(), "content", content, "id", held["id"])
	done, err = c.Commit(ctx, tx.Do("PEXPIRE", key, life))
	return held, done, err
}
