package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const syncsDisks = true

// syncDisks syncs each file system that has one of some folders, once.
func syncDisks(folders []string) error {
	synced := map[any]bool{}
	return each(folders, func(path string) error {
		var about unix.Stat_t
		if err := unix.Stat(path, &about); err != nil || synced[about.Dev] {
			return err
		}
		synced[about.Dev] = true
		folder, err := os.Open(path)
		if err != nil {
			return err
		}
		return errors.Join(unix.Syncfs(int(folder.Fd())), folder.Close())
	})
}

// Uncache has the system forget what it has cached of a file that is about to be changed a page at a time. What was read or
// written in long runs is cached in large pieces, and a change of one page would dirty a whole piece.
func Uncache(file *os.File) {
	for _, advice := range []int{unix.FADV_DONTNEED, unix.FADV_RANDOM} {
		_ = unix.Fadvise(int(file.Fd()), 0, 0, advice) // it is only advice
	}
}
