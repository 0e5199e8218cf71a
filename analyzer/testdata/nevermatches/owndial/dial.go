// Package owndial supplies a dial function, whose error RoundTrip returns on top.
package owndial

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"syscall"
)

func transport(dial func(context.Context, string, string) (net.Conn, error)) *http.Transport {
	return &http.Transport{DialContext: dial}
}

func BareErrno(dial func(context.Context, string, string) (net.Conn, error), req *http.Request) bool {
	_, err := transport(dial).RoundTrip(req)
	return err == syscall.ECONNREFUSED
}

func Peeled(dial func(context.Context, string, string) (net.Conn, error), target string) bool {
	_, err := (&http.Client{Transport: transport(dial)}).Get(target)
	u, ok := err.(*url.Error)
	return ok && u.Err == syscall.ECONNREFUSED
}

// A client adds its *url.Error whatever the hook returns.
func NotPeeled(dial func(context.Context, string, string) (net.Conn, error), target string) bool {
	_, err := (&http.Client{Transport: transport(dial)}).Get(target)
	return err == syscall.ECONNREFUSED // want
}
