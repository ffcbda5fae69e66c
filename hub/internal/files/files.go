// Package files keeps things that are written once, in a folder or an S3 bucket. It knows nothing of what they are.
//
// A name is a path with slashes, such as games/ab/abcdef, and never comes from a user unchecked.
package files

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// ErrUnanswered is what a client is told of any failure of the files.
var ErrUnanswered = errors.New("the server's files didn't answer; try again")

// Files are safe for concurrent use, by any number of nodes.
type Files interface {
	// Put returns once the file is whole and would outlast a power cut. No reader ever sees a part of it.
	Put(ctx context.Context, name string, content []byte) error
	// Get returns fs.ErrNotExist only if it is sure.
	Get(ctx context.Context, name string) ([]byte, error)
	// Delete does nothing for a file that isn't there.
	Delete(ctx context.Context, name string) error
	// Sweep deletes the files below a folder that were written before some time.
	Sweep(ctx context.Context, folder string, before time.Time) error
	// Check returns why nothing could be put, or nil.
	Check(ctx context.Context) error
}

// Open returns the files in a folder, or at s3://BUCKET/PREFIX. It fails only on a place that could never work: one that
// is down for now must not keep a node from starting.
func Open(place string) (Files, error) {
	switch scheme, rest, isURL := strings.Cut(place, "://"); {
	case !isURL:
		return openFolder(place)
	case scheme == "s3":
		return openBucket(rest)
	default:
		return nil, fmt.Errorf("the files must be in a folder or at s3://BUCKET/PREFIX, not at %s://; a server of your own goes in AWS_ENDPOINT_URL", scheme)
	}
}
