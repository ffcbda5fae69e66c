package lesson

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// format is the one that classes are written in. They are JSON, so a new field needs no new format. Format 2 has a tally for each
// lesson, which a node of format 1 would neither read nor add to.
const format = 2

// ErrNoClass is the store.ErrNotFound of a class.
var ErrNoClass = fmt.Errorf("%w%.0w", refusal.New(protocol.ClassNotFound, "there is no such class; a class lasts a year after its last game"), store.ErrNotFound)

// A Class is a class as it is stored at one moment.
type Class struct {
	*class.Class
	// Code is empty for a class that has yet to be upgraded.
	Code     string         `json:"code"`
	Revision store.Revision `json:"-"`

	version string
	// fields are the document's, so that those of a later release are written back.
	fields map[string]json.RawMessage
}

// Assignment has a room's commit made only while the class is as it was read, in all that its rooms follow.
func (c Class) Assignment() *store.Assignment { return &store.Assignment{Revision: c.Revision} }

// keys returns those that last as long as a class does: the class, its version, its revision, the last game that
// it counted, and its code.
func keys(id, code string) (keys []string) {
	for _, part := range []string{"", ":version", ":gate", ":counted"} {
		keys = append(keys, schema.ClassKey(id, part))
	}
	if code != "" {
		keys = append(keys, schema.ClassCodeKey(code))
	}
	return keys
}

func shardOf(id string) schema.Shard { return schema.ShardOf(schema.ClassQueue(id)) }

// ID returns the id of the class that has a code.
func (l *Lessons) ID(ctx context.Context, code string) (string, error) {
	id := l.store.Do(ctx, "GET", schema.ClassCodeKey(code))
	if id.Missing() || redis.IsWrongType(id.Err) {
		return "", ErrNoClass
	}
	return id.Text(), id.Err
}

// Class reads a class, and upgrades it if need be.
func (l *Lessons) Class(ctx context.Context, id string) (Class, error) {
	c, err := l.read(ctx, id)
	for err == nil && len(c.Lessons) == 0 {
		if err := l.upgrade(ctx, c); err != nil {
			return c, err
		}
		c, err = l.read(ctx, id)
	}
	return c, err
}

func (l *Lessons) read(ctx context.Context, id string) (Class, error) {
	if !schema.ValidID(id) {
		return Class{}, ErrNoClass
	}
	keys := keys(id, "")[:3]
	var exists, read *redis.Reply
	if known, _ := l.known.Get(id); known.version != "" {
		err := l.store.Read(ctx, shardOf(id), func(b *redis.Batch) { exists, read = b.Do("EXISTS", keys[0]), b.Do("GET", keys[1]) })
		if err != nil || exists.Int() == 1 && read.Text() == known.version {
			return known, err
		}
	}
	if err := l.store.Read(ctx, shardOf(id), func(b *redis.Batch) { read = b.Do("MGET", keys) }); err != nil {
		return Class{}, err
	}
	values := read.List()
	if values[0].Missing() {
		return Class{}, ErrNoClass
	}
	c := Class{Class: &class.Class{ID: id}, version: values[1].Text(), Revision: store.Revision{Class: id, Token: values[2].Text()}}
	if known, _ := l.known.Get(id); known.version == c.version && c.version != "" { // another caller has just read it
		return known, nil
	}
	if err := ledger.ReadDocument(values[0].Text(), format, &c, &c.fields); err != nil {
		return Class{}, err
	}
	if c.Code != "" && schema.ShardOf(c.Code) != shardOf(id) {
		return Class{}, record.ErrDamaged
	}
	l.known.Put(c.ID, c)
	return c, nil
}

// commit stores the next state of a class, or a new class if from is the zero Class, for so long. It reports false if another change
// came first, or if the code that it drew is taken. Each of more adds its own checks, and then its writes.
func (l *Lessons) commit(ctx context.Context, from Class, next *class.Class, life time.Duration, more ...func(*redis.Tx)) (c Class, made bool, err error) {
	c = Class{Class: next, Code: from.Code, Revision: from.Revision, version: schema.NewID()}
	if c.Code == "" {
		c.Code = schema.NewCode(schema.ClassQueue(c.ID))
	}
	c.fields = map[string]json.RawMessage{}
	maps.Copy(c.fields, from.fields)
	own, _ := json.Marshal(c) // none of these can fail
	_ = json.Unmarshal(own, &c.fields)
	body, _ := json.Marshal(c.fields)

	isNew, keys := from.Class == nil, keys(c.ID, c.Code)
	document, version, revision, code := keys[0], keys[1], keys[2], keys[4]
	tx := &redis.Tx{EvenIfFull: !isNew && (from.Phase == "" || len(next.Pupils) <= len(from.Pupils))}
	tx.DoneIf(c.version, "GET", version).Expect(from.version, "GET", version)
	if !isNew {
		tx.Expect("1", "EXISTS", document)
	}
	if from.Code == "" {
		tx.Expect("0", "EXISTS", code).Expect("0", "EXISTS", schema.RoomKey(c.Code))
	}
	for _, add := range more {
		add(tx)
	}
	tx.Do("SET", document, append([]byte{format}, body...)).Do("SET", version, c.version).Do("SET", code, c.ID)
	revised := isNew || next.Revisions != from.Revisions
	if revised {
		c.Revision = store.Revision{Class: c.ID, Token: schema.NewID()}
		tx.Do("SET", revision, c.Revision.Token)
	}
	for _, key := range keys {
		tx.Do("PEXPIRE", key, life)
	}
	if revised {
		made, err = l.store.ScheduleClass(ctx, tx, c.ID, l.store.Now())
	} else {
		made, err = l.store.Commit(ctx, tx)
	}
	if made {
		l.known.Put(c.ID, c)
	}
	return c, made, err
}

// Create stores a class and lists it as its teacher's. It gives it an ID if it has none, and only lists one that is there already.
func (l *Lessons) Create(ctx context.Context, next class.Class) (c Class, err error) {
	next.ID, next.Made = cmp.Or(next.ID, schema.NewID()), l.store.Now()
	err = l.store.Keep(ctx, func(ctx context.Context) error {
		err := l.ledger.CheckRoomToList(ctx, next.Teacher)
		for made := false; err == nil && !made; {
			c, made, err = l.commit(ctx, Class{}, &next, schema.ClassLife)
			if err == nil && !made && l.store.Do(ctx, "EXISTS", schema.ClassKey(next.ID, "")).Int() == 1 {
				c, err = l.Class(ctx, next.ID)
				made = true
			}
		}
		if err != nil {
			return err
		}
		return l.ledger.ListClass(ctx, c.Class)
	})
	return c, err
}

// remove deletes a class and its results, and takes it off its teacher's list and its pupils'.
func (l *Lessons) remove(ctx context.Context, c Class) error {
	keys := slices.Concat(keys(c.ID, c.Code), c.tallyKeys(), []string{schema.ClassKey(c.ID, ":rooms"), schema.CheckInsKey(c.ID), oldTallyKey(c.ID)})
	for _, p := range c.Pupils {
		keys = append(keys, schema.ClassLogKey(c.ID, p.ID))
	}
	if err := l.store.Remove(ctx, keys...); err != nil {
		return err
	}
	return l.ledger.UnlistClass(ctx, c.Class)
}
