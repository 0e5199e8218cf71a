package classifiertest

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
)

// Frame types, flags and error codes of RFC 9113.
const (
	frameData      = 0
	frameHeaders   = 1
	frameRSTStream = 3
	frameSettings  = 4
	frameGoAway    = 7

	flagEndHeaders = 4

	codeInternalError = "\x00\x00\x00\x02"
)

var (
	okHeader    = frame(frameHeaders, flagEndHeaders, 1, "\x88") // :status 200
	resetStream = frame(frameRSTStream, 0, 1, codeInternalError)
	goAway      = frame(frameGoAway, 0, 0, "\x00\x00\x00\x01"+codeInternalError+Secret)
	illegalData = frame(frameData, 0, 0, Secret) // stream 0 carries no data
)

var http2Failures = []Failure{
	network("http2/stream-reset", classifier.KindReset, getFrames(resetStream)),
	network("http2/goaway", classifier.KindClosed, getFrames(goAway)),
	network("http2/bad-frame", classifier.KindProtocol, getFrames(illegalData)),
	network("http2/hang-up", classifier.KindUnexpectedEOF, getFrames("")),

	network("http2/body-stream-reset", classifier.KindReset, readFrames(resetStream)),
	network("http2/body-goaway", classifier.KindClosed, readFrames(goAway)),
	network("http2/body-bad-frame", classifier.KindProtocol, readFrames(illegalData)),
	unmarked("http2/body-hang-up", classifier.KindUnexpectedEOF, readFrames("")),
}

// frame encodes a payload of less than 256 bytes.
func frame(kind, flags, stream byte, payload string) string {
	return string([]byte{0, 0, byte(len(payload)), kind, flags, 0, 0, 0, stream}) + payload
}

func getFrames(frames string) func(testing.TB) error {
	return func(t testing.TB) error {
		return get(http2Client(t), secretURL("http", serveHTTP2(t, reply(frames))))
	}
}

func readFrames(frames string) func(testing.TB) error {
	return func(t testing.TB) error {
		headerRead := make(chan struct{})
		addr := serveHTTP2(t, func(c net.Conn) {
			_, _ = io.WriteString(c, okHeader)
			<-headerRead
			reply(frames)(c)
		})
		body := func() io.Reader {
			defer close(headerRead)
			return openBody(t, http2Client(t), newRequest(t, context.Background(), addr))
		}()
		return errOf(io.ReadAll(body))
	}
}

func http2Client(t testing.TB) *http.Client {
	var protocols http.Protocols
	protocols.SetUnencryptedHTTP2(true)
	return newClient(t, &http.Transport{Protocols: &protocols})
}

// serveHTTP2 calls respond once the client has sent a request's header.
func serveHTTP2(t testing.TB, respond func(net.Conn)) string {
	return serve(t, func(c net.Conn) {
		skip := int64(len("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"))
		for header := make([]byte, 9); header[3] != frameHeaders; {
			if _, err := io.CopyN(io.Discard, c, skip); err != nil {
				return
			}
			if _, err := io.ReadFull(c, header); err != nil {
				return
			}
			skip = int64(binary.BigEndian.Uint32(header) >> 8)
		}
		_, _ = io.WriteString(c, frame(frameSettings, 0, 0, ""))
		respond(c)
	})
}
