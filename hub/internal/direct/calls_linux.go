//go:build !race

package direct

import (
	"syscall"
	"unsafe"
)

// An ordinary system call wakes the runtime's monitor thread, in case it blocks, and that then polls every 20 µs for a while.
// On a node that is idle between flips, it cost more than the call. A raw one leaves it asleep.

const supported = true

func read(fd uintptr, p []byte) (int, error) { return raw(syscall.SYS_READ, fd, p) }

func write(fd uintptr, p []byte) (int, error) { return raw(syscall.SYS_WRITE, fd, p) }

func raw(trap, fd uintptr, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(&p[0])), uintptr(len(p))) //nolint:gosec // as package syscall does
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
