// Package recursion wraps a failure, and searches it, by recursion.
package recursion

import (
	"errors"
	"fmt"
	"net"
	"syscall"
)

func listen(addr string, tries int) error {
	if tries == 0 {
		_, err := net.Listen("tcp", addr)
		return err
	}
	if err := listen(addr, tries-1); err != nil {
		return fmt.Errorf("try %d: %w", tries, err)
	}
	return nil
}

func holdsErrno(err error) bool {
	if _, ok := err.(syscall.Errno); ok {
		return true
	}
	return err != nil && holdsErrno(errors.Unwrap(err))
}

func Report(addr string, tries int) string {
	if holdsErrno(listen(addr, tries)) { // planted os-without-net
		return "disk"
	}
	return "other"
}
