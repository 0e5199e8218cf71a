// Package owntrip supplies a RoundTripper, which may return anything.
package owntrip

import (
	"net/http"
	"net/url"
)

type tripFunc func(*http.Request) (*http.Response, error)

func (f tripFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func Through(c *http.Client) http.RoundTripper { return tripFunc(c.Do) }

func Nested(rt http.RoundTripper, req *http.Request) bool {
	_, err := rt.RoundTrip(req)
	_, ok := err.(*url.Error)
	return ok
}
