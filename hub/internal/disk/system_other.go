//go:build !linux

package disk

import (
	"errors"
	"os"
)

const syncsDisks = false

func syncDisks([]string) error { return errors.ErrUnsupported }

// Uncache is advice that only Linux needs.
func Uncache(*os.File) {}
