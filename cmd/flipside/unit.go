package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"syscall"
)

const dropInHint = `If systemd's unit forbids it, allow it in a drop-in file with "sudo systemctl edit flipside". ` +
	`See "Another disk, file or port" in /usr/share/doc/flipside/docs/hosting.md`

// blameUnit adds the mend to an error that a systemd unit's sandbox can cause. The system's own words would send the
// operator to look at a file's owner, which is right already.
func blameUnit(err error) error {
	underSystemd := os.Getenv("INVOCATION_ID") != ""
	if underSystemd && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)) {
		return fmt.Errorf("%w. %s", err, dropInHint)
	}
	return err
}

// blameUnitInLog does the same for an error that the node outlives, as it does one from its files.
func blameUnitInLog(_ []string, attr slog.Attr) slog.Attr {
	if err, ok := attr.Value.Any().(error); ok {
		return slog.Any(attr.Key, blameUnit(err))
	}
	return attr
}
