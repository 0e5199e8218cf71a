// Package line claims to come from files that do not exist, in reverse order.
package line

import (
	"errors"
	"net"
	"syscall"
)

func Label(err error) string {
	var errno syscall.Errno
	var op *net.OpError
//line template.go:9000
	if errors.As(err, &errno) { // planted os-before-net
		return "disk"
	}
//line grammar.y:1
	if errors.As(err, &op) {
		return "network"
	}
	return "other"
}
