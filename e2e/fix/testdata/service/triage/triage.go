// Package triage holds faulty classifiers.
package triage

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"syscall"
)

func ErrnoFirst(err error) string {
	var errno syscall.Errno
	var opErr *net.OpError
	switch {
	case errors.Is(err, context.Canceled):
		return "canceled"
	case errors.As(err, &errno):
		return "disk"
	case errors.As(err, &opErr):
		return "network"
	}
	return "other"
}

func fromOS(err error) bool {
	return errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.SyscallError))
}

func PredicateFirst(err error) string {
	if fromOS(err) {
		return "disk"
	}
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return "network"
	}
	return "other"
}

func NetErrorFirst(err error) string {
	if _, ok := errors.AsType[net.Error](err); ok {
		return "network"
	}
	if fromOS(err) {
		return "disk"
	}
	return "other"
}

// Narrowed has no safe fix: a guard would take resets from their own outcome.
func Narrowed(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		if errno == syscall.ECONNRESET {
			return "reset"
		}
		return "disk"
	}
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return "network"
	}
	return "other"
}
