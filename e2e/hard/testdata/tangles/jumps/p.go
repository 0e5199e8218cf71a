// Package jumps has a loop with two entries, and arms that run in another
// order than they are written.
package jumps

import (
	"errors"
	"net"
	"syscall"
)

func Label(err error, n int) string {
	var errno syscall.Errno
	var op *net.OpError
	if n%2 == 0 {
		goto even
	}
odd:
	if n--; n < 0 {
		goto first
	}
even:
	if n -= 3; n > 0 {
		goto odd
	}
	goto first
second:
	if errors.As(err, &op) {
		return "network"
	}
	return "other"
first:
	if !errors.As(err, &errno) { // planted os-before-net
		goto second
	}
	return "disk"
}
