//go:build unix

package wire

import (
	"net"
	"syscall"
)

// direct writes to a socket's descriptor, which Go has already made non-blocking.
type direct struct {
	raw syscall.RawConn
	// once makes one system call. It is built once, and passes its argument and result in the fields below, so that a
	// write allocates nothing.
	once    func(fd uintptr) bool
	data    []byte
	written int
}

func (d *direct) attach(conn net.Conn) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return
	}
	d.raw, d.once = raw, func(fd uintptr) bool {
		n, _ := syscall.Write(int(fd), d.data)
		d.written = max(n, 0)
		return true
	}
}

// write returns how much of p the system took without waiting.
func (d *direct) write(p []byte) int {
	if d.raw == nil {
		return 0
	}
	d.data, d.written = p, 0
	_ = d.raw.Write(d.once) // then nothing was written
	d.data = nil
	return d.written
}
