package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"flipside/internal/repeat"
)

// A progress counts the bytes that are written to it, and says each second how far that is. Quick work says nothing.
type progress struct {
	done atomic.Int64
	// stop returns once nothing more will be said.
	stop func()
}

// startProgress takes a total of zero for one that isn't known. A terminal gets one line, again and again.
func startProgress(to io.Writer, doing string, total int64) *progress {
	before, after, last := "", "\n", ""
	if file, ok := to.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		before, after = "\r", ""
	}
	ctx, cancel := context.WithCancel(context.Background())
	var telling sync.WaitGroup
	p := &progress{stop: func() {
		cancel()
		telling.Wait()
		fmt.Fprint(to, last)
	}}
	telling.Go(func() {
		repeat.Every(ctx, time.Second, nil, func() {
			if p.done.Load() == 0 { // it is waiting for the folder
				return
			}
			fmt.Fprint(to, before, doing, ": ", howFar(p.done.Load(), total), after)
			if after == "" {
				last = "\n"
			}
		})
	})
	return p
}

func (p *progress) Write(b []byte) (int, error) {
	p.done.Add(int64(len(b)))
	return len(b), nil
}

func howFar(done, total int64) string {
	const megabyte = 1e6
	switch {
	case total == 0:
		return fmt.Sprintf("%.1f MB so far", float64(done)/megabyte)
	case done < total:
		return fmt.Sprintf("%.1f of %.1f MB", float64(done)/megabyte, float64(total)/megabyte)
	}
	return fmt.Sprintf("all %.1f MB read, and being put in place", float64(total)/megabyte)
}
