// Package foreign reaches the analyzer as the files that cgo generates from it.
package foreign

// #include <errno.h>
// static int fail(void) { errno = EIO; return -1; }
import "C"

import (
	"errors"
	"net"
	"syscall"
)

func Fail() string {
	_, err := C.fail()
	return Label(err)
}

func Label(err error) string {
	var errno syscall.Errno
	var op *net.OpError
	switch {
	case errors.As(err, &errno): // planted os-before-net
		return "disk"
	case errors.As(err, &op):
		return "network"
	}
	return "other"
}
