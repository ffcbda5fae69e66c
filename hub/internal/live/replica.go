package live

import (
	"errors"
	"strings"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/room"
)

// quietAudits is how many audits may pass with no word of a room before it is read again. That puts right whatever was
// lost without a sign: a message, a commit that landed after its caller gave up, a room that expired or was removed.
const quietAudits = 5

var syncEvent = room.Event{Kind: room.KindSync, Seat: room.NoSeat}

// A replica is the node's copy of a room's record. It is never ahead of Redis and may be behind, which costs a failed
// compare-and-swap and nothing else.
//
// It hears of the room in two ways, which overtake each other: Redis's answers, and what other nodes publish. It puts
// them in order, and tells its follower. It has no lock, clock or I/O, and testdata/orderings.txt tries each ordering.
type replica struct {
	follower follower
	// current is nil until the room has been read. pending is a commit of ours that Redis has not answered.
	current, pending *record.Record
	// early is the last record published, if it has overtaken the answer that will bring its setup.
	early store.Published
	// quiet counts the audits since current was last known to be what is stored.
	quiet int
}

type follower interface {
	// moved follows each change of current. The event is a sync unless that is the very next record after before.
	moved(before *record.Record, event room.Event)
	// lost says that the room is gone, damaged or in a newer format.
	lost(error)
}

// answered takes what Redis said of the room: a record, or why there is none. asked is the copy as it was when Redis
// was asked. If the copy hasn't moved since, the answer is the truth even where it goes back, as after a failover.
func (r *replica) answered(asked, stored *record.Record, err error) {
	latest := r.current == asked
	if err != nil {
		if latest || !errors.Is(err, store.ErrNotFound) {
			r.lose(err)
		}
		return
	}
	r.offer(stored, latest)
	if early := r.early; early != "" {
		r.early = ""
		if rec, err := early.Decode(stored); err == nil {
			r.offer(rec, false)
		} else {
			r.doubt()
		}
	}
}

// published takes a record that another node has committed.
func (r *replica) published(p store.Published) {
	r.early = ""
	switch rec, err := p.Decode(r.current, r.pending); {
	case errors.Is(err, record.ErrNoSetup): // the record that has the setup is on its way, or was lost
		r.early = store.Published(strings.Clone(string(p)))
		r.doubt()
	case err != nil:
		r.lose(err)
	default:
		r.offer(rec, false)
	}
}

// offer adopts a record that Redis has held, unless the copy is already past it.
func (r *replica) offer(rec *record.Record, latest bool) {
	if p := r.pending; p != nil && r.current != nil && rec.Parent == p.Version && p.Parent == r.current.Version {
		r.adopt(p) // its answer is still on the way, but rec proves that it was committed
	}
	switch {
	case r.current != nil && rec.Version == r.current.Version:
	case r.current == nil || latest || rec.Room.Seq > r.current.Room.Seq:
		r.adopt(rec)
	default:
		return
	}
	r.quiet = 0
}

func (r *replica) adopt(rec *record.Record) {
	before, event := r.current, syncEvent
	if before != nil && rec.Parent == before.Version {
		event = rec.Event
	}
	r.current = rec
	if r.pending != nil && r.pending.Version == rec.Version {
		r.pending = nil
	}
	r.follower.moved(before, event)
}

func (r *replica) lose(err error) {
	r.current = nil
	r.follower.lost(err)
}

// doubt has the next audit read the room.
func (r *replica) doubt() { r.quiet = quietAudits }

// audited counts an audit, and reports whether it should read the room.
func (r *replica) audited() bool {
	r.quiet++
	return r.quiet > quietAudits
}
