// Package loop makes chains and trees of any size.
package loop

import (
	"errors"
	"fmt"
	"net"
	"syscall"
)

type tryError struct{ cause error }

func (e *tryError) Error() string { return "try: " + e.cause.Error() }
func (e *tryError) Unwrap() error { return e.cause }

func Report(addrs []string, tries int) string {
	var all error
	for _, addr := range addrs {
		_, err := net.Listen("tcp", addr)
		if err == nil {
			continue
		}
		for try := range tries {
			switch try % 3 {
			case 0:
				err = &tryError{err}
			case 1:
				err = fmt.Errorf("%w, and again %w", err, err)
			default:
				err = fmt.Errorf("try %d: %w", try, err)
			}
		}
		all = errors.Join(all, err)
	}
	var errno syscall.Errno
	if errors.As(all, &errno) { // planted os-without-net
		return "disk"
	}
	return "other"
}
