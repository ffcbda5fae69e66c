package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"flipside/hub/internal/record"
)

// The kinds of entry among a shard's deadlines.
const (
	dueRoom  = "r:" // a room that may need a tick
	dueGame  = "g:" // a finished game that may not have been counted
	dueClass = "c:" // a class whose rooms may be out of line, or whose time may be up
)

// claimLease is how long other nodes leave a claimed entry alone. If its node dies, that is how late it will be.
const claimLease = time.Second

var (
	claimScript      = LoadScript(scripts, "claim")
	rescheduleScript = LoadScript(scripts, "reschedule")
)

// Due is the work that a node has claimed.
type Due struct {
	// Rooms are codes. Tick each, then Reschedule it.
	Rooms []string
	// Games are ids. Count them.
	Games []string
	// Classes are ids. Steer each, then RescheduleClass it.
	Classes []string
}

// Claim returns at most limit of the partition's entries that are due. They fall due again shortly unless they are dealt
// with, and dealing with one twice does no harm: a claim only saves work.
func (p *Partition) Claim(ctx context.Context, limit int) (Due, error) {
	if found, err := p.anyDue(ctx); !found {
		return Due{}, err
	}
	entries, err := p.claim(ctx, Shard.dueKey, claimLease, limit)
	var due Due
	for _, entry := range entries {
		if code, ok := strings.CutPrefix(entry, dueRoom); ok {
			due.Rooms = append(due.Rooms, code)
		} else if id, ok := strings.CutPrefix(entry, dueGame); ok {
			due.Games = append(due.Games, id)
		} else if id, ok := strings.CutPrefix(entry, dueClass); ok {
			due.Classes = append(due.Classes, id)
		}
	}
	return due, err
}

// claim returns the entries that are due in each shard's part of a sorted set, and puts them off for a lease.
func (p *Partition) claim(ctx context.Context, key func(Shard) string, lease time.Duration, limit int) ([]string, error) {
	keys := make([]string, len(p.shards))
	for i, sh := range p.shards {
		keys[i] = key(sh)
	}
	now := p.store.Now()
	entries, err := p.store.RunEvenIfFull(ctx, claimScript, keys, now, now+lease.Milliseconds(), limit).StringSlice()
	return slices.DeleteFunc(entries, func(entry string) bool {
		damage, damaged := strings.CutPrefix(entry, "!")
		if damaged {
			p.store.ReportDamage(damage)
		}
		return damaged
	}), err
}

// Reschedule moves a room's entry to its true deadline, or removes it if there is none. It does nothing, and
// reports false, if the room has changed since rec.
func (s *Store) Reschedule(ctx context.Context, rec *record.Record) (bool, error) {
	code, version := rec.Room.Code, versionBytes(rec.Version)
	keys := []string{roomKey(code), ShardOf(code).dueKey()}
	return s.RunEvenIfFull(ctx, rescheduleScript, keys, version, dueRoom+code, rec.Room.Due()).Bool()
}

// Unschedule removes the entry of a room that is gone or damaged.
func (s *Store) Unschedule(ctx context.Context, code string) error {
	return s.client.ZRem(ctx, ShardOf(code).dueKey(), dueRoom+code).Err()
}
