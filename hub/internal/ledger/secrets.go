package ledger

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/internal/reason"
)

// A player has a token for each device. A key, a code or a cookie is good for nothing but getting another token. Only
// hashes are stored. The first token's is the field "token", and every other secret's is in the name of a field.

// A kind is a kind of secret. Past the most that a player may have, a new one takes the place of the longest unused.
type kind struct {
	name string
	most int
}

var (
	tokenKind  = kind{"token", 50}
	cookieKind = kind{"cookie", 50}
	codeKind   = kind{"code", 10}
	// keyKind is the exception: a key may lie printed in a drawer, so none is dropped.
	keyKind = kind{"key", 100}
)

// codeLife is how long a short code can be typed for.
const codeLife = 10 * time.Minute

// Refusals.
var (
	ErrBadKey  = errors.New("that key or code is wrong, or no longer works; a code works once, within 10 minutes")
	ErrTooMany = errors.New("that is too many")
)

var (
	grantScript   = redis.LoadScript(scripts, "grant")
	signOutScript = redis.LoadScript(scripts, "sign-out")
)

// newSecret begins with the player's id, so that it can be checked with one read.
func newSecret(player string) string { return player + "." + rand.Text() }

// Owner returns the id that a token, a lasting key or a cookie begins with, or "". It proves nothing.
func Owner(secret string) string {
	if id, _, _ := strings.Cut(secret, "."); schema.ValidID(id) {
		return id
	}
	return ""
}

func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func (k kind) field(secret string) string {
	return k.name + ":" + base64.RawURLEncoding.EncodeToString(hash(secret))
}

// A proof is the secret that earns another. The zero proof is for a caller who is known already.
type proof struct {
	field string
	// once is set for a code.
	once bool
}

// changeSecrets runs a script that may give a player a secret or end one, and keeps what it has done.
func (l *Ledger) changeSecrets(ctx context.Context, script redis.Script, player string, args []any) (outcome int64, err error) {
	err = l.store.Keep(ctx, func(ctx context.Context) error {
		reply := l.store.RunEvenIfFull(ctx, script, []string{schema.PlayerKey(player), schema.ShardOf(player).SignOutKey()}, args...)
		outcome = reply.Int()
		return reply.Err
	})
	return outcome, err
}

// grant stores a secret. A full Redis must lock nobody out, and these are bounded.
func (l *Ledger) grant(ctx context.Context, player string, k kind, secret string, by proof) error {
	now, whenFull, since, use := l.store.Now(), "evict", int64(0), "keep"
	if k == keyKind {
		whenFull = "refuse"
	}
	if by.once {
		since, use = now-codeLife.Milliseconds(), "once"
	}
	args := []any{k.field(secret), now, k.most, whenFull, by.field, since, use, schema.NewID(), signOutLife.Milliseconds()}
	switch outcome, err := l.changeSecrets(ctx, grantScript, player, args); {
	case err != nil || outcome == 1:
		return err
	case outcome == -1:
		return reason.Give(fmt.Errorf("%w: a player can have %d keys; signing out of all other devices ends them all", ErrTooMany, k.most), "too_many_keys", "most", k.most)
	case by.field == "":
		return ErrBadToken
	}
	return ErrBadKey
}

// NewKey returns a key that works until the player signs out of all other devices.
func (l *Ledger) NewKey(ctx context.Context, player string) (string, error) {
	key := newSecret(player)
	return key, l.grant(ctx, player, keyKind, key, proof{})
}

// NewCode returns a key that is short enough to type, and works once. Having no room for an id, it is looked up.
func (l *Ledger) NewCode(ctx context.Context, player string) (code string, err error) {
	err = l.store.Keep(ctx, func(ctx context.Context) error {
		for {
			code = schema.NewShortKey()
			set := l.store.Do(ctx, "SET", schema.ShortKeyKey(codeKind.field(code)), player, "PX", codeLife, "NX")
			if set.Err != nil {
				return set.Err
			}
			if !set.Missing() {
				return l.grant(ctx, player, codeKind, code, proof{})
			}
		}
	})
	return code, err
}

