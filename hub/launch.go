package hub

import (
	"time"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/room"
)

// launch is change without the wait for Redis. It calls done, which must not wait either, with the outcome.
//
// It is a short cut for flips: the socket goes straight back to reading, and isn't woken again for the answer. It makes
// only the first try, and leaves whatever else happens to commit.
func (r *replica) launch(command room.Command, done func(error)) {
	deadline := time.Now().Add(store.Timeout)
	r.turn.Lock()
	c, _ := r.prepare(r.current(), command, nil)
	if c == nil || r.failing() {
		r.finish(command, deadline, done)
		return
	}
	began := r.expect(c)
	r.hub.store.Post(c, deadline, func(stored *record.Record, err error) {
		if made, err := r.settle(c, began, stored, err); made || err != nil {
			r.turn.Unlock()
			done(err)
		} else {
			go r.finish(command, deadline, done)
		}
	})
}

// finish takes a launched command that is refused, or has lost to another, the plain way.
func (r *replica) finish(command room.Command, deadline time.Time, done func(error)) {
	_, err := r.commit(command, nil, deadline)
	r.turn.Unlock()
	done(err)
}
