package stacks

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"slices"
	"testing"

	"golang.org/x/net/http2"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// The faults that only HTTP/2 has.
const (
	resetStream classifiertest.Fault = "reset-stream"
	goAway      classifiertest.Fault = "goaway"
	badFrame    classifiertest.Fault = "bad-frame"
)

func http2Failures() []Failure {
	return slices.Concat(
		under("http2/request", "(*golang.org/x/net/http2.Transport).RoundTrip", roundTripHTTP2,
			outcome{fault: refuse, class: "network.refused"},
			outcome{fault: reset, class: "network.reset"},
			outcome{fault: hangUp, class: "other.other", wrapped: "network.unexpected-eof"},
			outcome{fault: stall, class: "canceled.deadline", wrapped: "network.timeout"},
			outcome{fault: resetStream, class: "network.reset"},
			outcome{fault: goAway, class: "network.closed"},
			outcome{fault: badFrame, class: "network.protocol"},
		),
		under("http2/client", "(*net/http.Client).Do", doHTTP2,
			outcome{fault: refuse, class: "network.refused"},
			outcome{fault: reset, class: "network.reset"},
			outcome{fault: hangUp, class: "network.unexpected-eof"},
			outcome{fault: stall, class: "network.timeout"},
			outcome{fault: resetStream, class: "network.reset"},
			outcome{fault: goAway, class: "network.closed"},
			outcome{fault: badFrame, class: "network.protocol"},
		),
	)
}

// HTTP2Transport returns a transport that speaks HTTP/2 without TLS.
//
//nolint:staticcheck // http2.Transport is deprecated, but services still use it
func HTTP2Transport(t testing.TB) *http2.Transport {
	transport := &http2.Transport{
		AllowHTTP: true,
		DialTLSContext: func(ctx context.Context, network, addr string, _ *tls.Config) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, addr)
		},
	}
	t.Cleanup(transport.CloseIdleConnections)
	return transport
}

func roundTripHTTP2(t testing.TB, fault classifiertest.Fault) error {
	return sendHTTP2(t, fault, HTTP2Transport(t).RoundTrip) //nolint:staticcheck // as above
}

func doHTTP2(t testing.TB, fault classifiertest.Fault) error {
	return sendHTTP2(t, fault, (&http.Client{Transport: HTTP2Transport(t)}).Do)
}

func sendHTTP2(t testing.TB, fault classifiertest.Fault, send func(*http.Request) (*http.Response, error)) error {
	url := "http://" + serveHTTP2(t, fault) + "/" + classifiertest.Secret
	req, err := http.NewRequestWithContext(callContext(t, fault), http.MethodGet, url, nil)
	setUp(t, err)
	resp, err := send(req)
	if err == nil {
		resp.Body.Close()
	}
	return err
}

// serveHTTP2 runs a server that fails once it has a request's header.
func serveHTTP2(t testing.TB, fault classifiertest.Fault) (addr string) {
	if fault == refuse {
		return classifiertest.NewServer(t, fault).Addr
	}
	return serve(t, func(conn *net.TCPConn) {
		if _, err := io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface))); err != nil {
			return
		}
		framer := http2.NewFramer(conn, conn)
		framer.AllowIllegalWrites = true
		var header http2.FrameHeader
		for header.Type != http2.FrameHeaders {
			frame, err := framer.ReadFrame()
			if err != nil {
				return
			}
			header = frame.Header()
		}
		switch fault {
		case resetStream:
			_ = framer.WriteSettings()
			_ = framer.WriteRSTStream(header.StreamID, http2.ErrCodeInternal)
		case goAway:
			_ = framer.WriteSettings()
			_ = framer.WriteGoAway(header.StreamID, http2.ErrCodeInternal, []byte(classifiertest.Secret))
			inflict(hangUp, conn)
		case badFrame:
			_ = framer.WriteSettings()
			_ = framer.WriteData(0, false, nil) // stream 0 carries no data
		default:
			inflict(fault, conn)
		}
		drain(conn)
	})
}
