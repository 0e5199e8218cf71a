// Package precedence holds tests and calls that more than one rule fits.
package precedence

import (
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"syscall"
)

// os-without-net would fit but for the later arm.
func Robbed(addr string) string {
	_, err := net.Dial("tcp", addr)
	if errors.As(err, new(syscall.Errno)) { // want `^os-before-net: `
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func reason(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want `^os-without-net: `
		return "disk"
	}
	return "other"
}

// Many origins and callers reach the one test.
func Dialed(addr string) string { _, err := net.Dial("tcp", addr); return reason(err) }

func Fetched(target string) string { _, err := http.Get(target); return reason(err) }

// The second test is shadowed, and a dial adds no *url.Error either.
func Dead(addr string) string {
	_, err := net.Dial("tcp", addr)
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.As(err, new(*url.Error)) { // want `^shadowed-arm: `
		return "request"
	}
	return "other"
}

// The pointer target is wrong whatever arrives, and so is the depth.
func PointerAtWrongDepth(target string) bool {
	_, err := http.Get(target)
	_, ok := err.(*x509.HostnameError) // want `^never-matches: `
	return ok
}

// A flattened error is not returned, so it needs no wrapper as well.
func Flattened(target string) error {
	if _, err := http.Get(target); err != nil {
		return fmt.Errorf("get: %v", err) // want `^lost-cause: `
	}
	return nil
}

func ReturnedTwice(target string, brief bool) error {
	_, err := http.Get(target) // want `^untyped-transport: `
	if brief {
		return err
	}
	return fmt.Errorf("get: %w", err)
}
