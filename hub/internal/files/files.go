// Package files keeps things that are written once, in a folder or an S3 bucket. It knows nothing of what they are.
//
// A name is a kind, the first character of an id, and the id, such as games/a/abcdef. It never comes from a user unchecked.
package files

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"flipside/hub/internal/disk"
)

// ErrUnanswered is what a client is told of any failure of the files.
var ErrUnanswered = errors.New("the server's files didn't answer; try again")

// ErrBrokenLink is for a folder that is a link to nothing, as when its disk isn't mounted.
var ErrBrokenLink = errors.New("is a link that leads nowhere")

// A Kind is a folder of files.
type Kind string

// The kinds.
const (
	Games    Kind = "games"
	Pictures Kind = "pictures"
)

// Kinds returns them all.
func Kinds() []Kind { return []Kind{Games, Pictures} }

// Name spreads a kind's files over 31 folders.
func (k Kind) Name(id string) string { return string(k) + "/" + id[:1] + "/" + id }

// A File is one that is to be put, or without its Content one that has been found.
type File struct {
	Name    string
	Content []byte
	// Written says when it is swept. If it is zero, or the place can't be told, it is the time of the Put.
	Written time.Time
}

// IsDraft reports whether it is being written, or has been left half written.
func (f File) IsDraft() bool { return strings.HasPrefix(path.Base(f.Name), disk.DraftPrefix) }

// Files are safe for concurrent use, by any number of nodes.
type Files interface {
	// Put returns an error or nil for each file, once it is whole and would outlast a power cut. No reader ever sees a part of one.
	Put(ctx context.Context, files ...File) []error
	// Get returns fs.ErrNotExist only if it is sure.
	Get(ctx context.Context, name string) ([]byte, error)
	// Delete does nothing for a file that isn't there.
	Delete(ctx context.Context, name string) error
	// Walk visits the files of a kind, through any links.
	Walk(ctx context.Context, kind Kind, visit func(File) error) error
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
