package rig

import (
	"os/exec"
	"syscall"
)

// Tether has a command killed if the test's process dies before it can clean up.
func Tether(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
