// Package nevermatches holds tests that no arriving error can pass, beside those that one can.
//
// Each test has a function to itself, so that a neighbour which matches cannot excuse it.
package nevermatches

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/textproto"
	"net/url"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func getError(target string) error {
	_, err := http.Get(target)
	return err
}

func RequestByEquality(target string) []func() bool {
	return []func() bool{
		func() bool { return getError(target) == context.DeadlineExceeded }, // want
		func() bool { return getError(target) == context.Canceled },         // want
		func() bool { return getError(target) == syscall.ECONNREFUSED },     // want
		func() bool { return getError(target) == os.ErrDeadlineExceeded },   // want
		func() bool { return getError(target) == net.ErrClosed },            // want
		func() bool { return getError(target) == http.ErrSchemeMismatch },   // want
		func() bool { return getError(target) == http.ErrHandlerTimeout },   // want
	}
}

func doError(c *http.Client, req *http.Request) error {
	_, err := c.Do(req)
	return err
}

func RequestByIs(c *http.Client, req *http.Request) []func() bool {
	return []func() bool{
		func() bool { return errors.Is(doError(c, req), context.DeadlineExceeded) },
		func() bool { return errors.Is(doError(c, req), context.Canceled) },
		func() bool { return errors.Is(doError(c, req), syscall.ECONNREFUSED) },
		func() bool { return errors.Is(doError(c, req), syscall.ECONNABORTED) },
		func() bool { return errors.Is(doError(c, req), syscall.EHOSTUNREACH) },
		func() bool { return errors.Is(doError(c, req), syscall.ETIMEDOUT) },
		func() bool { return errors.Is(doError(c, req), syscall.EMFILE) },
		func() bool { return errors.Is(doError(c, req), unix.EPIPE) },
		func() bool { return errors.Is(doError(c, req), os.ErrDeadlineExceeded) },
		func() bool { return errors.Is(doError(c, req), os.ErrPermission) },
		func() bool { return errors.Is(doError(c, req), os.ErrNotExist) },
		func() bool { return errors.Is(doError(c, req), os.ErrClosed) },
		func() bool { return errors.Is(doError(c, req), net.ErrClosed) },
		func() bool { return errors.Is(doError(c, req), io.EOF) },
		func() bool { return errors.Is(doError(c, req), io.ErrUnexpectedEOF) },
		func() bool { return errors.Is(doError(c, req), io.ErrClosedPipe) },
		func() bool { return errors.Is(doError(c, req), http.ErrSchemeMismatch) },
		func() bool { return errors.Is(doError(c, req), io.ErrShortWrite) },
		func() bool { return errors.Is(doError(c, req), http.ErrServerClosed) }, // want
		func() bool { return os.IsTimeout(doError(c, req)) },
		func() bool { return os.IsPermission(doError(c, req)) }, // want
	}
}

func RequestByAs(c *http.Client, req *http.Request) []func() bool {
	return []func() bool{
		func() bool { return errors.As(doError(c, req), new(*url.Error)) },
		func() bool { return errors.As(doError(c, req), new(net.Error)) },
		func() bool { return errors.As(doError(c, req), new(*net.OpError)) },
		func() bool { return errors.As(doError(c, req), new(*net.DNSError)) },
		func() bool { return errors.As(doError(c, req), new(*net.AddrError)) },
		func() bool { return errors.As(doError(c, req), new(*os.SyscallError)) },
		func() bool { return errors.As(doError(c, req), new(syscall.Errno)) },
		func() bool { return errors.As(doError(c, req), new(*fs.PathError)) },
		func() bool { return errors.As(doError(c, req), new(*http.MaxBytesError)) },
		func() bool { return errors.As(doError(c, req), new(textproto.ProtocolError)) },
		func() bool { return errors.As(doError(c, req), new(*tls.CertificateVerificationError)) },
		func() bool { return errors.As(doError(c, req), new(*tls.ECHRejectionError)) },
		func() bool { return errors.As(doError(c, req), new(tls.RecordHeaderError)) },
		func() bool { return errors.As(doError(c, req), new(x509.UnknownAuthorityError)) },
		func() bool { return errors.As(doError(c, req), new(x509.HostnameError)) },
		func() bool { return errors.As(doError(c, req), new(x509.CertificateInvalidError)) },
		func() bool { return errors.As(doError(c, req), new(x509.SystemRootsError)) },
		func() bool { return errors.As(doError(c, req), new(x509.UnhandledCriticalExtension)) },
		func() bool { return errors.As(doError(c, req), new(interface{ Timeout() bool })) },
	}
}

func RequestByTypeSwitch(target string) string {
	_, err := http.Head(target)
	switch err.(type) {
	case *net.OpError: // want
		return "socket"
	case *net.DNSError: // want
		return "dns"
	case syscall.Errno: // want
		return "errno"
	case *os.SyscallError: // want
		return "call"
	case x509.UnknownAuthorityError: // want
		return "authority"
	case *tls.CertificateVerificationError: // want
		return "certificate"
	case *url.Error:
		return "request"
	}
	return "other"
}

