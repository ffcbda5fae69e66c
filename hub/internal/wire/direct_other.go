//go:build !unix

package wire

import "net"

// direct takes nothing here, so every write goes through the backlog.
type direct struct{}

func (*direct) attach(net.Conn) {}

func (*direct) write([]byte) int { return 0 }
