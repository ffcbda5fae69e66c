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

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/store"
	"flipside/internal/reason"
)

// A player has a token for each device. A key, a code or a cookie is good for nothing but getting another token. Only
// hashes are stored. The first token's is the field "token", and every other secret's is in the name of a field.

// A kind is one of secret. Past the most that a player may have, a new one takes the place of the longest unused.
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
	grantScript   = store.LoadScript(scripts, "grant")
	signOutScript = store.LoadScript(scripts, "sign-out")
)

// newSecret begins with the player's id, so that it can be checked with one read.
func newSecret(player string) string { return player + "." + rand.Text() }

// Owner returns the id that a token, a lasting key or a cookie begins with, or "". It proves nothing.
func Owner(secret string) string {
	if id, _, _ := strings.Cut(secret, "."); store.ValidID(id) {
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

// secretKeys are those of a script that may end one of a player's tokens.
func secretKeys(player string) []string {
	return []string{store.PlayerKey(player), store.ShardOf(player).SignOutKey()}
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
	args := []any{k.field(secret), now, k.most, whenFull, by.field, since, use, store.NewID(), signOutLife.Milliseconds()}
	answer, err := l.store.RunEvenIfFull(ctx, grantScript, secretKeys(player), args...).Int()
	switch {
	case err != nil || answer == 1:
		return err
	case answer == -1:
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
func (l *Ledger) NewCode(ctx context.Context, player string) (string, error) {
	for {
		code := store.NewShortKey()
		free, err := l.redis.SetNX(ctx, store.ShortKeyKey(codeKind.field(code)), player, codeLife).Result()
		if err != nil {
			return "", err
		}
		if free {
			return code, l.grant(ctx, player, codeKind, code, proof{})
		}
	}
}

// UseKey returns a new token for whoever has a key, lasting or short. A short one may be in any case, and spaced out.
func (l *Ledger) UseKey(ctx context.Context, key string) (string, error) {
	key = strings.TrimSpace(key)
	if player := Owner(key); player != "" {
		return l.newToken(ctx, player, proof{field: keyKind.field(key)})
	}
	field := codeKind.field(strings.ToUpper(strings.NewReplacer(" ", "", "-", "").Replace(key)))
	player, err := l.redis.Get(ctx, store.ShortKeyKey(field)).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return "", err
	}
	return l.newToken(ctx, player, proof{field, true})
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
	return l.store.RunEvenIfFull(ctx, updateScript, []string{store.PlayerKey(player)}, cookieKind.field(cookie), l.store.Now()).Bool()
}

// NewCookie returns one for a device.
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
	args := []any{which, hash(token), tokenKind.field(token), cookieKind.field(cookie), store.NewID(), signOutLife.Milliseconds()}
	return l.store.RunEvenIfFull(ctx, signOutScript, secretKeys(Owner(token)), args...).Err()
}

// SignOutMarks returns a mark for each shard that answers, which changes whenever a token of one of its players ends.
// The error says that some shard didn't.
func (l *Ledger) SignOutMarks(ctx context.Context) (map[store.Shard]string, error) {
	var mu sync.Mutex
	marks := map[store.Shard]string{}
	err := store.ByPartition(l.store, store.Shards(), func(sh store.Shard) store.Shard { return sh }, func(shards []store.Shard) error {
		keys := make([]string, len(shards))
		for i, sh := range shards {
			keys[i] = sh.SignOutKey()
		}
		values, err := l.redis.MGet(ctx, keys...).Result()
		mu.Lock()
		defer mu.Unlock()
		for i, value := range values {
			marks[shards[i]], _ = value.(string)
		}
		return err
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

// Secrets lists a player's.
func (l *Ledger) Secrets(ctx context.Context, player string) ([]Secret, error) {
	fields, err := l.redis.HGetAll(ctx, store.PlayerKey(player)).Result()
	secrets := []Secret{}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		name, _, _ := strings.Cut(field, ":")
		if slices.Contains([]string{tokenKind.name, keyKind.name, codeKind.name, cookieKind.name, passphraseField}, name) {
			used, _ := strconv.ParseInt(fields[field], 10, 64) // the first token's and the passphrase's hold a hash instead
			secrets = append(secrets, Secret{name, used})
		}
	}
	return secrets, err
}
