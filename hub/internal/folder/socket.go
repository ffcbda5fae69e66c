package folder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// maxSocketPath is the longest that every system takes.
const maxSocketPath = 100

// Listen opens the folder's socket, which only its owner can use.
func (f *Folder) Listen(ctx context.Context) (listener net.Listener, err error) {
	path := filepath.Join(f.path, socketName)
	_ = os.Remove(path) // the last node's
	err = withSocketPath(f.path, func(short string) error {
		listener, err = new(net.ListenConfig).Listen(ctx, "unix", short)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// withSocketPath calls use with a path to a folder's socket that is short enough, by way of a link if need be.
func withSocketPath(folder string, use func(string) error) error {
	if path := filepath.Join(folder, socketName); len(path) <= maxSocketPath {
		return use(path)
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	temporary, err := os.MkdirTemp("", "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporary)
	link := filepath.Join(temporary, "data")
	if err := os.Symlink(folder, link); err != nil {
		return err
	}
	return use(filepath.Join(link, socketName))
}

func dial(ctx context.Context, folder string) (conn net.Conn, err error) {
	err = withSocketPath(folder, func(short string) error {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", short)
		return err
	})
	return conn, err
}

// answers reports whether a node is listening in a folder.
func answers(ctx context.Context, folder string) bool {
	conn, err := dial(ctx, folder)
	return err == nil && conn.Close() == nil
}

// Ask posts to a path on the node that has a folder, copies its answer to w, and returns the answer's trailer.
func Ask(ctx context.Context, folder, path string, w io.Writer) (http.Header, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://node"+path, nil)
	if err != nil {
		return nil, err
	}
	toNode := func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx, folder) }
	res, err := (&http.Transport{DialContext: toNode, DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		return nil, fmt.Errorf("another flipside is using %s, and doesn't answer: %w", folder, err)
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		cause, _ := io.ReadAll(res.Body) // a part of it is better than none
		return nil, errors.New(strings.TrimSpace(string(cause)))
	}
	_, err = io.Copy(w, res.Body)
	return res.Trailer, err
}
