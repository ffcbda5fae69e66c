//go:build !linux

package rig

import "os/exec"

// Tether does nothing here: only Linux can kill a command when its parent dies.
func Tether(*exec.Cmd) {}