func PeeledOnce(target string) string {
	_, err := http.Get(target)
	u, ok := err.(*url.Error)
	if !ok {
		return "ok"
	}
	switch u.Err.(type) {
	case *net.OpError:
		return "socket"
	case *tls.CertificateVerificationError:
		return "certificate"
	case tls.RecordHeaderError:
		return "record"
	case x509.HostnameError: // want
		return "host"
	case x509.CertificateInvalidError: // want
		return "expired"
	case *net.DNSError: // want
		return "dns"
	case net.Error:
		return "timeout"
	}
	return "other"
}

func peeledError(c *http.Client, req *http.Request) error {
	_, err := c.Do(req)
	if u, ok := err.(*url.Error); ok {
		err = u.Err
	}
	return err
}

func PeeledOnceByEquality(c *http.Client, req *http.Request) []func() bool {
	return []func() bool{
		func() bool { return peeledError(c, req) == context.Canceled },
		func() bool { return peeledError(c, req) == context.DeadlineExceeded },
		func() bool { return peeledError(c, req) == io.EOF },
		func() bool { return peeledError(c, req) == http.ErrSchemeMismatch },
		func() bool { return peeledError(c, req) == syscall.ECONNRESET }, // want
	}
}

func PeeledToErrno(target string) bool {
	_, err := http.Get(target)
	if u, ok := err.(*url.Error); ok {
		if op, ok := u.Err.(*net.OpError); ok {
			if sys, ok := op.Err.(*os.SyscallError); ok {
				return sys.Err == syscall.ECONNREFUSED
			}
		}
	}
	return false
}

func PeeledToDNS(target string) bool {
	_, err := http.Get(target)
	var op *net.OpError
	if !errors.As(err, &op) {
		return false
	}
	_, ok := op.Err.(*net.DNSError)
	return ok
}

func PeeledToProxyDial(target string) bool {
	_, err := http.Get(target)
	var op *net.OpError
	if !errors.As(err, &op) {
		return false
	}
	_, ok := op.Err.(*net.OpError)
	return ok
}

func PeeledToCertificate(target string) bool {
	_, err := http.Get(target)
	var bad *tls.CertificateVerificationError
	if !errors.As(err, &bad) {
		return false
	}
	_, ok := bad.Err.(x509.UnknownAuthorityError)
	return ok
}

// A redirect to a malformed address nests nothing, but http.Get parses its own argument.
func MalformedAddress(target string) bool {
	_, err := http.Get(target)
	return errors.As(err, new(url.EscapeError)) || errors.As(err, new(url.InvalidHostError))
}

func roundTripError(t *http.Transport, req *http.Request) error {
	_, err := t.RoundTrip(req)
	return err
}

func RoundTripAddsNoURLError(t *http.Transport, req *http.Request) []func() bool {
	return []func() bool{
		func() bool { return errors.As(roundTripError(t, req), new(*url.Error)) }, // want
		func() bool { return roundTripError(t, req) == context.Canceled },
		func() bool { return roundTripError(t, req) == context.DeadlineExceeded },
		func() bool { return roundTripError(t, req) == io.EOF },
		func() bool { return errors.As(roundTripError(t, req), new(*net.OpError)) },
	}
}

func bodyError(resp *http.Response) error {
	_, err := io.ReadAll(resp.Body)
	return err
}

func Body(resp *http.Response) []func() bool {
	return []func() bool{
		func() bool { return errors.As(bodyError(resp), new(*url.Error)) }, // want
		func() bool { return bodyError(resp) == io.ErrUnexpectedEOF },
		func() bool { return bodyError(resp) == context.Canceled },
		func() bool { return bodyError(resp) == context.DeadlineExceeded },
		func() bool { return bodyError(resp) == http.ErrBodyReadAfterClose },
		func() bool { return os.IsTimeout(bodyError(resp)) },
		func() bool { return errors.Is(bodyError(resp), syscall.ECONNRESET) },
		func() bool { return bodyError(resp) == syscall.ECONNRESET }, // want
	}
}

func LimitedBody(resp *http.Response) bool {
	_, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, 1<<20))
	return errors.As(err, new(*http.MaxBytesError))
}

func RequestBody(req *http.Request) bool {
	_, err := io.ReadAll(req.Body)
	_, ok := err.(*http.MaxBytesError)
	return ok
}

func serveError(s *http.Server) error { return s.ListenAndServe() }

func Serve(s *http.Server) []func() bool {
	return []func() bool{
		func() bool { return serveError(s) == http.ErrServerClosed },
		func() bool { return errors.Is(serveError(s), net.ErrClosed) },
		func() bool { return errors.Is(serveError(s), syscall.EADDRINUSE) },
		func() bool { return errors.Is(serveError(s), os.ErrPermission) },
		func() bool { return serveError(s) == syscall.EADDRINUSE }, // want
		func() bool { return os.IsPermission(serveError(s)) },      // want
	}
}

func Shutdown(ctx context.Context, s *http.Server) bool {
	return s.Shutdown(ctx) == context.DeadlineExceeded
}

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

func InterfaceDo(d doer, req *http.Request) bool { _, err := d.Do(req); return err == context.Canceled }

func ParseAsserted(raw string) bool {
	_, err := url.Parse(raw)
	_, ok := err.(url.EscapeError) // want
	return ok
}

func ParseByAs(raw string) bool {
	_, err := url.Parse(raw)
	return errors.As(err, new(url.EscapeError))
}
