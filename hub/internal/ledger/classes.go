package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"flipside/hub/internal/class"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
)

// firstClassLife is how long a class lasted in the release that noted no time of making.
const firstClassLife = 30 * day

// ErrNoClass is the store.ErrNotFound of a class.
var ErrNoClass = fmt.Errorf("there is no such class; a class lasts a year after its last game%.0w", store.ErrNotFound)

// A Class is a class as it is stored at one moment.
type Class struct {
	*class.Class
	// Code is empty until a class of the release before is first committed.
	Code string     `json:"code"`
	Gate store.Gate `json:"-"`

	version string
	// fields are the document's, so that those of a later release are written back.
	fields map[string]json.RawMessage
}

// ClassID returns the id of the class that has a code.
func (l *Ledger) ClassID(ctx context.Context, code string) (string, error) {
	id, err := l.redis.Get(ctx, store.ClassCodeKey(code)).Result()
	if errors.Is(err, redis.Nil) || store.IsWrongType(err) {
		err = ErrNoClass
	}
	return id, err
}

// Class reads a class.
func (l *Ledger) Class(ctx context.Context, id string) (Class, error) {
	if !store.ValidID(id) {
		return Class{}, ErrNoClass
	}
	keys, shard := store.ClassKeys(id, "")[:3], store.ShardOf(store.ClassQueue(id))
	var exists *redis.IntCmd
	var values *redis.SliceCmd
	if known, _ := l.classes.Get(id); known.version != "" {
		err := l.store.Read(ctx, shard, func(p redis.Pipeliner) { exists, values = p.Exists(ctx, keys[0]), p.MGet(ctx, keys[1]) })
		if err != nil || exists.Val() == 1 && values.Val()[0] == known.version {
			return known, err
		}
	}
	if err := l.store.Read(ctx, shard, func(p redis.Pipeliner) { values = p.MGet(ctx, keys...) }); err != nil {
		return Class{}, err
	}
	document, found := values.Val()[0].(string)
	if !found {
		return Class{}, ErrNoClass
	}
	c := Class{Class: &class.Class{ID: id}, Gate: store.Gate{Class: id}}
	c.version, _ = values.Val()[1].(string)
	c.Gate.Token, _ = values.Val()[2].(string)
	if known, _ := l.classes.Get(id); known.version == c.version && c.version != "" { // another caller has just read it
		return known, nil
	}
	if err := readDocument([]byte(document), classFormat, &c, &c.fields); err != nil {
		return Class{}, err
	}
	if c.Code != "" && store.ShardOf(c.Code) != shard {
		return Class{}, record.ErrDamaged
	}
	l.classes.Put(c.ID, c)
	return c, nil
}

// CommitClass stores the next state of a class, or a new class if from is the zero Class. It reports false if another
// change came first: read the class, and try again.
func (l *Ledger) CommitClass(ctx context.Context, from Class, next *class.Class) (Class, bool, error) {
	c := Class{Class: next, Code: from.Code, Gate: from.Gate, version: store.NewID(), fields: from.fields}
	if c.Code == "" {
		c.Code = store.NewClassCode(c.ID)
	}
	commit := store.ClassCommit{ID: c.ID, Code: c.Code, From: from.version, To: c.version, New: from.Class == nil}
	commit.Grows = commit.New || from.Phase != "" && len(next.Pupils) > len(from.Pupils)
	if commit.New || next.Orders != from.Orders {
		commit.Gate = store.NewID()
		c.Gate = store.Gate{Class: c.ID, Token: commit.Gate}
	}
	own, _ := json.Marshal(c) // none of these can fail
	fields := map[string]json.RawMessage{}
	_ = json.Unmarshal(own, &fields)
	for name, value := range c.fields {
		if fields[name] == nil {
			fields[name] = value
		}
	}
	body, _ := json.Marshal(fields)
	c.fields, commit.Document = fields, append([]byte{classFormat}, body...)
	made, err := l.store.CommitClass(ctx, commit)
	if made {
		l.classes.Put(c.ID, c)
	}
	return c, made, err
}

// CreateClass stores a class, gives it an ID and lists it as its teacher's.
func (l *Ledger) CreateClass(ctx context.Context, next class.Class) (c Class, err error) {
	next.ID, next.Made = store.NewID(), l.store.Now()
	err = l.checkRoomToList(ctx, next.Teacher)
	for made := false; err == nil && !made; { // its code may be taken
		c, made, err = l.CommitClass(ctx, Class{}, &next)
	}
	if err == nil {
		err = l.ListClass(ctx, c)
	}
	return c, err
}

// MadeAt works out when a class of the release before was made, from the life that it has left.
func (l *Ledger) MadeAt(ctx context.Context, id string) (int64, error) {
	life, err := l.redis.PTTL(ctx, store.ClassKey(id, "")).Result()
	return l.store.Now() - max(firstClassLife-life, time.Duration(0)).Milliseconds(), err
}

// RemoveClass deletes a class and its results, and takes it off its teacher's list and its pupils'.
func (l *Ledger) RemoveClass(ctx context.Context, c Class) error {
	keys := slices.Concat(store.ClassKeys(c.ID, c.Code), []string{store.ClassKey(c.ID, ":rooms"), store.ClassKey(c.ID, ":calls")})
	for _, p := range c.Pupils {
		keys = append(keys, store.ClassLogKey(c.ID, p.ID))
	}
	if err := l.store.Remove(ctx, keys...); err != nil {
		return err
	}
	return l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		p.HDel(ctx, store.MadeKey(c.Teacher), classEntry+c.ID)
		for _, pupil := range c.Pupils {
			p.HDel(ctx, store.MadeKey(pupil.ID), joinedEntry+c.ID)
		}
	})
}
