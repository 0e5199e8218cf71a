//go:build !linux

package platform

import "syscall"

func lock(path string) error { return syscall.Mkdir(path, 0o700) }
