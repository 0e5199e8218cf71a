// Package mutual has functions that call each other, and wrap as they go.
package mutual

import (
	"errors"
	"fmt"
	"net"
	"syscall"
)

func first(addr string, n int) error {
	if err := second(addr, n-1); err != nil {
		return fmt.Errorf("first: %w", err)
	}
	return third(addr, n-2)
}

func second(addr string, n int) error {
	return errors.Join(third(addr, n-1), third(addr, n-2))
}

func third(addr string, n int) error {
	if n > 0 {
		return ping(first(addr, n-1), n)
	}
	_, err := net.Listen("tcp", addr)
	return err
}

func ping(err error, n int) error {
	if n == 0 || err == nil {
		return err
	}
	return pong(fmt.Errorf("ping: %w", err), n-1)
}

func pong(err error, n int) error { return ping(errors.Join(err, err), n) }

func Report(addr string, n int) string {
	var errno syscall.Errno
	if errors.As(first(addr, n), &errno) { // planted os-without-net
		return "disk"
	}
	return "other"
}
