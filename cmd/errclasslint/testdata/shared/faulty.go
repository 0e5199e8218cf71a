package lib

import (
	"errors"
	"net"
	"os"
)

// Line logs a refused connection as a disk error.
func Line(err error) string {
	var sysErr *os.SyscallError
	var opErr *net.OpError
	switch {
	case errors.As(err, &sysErr):
		return "local I/O operation failed"
	case errors.As(err, &opErr):
		return "network operation failed"
	}
	return "failed"
}
