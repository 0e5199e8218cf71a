// Package platforms is checked for each GOOS in turn.
package platforms

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"syscall"
)

func Misordered(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func Incident(addr string) string {
	if _, err := net.Dial("tcp", addr); errors.As(err, new(*os.SyscallError)) { // want
		return "disk"
	}
	return "other"
}

func FileAsNetwork(path string) string {
	if errors.As(os.Remove(path), new(net.Error)) { // want
		return "network"
	}
	return "other"
}

func MissingByEquality(path string) bool { return os.Remove(path) == fs.ErrNotExist } // want

func Missing(path string) bool { return os.IsNotExist(os.Remove(path)) }

// Windows reports a refusal with a code of its own, but this file builds elsewhere too.
func Refused(addr string) bool {
	_, err := net.Dial("tcp", addr)
	return errors.Is(err, syscall.ECONNREFUSED)
}

// The same number is a disk's errno on one platform and a socket's on another.
func DiskFull(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok && errno == syscall.ENOSPC {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func WindowsRefused(addr string) bool {
	_, err := net.Dial("tcp", addr)
	return errors.Is(err, syscall.Errno(10061))
}
