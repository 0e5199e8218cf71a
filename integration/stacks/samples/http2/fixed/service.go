// Package fixed is the corrected twin of the faulty HTTP/2 service.
package fixed

import (
	"net/http"

	"golang.org/x/net/http2"

	"github.com/errclasslint/errclasslint/classifier"
)

// Probe sends a request, and returns a line for the log.
//
//nolint:staticcheck // http2.Transport is deprecated, but services still use it
func Probe(transport *http2.Transport, req *http.Request) string {
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return classifier.Summary(classifier.WrapTransport("probe", err))
	}
	resp.Body.Close()
	return "healthy"
}
