// Package proxy supplies a dial function, so its own error arrives on top from RoundTrip.
package proxy

import (
	"context"
	"net"
	"net/http"
)

type DialError struct{ error }

func (e DialError) Unwrap() error { return e.error }

func transport() *http.Transport {
	return &http.Transport{DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
		c, err := new(net.Dialer).DialContext(ctx, network, addr)
		if err != nil {
			return nil, DialError{err}
		}
		return c, nil
	}}
}

func Status(req *http.Request) int {
	_, err := transport().RoundTrip(req)
	if _, ok := err.(DialError); ok {
		return http.StatusServiceUnavailable
	}
	if n, ok := err.(net.Error); ok && n.Timeout() {
		return http.StatusGatewayTimeout
	}
	return http.StatusBadGateway
}