// UseKey returns a new token for whoever has a key, lasting or short. A short one is folded first.
func (l *Ledger) UseKey(ctx context.Context, key string) (string, error) {
	key = strings.TrimSpace(key)
	if player := Owner(key); player != "" {
		return l.newToken(ctx, player, proof{field: keyKind.field(key)})
	}
	field := codeKind.field(schema.Fold(key))
	player := l.store.Do(ctx, "GET", schema.ShortKeyKey(field))
	if player.Err != nil {
		return "", player.Err
	}
	return l.newToken(ctx, player.Text(), proof{field, true})
}

// UseCookie is UseKey for a cookie.
func (l *Ledger) UseCookie(ctx context.Context, cookie string) (string, error) {
	return l.newToken(ctx, Owner(cookie), proof{field: cookieKind.field(cookie)})
}

func (l *Ledger) newToken(ctx context.Context, player string, by proof) (string, error) {
	if player == "" {
		return "", ErrBadKey
	}
	token := newSecret(player)
	return token, l.grant(ctx, player, tokenKind, token, by)
}

// RenewCookie notes that a device still has its cookie, and reports whether that is good.
func (l *Ledger) RenewCookie(ctx context.Context, player, cookie string) (bool, error) {
	return l.update(ctx, &redis.Tx{EvenIfFull: true}, player, cookieKind.field(cookie), l.store.Now())
}

// NewCookie returns a new secret for a device's cookie.
func (l *Ledger) NewCookie(ctx context.Context, player string) (string, error) {
	cookie := newSecret(player)
	return cookie, l.grant(ctx, player, cookieKind, cookie, proof{})
}

// SignOut ends a device's token and cookie. With others, it ends every secret of the player's but those two: a key that
// went on working would let whoever was put out back in.
func (l *Ledger) SignOut(ctx context.Context, token, cookie string, others bool) error {
	which := "own"
	if others {
		which = "others"
	}
	args := []any{which, hash(token), tokenKind.field(token), cookieKind.field(cookie), schema.NewID(), signOutLife.Milliseconds()}
	_, err := l.changeSecrets(ctx, signOutScript, Owner(token), args)
	return err
}

// SignOutMarks returns a mark for each shard that answers, which changes whenever a token of one of its players ends.
// The error says that some shard didn't.
func (l *Ledger) SignOutMarks(ctx context.Context) (map[schema.Shard]string, error) {
	var mu sync.Mutex
	marks := map[schema.Shard]string{}
	err := redis.ByPartition(l.store.Conn, schema.Shards(), func(sh schema.Shard) schema.Shard { return sh }, func(shards []schema.Shard) error {
		keys := make([]string, len(shards))
		for i, sh := range shards {
			keys[i] = sh.SignOutKey()
		}
		read := l.store.Do(ctx, "MGET", keys)
		mu.Lock()
		defer mu.Unlock()
		for i, value := range read.Texts() {
			marks[shards[i]] = value
		}
		return read.Err
	})
	return marks, err
}

// A Secret is what is known of one without its hash.
type Secret struct {
	// Kind is "token", "key", "code" or "cookie", or "passphrase" for the note that the server's was given.
	Kind     string `json:"kind"`
	LastUsed int64  `json:"lastUsed,omitempty"`
}

// Lasting reports whether it is a key that can be kept.
func (s Secret) Lasting() bool { return s.Kind == keyKind.name }

// Secrets lists a player's secrets.
func (l *Ledger) Secrets(ctx context.Context, player string) ([]Secret, error) {
	read := l.store.Do(ctx, "HGETALL", schema.PlayerKey(player))
	fields, secrets := read.Fields(), []Secret{}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		name, _, _ := strings.Cut(field, ":")
		if slices.Contains([]string{tokenKind.name, keyKind.name, codeKind.name, cookieKind.name, passphraseField}, name) {
			used, _ := strconv.ParseInt(fields[field], 10, 64) // the first token's and the passphrase's hold a hash instead
			secrets = append(secrets, Secret{name, used})
		}
	}
	return secrets, read.Err
}
