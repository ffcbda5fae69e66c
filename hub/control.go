package hub

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"flipside/hub/internal/folder"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/operator"
)

// Only one process can have a data folder. So an operator's command works on the folder itself if it is free, and
// otherwise asks the node that has it, through the socket there. Either way it runs the same function.

// commandPatience is how long a command waits for another, or for a node that is starting.
const commandPatience = 10 * time.Second

// operate runs a command on the storage that config names, or has the node at work there run the one at a path. It then
// returns the trailer of that node's answer. Only /remove writes to a data folder.
func operate(ctx context.Context, config Config, path string, w io.Writer, run func(*storage) error) (http.Header, error) {
	if config.usesFolder() {
		if err := folder.HasData(ctx, config.Data); err != nil {
			return nil, err
		}
	}
	use := folder.Use{ReadOnly: !strings.HasPrefix(path, "/remove"), ForOthers: commandPatience}
	kept, err := openStorage(ctx, config, monitor.New(slog.New(slog.DiscardHandler), ""), use, config.filesForCommand)
	if errors.Is(err, folder.ErrInUse) {
		return folder.Ask(ctx, config.Data, path, w)
	}
	if err != nil {
		return nil, err
	}
	return nil, errors.Join(run(kept), kept.close())
}

func (s *storage) controlServer(o operator.Operator) *http.Server {
	mux := http.NewServeMux()
	for path, command := range commands {
		mux.HandleFunc("POST "+path, func(w http.ResponseWriter, req *http.Request) {
			if err := command(req.Context(), o, req.URL.Query(), w); err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
			}
		})
	}
	mux.HandleFunc("POST /backup", s.serveBackup)
	return &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
}

func (h *Hub) serveControl(ctx context.Context) {
	listener, err := h.storage.folder.Listen(ctx)
	if err != nil {
		h.monitor.Log.Warn("the data folder can't hold a socket, so backup, find, show and remove will work only while this node is stopped", "error", err)
		return
	}
	h.running.Go(func() { _ = h.control.Serve(listener) }) // it returns once it is closed
}
