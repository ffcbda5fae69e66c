package ledger

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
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

// grant stores a secret. A full Redis must lock nobody out, and these are bounded.
func (l *Ledger) grant(ctx context.Context, player string, k kind, secret string, by proof) error {
	now, whenFull, since, use := l.store.Now(), "evict", int64(0), "keep"
	if k == keyKind {
		whenFull = "refuse"
	}
	if by.once {
		since, use = now-codeLife.Milliseconds(), "once"
	}
	answer, err := l.store.RunEvenIfFull(ctx, grantScript, []string{store.PlayerKey(player)}, k.field(secret), now, k.most, whenFull, by.field, since, use).Int()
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
func (l *Ledger) UseKey(ctx context.Context, key string) (Player, string, error) {
	key = strings.TrimSpace(key)
	if player := Owner(key); player != "" {
		return l.newToken(ctx, player, proof{field: keyKind.field(key)})
	}
	field := codeKind.field(strings.ToUpper(strings.NewReplacer(" ", "", "-", "").Replace(key)))
	player, err := l.redis.Get(ctx, store.ShortKeyKey(field)).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return Player{}, "", err
	}
	return l.newToken(ctx, player, proof{field, true})
}

// UseCookie is UseKey for a cookie.
func (l *Ledger) UseCookie(ctx context.Context, cookie string) (Player, string, error) {
	return l.newToken(ctx, Owner(cookie), proof{field: cookieKind.field(cookie)})
}

func (l *Ledger) newToken(ctx context.Context, player string, by proof) (Player, string, error) {
	if player == "" {
		return Player{}, "", ErrBadKey
	}
	token := newSecret(player)
	if err := l.grant(ctx, player, tokenKind, token, by); err != nil {
		return Player{}, "", err
	}
	p, err := l.Authenticate(ctx, token) // which is a visit
	return p, token, err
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
	keys := []string{store.PlayerKey(Owner(token))}
	return l.store.RunEvenIfFull(ctx, signOutScript, keys, which, hash(token), tokenKind.field(token), cookieKind.field(cookie)).Err()
}

// HasKey reports whether a player has a lasting key.
func (l *Ledger) HasKey(ctx context.Context, player string) (bool, error) {
	fields, err := l.redis.HKeys(ctx, store.PlayerKey(player)).Result()
	return slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(field, keyKind.name+":") }), err
}
