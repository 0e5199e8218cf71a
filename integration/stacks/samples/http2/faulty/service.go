// Package faulty blames the disk for a failed HTTP/2 request. It is wrong on purpose.
package faulty

import (
	"errors"
	"net/http"
	"syscall"

	"golang.org/x/net/http2"
)

// Probe sends a request, and returns a line for the log.
//
//nolint:staticcheck // http2.Transport is deprecated, but services still use it
func Probe(transport *http2.Transport, req *http.Request) string {
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return summary(err)
	}
	resp.Body.Close()
	return "healthy"
}

func summary(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) { // want os-without-net
		return "local I/O operation failed"
	}
	return "operation failed"
}
