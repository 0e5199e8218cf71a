// Package evidence has one finding of each rule, whose range and related positions are asserted.
package evidence

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"syscall"
)

func fetch(target string) error {
	_, err := http.Get(target)
	if err != nil {
		return fmt.Errorf("fetch: %w", err)
	}
	return nil
}

func Misordered(err error) string {
	var errno syscall.Errno
	var op *net.OpError
	switch {
	case errors.As(err, &errno):
		return "local I/O failed"
	case errors.As(err, &op):
		return "network failed"
	}
	return "failed"
}

func summary(err error) string {
	if errors.As(err, new(*os.SyscallError)) {
		return "disk"
	}
	return "other"
}

func Work(target string) string { return summary(fetch(target)) }

func Remove(path string) string {
	if err := os.Remove(path); errors.As(err, new(net.Error)) {
		return "network"
	}
	return "other"
}

func Shadowed(err error) string {
	switch err.(type) {
	case net.Error:
		return "network"
	case *net.DNSError:
		return "dns"
	}
	return "other"
}

func Canceled(target string) bool { return fetch(target) == context.Canceled }

func Flatten(target string) error {
	if err := fetch(target); err != nil {
		return errors.New(err.Error())
	}
	return nil
}

func Send(c net.Conn) error { _, err := c.Write(nil); return err }
