package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// Files and the work on them each have two lanes, so that what a page has shrunk never waits behind a camera's original.
const (
	smallFile, smallFilesAtOnce, largeFilesAtOnce = 400 << 10, 12 << 20, 2 * MaxBytes
	smallWork, smallWorkAtOnce                    = 6 << 20, 2
	// workBeside is roughly what shrinking any picture takes, beside unpacking it.
	workBeside = 2 << 20
	// While a large picture is unpacked, Go would let as much garbage gather again. It is collected past maxGarbage.
	maxGarbage = 12 << 20

	// Patience is how long a picture may wait for its turn, and maxWork how long that may take.
	Patience, maxWork = time.Minute, 20 * time.Second
)

var (
	// ErrBusy is for a picture that didn't get its turn.
	ErrBusy = errors.New("too many pictures are being read just now; try again")
	// ErrCutShort is for a file that couldn't be read to its end.
	ErrCutShort = errors.New("the picture didn't arrive whole and in time")

	errTooManyBytes = fmt.Errorf("%w: the file is over the limit of %d MB", ErrTooLarge, MaxBytes>>20)
)

// A Reader is a node's, and is safe for concurrent use.
type Reader struct {
	smallFiles, largeFiles, smallWork, largeWork *semaphore.Weighted
	// large counts the large pictures that are being worked on, and garbage the bytes let go of meanwhile.
	large, garbage atomic.Int64
}

// NewReader returns one.
func NewReader() *Reader {
	return &Reader{
		smallFiles: semaphore.NewWeighted(smallFilesAtOnce), largeFiles: semaphore.NewWeighted(largeFilesAtOnce),
		smallWork: semaphore.NewWeighted(smallWorkAtOnce), largeWork: semaphore.NewWeighted(1),
	}
}

// Read returns the card's picture for a file of a size, or of -1 if that isn't known. It opens the file only when there is
// memory for it.
func (r *Reader) Read(ctx context.Context, size int64, open func() io.Reader) ([]byte, error) {
	if size > MaxBytes {
		return nil, errTooManyBytes
	} else if size < 0 {
		size = MaxBytes
	}
	waiting, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	lane := r.smallFiles
	if size > smallFile {
		lane = r.largeFiles
	}
	if lane.Acquire(waiting, size) != nil {
		return nil, ErrBusy
	}
	defer lane.Release(size)
	defer r.discard(size)

	file := bytes.NewBuffer(make([]byte, 0, size+1+bytes.MinRead))
	if _, err := file.ReadFrom(io.LimitReader(open(), MaxBytes+1)); err != nil {
		return nil, ErrCutShort
	}
	if file.Len() > MaxBytes {
		return nil, errTooManyBytes
	}
	s, err := inspect(file.Bytes())
	if err != nil {
		return nil, err
	}
	done, err := r.awaitTurn(waiting, s)
	if err != nil {
		return nil, err
	}
	defer done()
	working, stop := context.WithTimeout(ctx, maxWork)
	defer stop()
	return s.shrink(working)
}

func (r *Reader) awaitTurn(ctx context.Context, s source) (done func(), err error) {
	if s.memory <= smallWork {
		if r.smallWork.Acquire(ctx, 1) != nil {
			return nil, ErrBusy
		}
		return func() {
			r.discard(int64(s.memory) + workBeside)
			r.smallWork.Release(1)
		}, nil
	}
	if r.largeWork.Acquire(ctx, 1) != nil {
		return nil, ErrBusy
	}
	r.large.Add(1)
	debug.FreeOSMemory()
	return func() {
		debug.FreeOSMemory()
		r.large.Add(-1)
		r.largeWork.Release(1)
	}, nil
}

func (r *Reader) discard(bytes int64) {
	if r.large.Load() > 0 && r.garbage.Add(bytes) > maxGarbage {
		r.garbage.Store(0)
		debug.FreeOSMemory()
	}
}
