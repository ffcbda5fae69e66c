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
