package hub

import (
	"context"
	"io"
	"net/url"

	"flipside/hub/internal/archive"
	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/live"
	"flipside/hub/internal/operator"
)

// These work on the Redis or the data folder that config names, whether or not a node is running. A kind is "player",
// "deck", "picture", "class", "room" or "game".

// Find writes a table of what has a name that holds some text: the kind, the id, the name and the maker of each.
func Find(ctx context.Context, config Config, text string, w io.Writer) error {
	return runCommand(ctx, config, "/find", url.Values{"text": {text}}, w)
}

// Show writes all that is stored about something, as JSON.
func Show(ctx context.Context, config Config, kind, id string, w io.Writer) error {
	return runCommand(ctx, config, "/show", url.Values{"kind": {kind}, "id": {id}}, w)
}

// Remove deletes something. The nodes that are running notice within seconds.
func Remove(ctx context.Context, config Config, kind, id string) error {
	return runCommand(ctx, config, "/remove", url.Values{"kind": {kind}, "id": {id}}, io.Discard)
}

// ParseLink returns the kind and the id of what a page's address leads to.
func ParseLink(link string) (kind, id string, err error) { return operator.ParseLink(link) }

// commands are the operator's, by their paths on a data folder's socket. One that fails has written nothing.
var commands = map[string]func(context.Context, operator.Operator, url.Values, io.Writer) error{
	"/find": func(ctx context.Context, o operator.Operator, args url.Values, w io.Writer) error {
		return o.Find(ctx, args.Get("text"), w)
	},
	"/show": func(ctx context.Context, o operator.Operator, args url.Values, w io.Writer) error {
		return o.Show(ctx, args.Get("kind"), args.Get("id"), w)
	},
	"/remove": func(ctx context.Context, o operator.Operator, args url.Values, _ io.Writer) error {
		return o.Remove(ctx, args.Get("kind"), args.Get("id"))
	},
}

func runCommand(ctx context.Context, config Config, path string, args url.Values, w io.Writer) error {
	_, err := operate(ctx, config, path+"?"+args.Encode(), w, func(s *storage) error {
		rooms := live.New(s.store, health.New(ctx, s.store, s.monitor), s.monitor) // which commit like any node's
		games := archive.New(s.store, s.files, s.monitor.Failed, s.monitor.FilesFailed)
		return commands[path](ctx, operator.Operator{Upkeep: s.upkeep(ledger.New(s.store), rooms), Archive: games}, args, w)
	})
	return err
}
