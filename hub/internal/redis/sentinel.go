package redis

import (
	"context"
	"net"
	"sync"

	goredis "github.com/redis/go-redis/v9"
)

// A masterWatch notices when Sentinel's master moves. go-redis then sends commands to the new one, but leaves a
// subscription where it is, and after a planned failover the old master keeps its subscribers for about 10 s.
//
// It is a hook on dialling. A node sends a heartbeat each second, so it dials the new master that soon after a switch.
type masterWatch struct {
	mu      sync.Mutex
	address string
	// reign is a context that ends when another master is dialled.
	reign context.Context
	end   context.CancelFunc
}

func newMasterWatch() *masterWatch {
	w := new(masterWatch)
	w.reign, w.end = context.WithCancel(context.Background())
	return w
}

// current returns a context that ends when the master moves. Without Sentinel it never does.
func (w *masterWatch) current() context.Context {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.reign
}

func (w *masterWatch) dialled(address string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if address != w.address {
		w.end()
		w.address = address
		w.reign, w.end = context.WithCancel(context.Background())
	}
}

func (w *masterWatch) DialHook(dial goredis.DialHook) goredis.DialHook {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err == nil {
			w.dialled(conn.RemoteAddr().String())
		}
		return conn, err
	}
}

func (*masterWatch) ProcessHook(next goredis.ProcessHook) goredis.ProcessHook { return next }

func (*masterWatch) ProcessPipelineHook(next goredis.ProcessPipelineHook) goredis.ProcessPipelineHook {
	return next
}
