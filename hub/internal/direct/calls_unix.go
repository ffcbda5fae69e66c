//go:build unix && (!linux || race)

package direct

import "syscall"

// Other systems have no raw calls, and the race detector can't see what a raw one orders.

const supported = true

func read(fd uintptr, p []byte) (int, error) { return syscall.Read(int(fd), p) }

func write(fd uintptr, p []byte) (int, error) { return syscall.Write(int(fd), p) }
