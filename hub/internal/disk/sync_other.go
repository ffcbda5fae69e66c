//go:build !linux

package disk

import "errors"

const syncsDisks = false

func syncDisks([]string) error { return errors.ErrUnsupported }
