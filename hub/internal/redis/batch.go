package redis

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	// maxBatch keeps one call to a few milliseconds of Redis's time.
	maxBatch = 256
	// maxWaiting is the most that one Batcher holds. More are refused with ErrOverloaded.
	maxWaiting = 100_000
	// answerShare is how many jobs one goroutine answers, so that a large batch is spread over the cores.
	answerShare = 32
	// answerAtOnce is how many cost less to answer than to start a goroutine for.
	answerAtOnce = 4
	// A call costs as much as several jobs do. So while calls are shared, but by fewer than worthACall, each is followed by a pause
	// in which more gather. A node with under some hundreds of flips a second seldom pauses, nor does one that is flat out.
	worthACall, gatherFor = 8, time.Millisecond
	// batchGrace is how far past its oldest job's deadline a batch may run, so that one which has waited long doesn't
	// fail the rest.
	batchGrace = 400 * time.Millisecond
)

var (
	errClosed = errors.New("the store is closed")
	errSlow   = errors.New("the call before took too long")
)

// A Batcher gathers the jobs that arrive while a call is with Redis. They are the next call, so a busy node makes few
// and an idle one waits for nothing. However many callers there are, it uses one connection.
type Batcher[T any] struct {
	// send makes one call. Its error is every job's.
	send func(context.Context, []T) error
	wake chan struct{}
	// gather is the pause after a call that only a few jobs shared.
	gather time.Duration

	mu      sync.Mutex
	waiting []job[T]
	closed  bool
}

type job[T any] struct {
	item     T
	deadline time.Time
	done     func(error)
}

// NewBatcher returns a Batcher that works until the Conn closes.
func NewBatcher[T any](c *Conn, send func(context.Context, []T) error) *Batcher[T] {
	b := &Batcher[T]{send: send, wake: make(chan struct{}, 1)}
	if c.embedded == nil { // whose calls cost next to nothing
		b.gather = gatherFor
	}
	c.running.Go(func() { b.run(c.closing, &c.running) })
	return b
}

// Add has an item sent, and then calls done once. Other jobs' answers follow on that goroutine, so done must not wait.
func (b *Batcher[T]) Add(item T, deadline time.Time, done func(error)) {
	var err error
	b.mu.Lock()
	switch {
	case b.closed:
		err = errClosed
	case len(b.waiting) >= maxWaiting:
		err = ErrOverloaded
	default:
		b.waiting = append(b.waiting, job[T]{item, deadline, done})
	}
	b.mu.Unlock()
	if err != nil {
		done(err)
		return
	}
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// Await is Add for a caller that can wait.
func (b *Batcher[T]) Await(item T, deadline time.Time) error {
	answer := make(chan error, 1)
	b.Add(item, deadline, func(err error) { answer <- err })
	return <-answer
}

// take returns all that waits.
func (b *Batcher[T]) take(last bool) []job[T] {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.waiting
	b.waiting, b.closed = make([]job[T], 0, min(len(taken), maxBatch)), last
	return taken
}

func (b *Batcher[T]) run(ctx context.Context, running *sync.WaitGroup) {
	answer := func(jobs []job[T], err error) { // apart from this goroutine, which goes on to the next batch
		for share := range slices.Chunk(jobs, answerShare) {
			running.Go(func() { tell(share, err) })
		}
	}
	// blame returns the error for jobs that ran out of time before they were sent. If Redis is prompt, that is overload.
	blame := ErrOverloaded
	for {
		select {
		case <-ctx.Done():
			answer(b.take(true), errClosed)
			return
		case <-b.wake:
		}
		runtime.Gosched() // sockets that were read in the same poll get to add theirs
		taken := b.take(false)
		for jobs := range slices.Chunk(taken, maxBatch) {
			began := time.Now()
			jobs, late := splitLate(jobs, began)
			answer(late, blame)
			if len(jobs) == 0 {
				continue
			}
			err := b.call(ctx, jobs)
			took := time.Since(began)
			if len(jobs) > answerAtOnce {
				answer(jobs, err)
			} else {
				tell(jobs, err)
			}
			switch {
			case err != nil:
				blame = err
			case took > Timeout/4:
				blame = errSlow
			default:
				blame = ErrOverloaded
			}
		}
		if len(taken) > 1 && len(taken) < worthACall {
			time.Sleep(b.gather)
		}
	}
}

func tell[T any](jobs []job[T], err error) {
	for _, j := range jobs {
		j.done(err)
	}
}

func splitLate[T any](jobs []job[T], now time.Time) (timely, late []job[T]) {
	timely = jobs[:0]
	for _, j := range jobs {
		if j.deadline.Before(now) {
			late = append(late, j)
		} else {
			timely = append(timely, j)
		}
	}
	return timely, late
}

func (b *Batcher[T]) call(ctx context.Context, jobs []job[T]) error {
	items, deadline := make([]T, len(jobs)), jobs[0].deadline
	for i, j := range jobs {
		items[i] = j.item
		if j.deadline.Before(deadline) {
			deadline = j.deadline
		}
	}
	ctx, cancel := context.WithDeadline(ctx, deadline.Add(batchGrace))
	defer cancel()
	return b.send(ctx, items)
}

// Deadline returns when a call that is made now must be given up: at ctx's deadline, or else after Timeout.
func Deadline(ctx context.Context) time.Time {
	if deadline, ok := ctx.Deadline(); ok {
		return deadline
	}
	return time.Now().Add(Timeout)
}
