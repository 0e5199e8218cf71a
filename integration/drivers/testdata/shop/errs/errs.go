// Package errs has classifiers whose arms are in the wrong order.
package errs

import (
	"errors"
	"io/fs"
	"net"
	"syscall"
)

// Describe sends a refused connection to the local arm.
func Describe(err error) string {
	var errno syscall.Errno
	var opErr *net.OpError
	switch {
	case errors.As(err, &errno):
		return "local I/O failed"
	case errors.As(err, &opErr):
		return "network failed"
	}
	return "failed"
}

// Advise sends a missing file to the network arm.
func Advise(err error) string {
	var netErr net.Error
	var pathErr *fs.PathError
	switch {
	case errors.As(err, &netErr):
		return "check the network"
	case errors.As(err, &pathErr):
		return "check the disk"
	}
	return "read the log"
}

// Label never says "dns".
func Label(err error) string {
	var netErr net.Error
	var dnsErr *net.DNSError
	switch {
	case errors.As(err, &netErr):
		return "network"
	case errors.As(err, &dnsErr):
		return "dns"
	}
	return "other"
}
