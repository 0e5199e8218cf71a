//go:build unix

package gocmd

import (
	"os/exec"
	"syscall"
)

// cancelChildrenToo gives cmd a process group to end, since the go command
// leaves its compilers and vet tools running when it is ended alone.
func cancelChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
