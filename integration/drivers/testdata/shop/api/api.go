// Package api talks to a peer.
package api

import (
	"fmt"
	"net"
)

// Error is a typed wrapper.
type Error struct{ Err error }

func (e *Error) Error() string { return "api: " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Ping is right.
func Ping(addr string) error {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		return &Error{err}
	}
	conn.Close()
	return nil
}

// Resolve returns a transport error bare.
func Resolve(host string) ([]string, error) {
	return net.LookupHost(host)
}

// ResolveAlias does too, and says why.
func ResolveAlias(host string) (string, error) {
	//errclasslint:ignore untyped-transport callers assert *net.DNSError
	return net.LookupCNAME(host)
}

// Notify keeps only the text.
func Notify(addr string) error {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		return fmt.Errorf("notify: %v", err)
	}
	conn.Close()
	return nil
}

//errclasslint:ignore lost-cause there is nothing here to ignore
const Port = 7070
