// Package fixed is the corrected twin of the faulty HTTP/2 service.
package fixed

import (
	"net/http"

	"golang.org/x/net/http2"

	"github.com/errclasslint/errclasslint/classifier"
)

// Probe sends a request, and returns a line for the log.
func Probe(transport *http2.Transport, req *http.Request) string { //nolint:staticcheck // deprecated, but services still use it
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return classifier.Summary(classifier.WrapTransport("probe", err))
	}
	resp.Body.Close()
	return "healthy"
}
