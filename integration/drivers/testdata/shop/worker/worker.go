// Package worker has faults that show only with facts from two imports away.
package worker

import (
	"errors"
	"syscall"

	"example.com/shop/store"
)

// Status blames the disk for a refused connection.
func Status(addr string) string {
	var errno syscall.Errno
	if errors.As(store.Sync(addr), &errno) {
		return "local I/O failed"
	}
	return "done"
}

// Stopped compares at the wrong depth.
func Stopped(addr string) bool {
	return store.Sync(addr) == syscall.ECONNREFUSED
}
