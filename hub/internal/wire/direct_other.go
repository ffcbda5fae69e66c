//go:build !unix

package wire

import "net"

// direct writes nothing on a system with no non-blocking write, so every write goes through the backlog.
type direct struct{}

func (*direct) attach(net.Conn) {}

func (*direct) write([]byte) int { return 0 }
