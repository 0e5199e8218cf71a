// Package nevermatches holds tests that no arriving error can pass, beside those that one can.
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

func RequestByEquality(target string) []bool {
	_, err := http.Get(target)
	return []bool{
		err == context.DeadlineExceeded, // want
		err == context.Canceled,         // want
		err == syscall.ECONNREFUSED,     // want
		err == os.ErrDeadlineExceeded,   // want
		err == net.ErrClosed,            // want
		err == http.ErrSchemeMismatch,   // want
		err == http.ErrHandlerTimeout,   // want
	}
}

func RequestByIs(c *http.Client, req *http.Request) []bool {
	_, err := c.Do(req)
	return []bool{
		errors.Is(err, context.DeadlineExceeded),
		errors.Is(err, context.Canceled),
		errors.Is(err, syscall.ECONNREFUSED),
		errors.Is(err, syscall.ECONNABORTED),
		errors.Is(err, syscall.EHOSTUNREACH),
		errors.Is(err, syscall.ETIMEDOUT),
		errors.Is(err, syscall.EMFILE),
		errors.Is(err, unix.EPIPE),
		errors.Is(err, os.ErrDeadlineExceeded),
		errors.Is(err, os.ErrPermission),
		errors.Is(err, os.ErrNotExist),
		errors.Is(err, os.ErrClosed),
		errors.Is(err, net.ErrClosed),
		errors.Is(err, io.EOF),
		errors.Is(err, io.ErrUnexpectedEOF),
		errors.Is(err, io.ErrClosedPipe),
		errors.Is(err, http.ErrSchemeMismatch),
		errors.Is(err, http.ErrLineTooLong) || errors.Is(err, io.ErrShortWrite),
		errors.Is(err, http.ErrServerClosed), // want
		os.IsTimeout(err),
		os.IsPermission(err), // want
	}
}

func RequestByAs(c *http.Client, req *http.Request) []bool {
	_, err := c.Do(req)
	return []bool{
		errors.As(err, new(*url.Error)),
		errors.As(err, new(net.Error)),
		errors.As(err, new(*net.OpError)),
		errors.As(err, new(*net.DNSError)),
		errors.As(err, new(*net.AddrError)),
		errors.As(err, new(*os.SyscallError)),
		errors.As(err, new(syscall.Errno)),
		errors.As(err, new(*fs.PathError)),
		errors.As(err, new(*http.MaxBytesError)),
		errors.As(err, new(textproto.ProtocolError)),
		errors.As(err, new(*tls.CertificateVerificationError)),
		errors.As(err, new(*tls.ECHRejectionError)),
		errors.As(err, new(tls.RecordHeaderError)),
		errors.As(err, new(x509.UnknownAuthorityError)),
		errors.As(err, new(x509.HostnameError)),
		errors.As(err, new(x509.CertificateInvalidError)),
		errors.As(err, new(x509.SystemRootsError)),
		errors.As(err, new(x509.UnhandledCriticalExtension)),
		errors.As(err, new(interface{ Timeout() bool })),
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
	case syscall.Errno: // want
		return "errno"
	case net.Error:
		return "timeout"
	}
	return "other"
}

func PeeledOnceByEquality(c *http.Client, req *http.Request) []bool {
	_, err := c.Do(req)
	if u, ok := err.(*url.Error); ok {
		err = u.Err
	}
	return []bool{
		err == context.Canceled,
		err == context.DeadlineExceeded,
		err == io.EOF,
		err == http.ErrSchemeMismatch,
		err == syscall.ECONNRESET, // want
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

func RoundTripAddsNoURLError(t *http.Transport, req *http.Request) []bool {
	_, err := t.RoundTrip(req)
	return []bool{
		errors.As(err, new(*url.Error)), // want
		err == context.Canceled,
		err == context.DeadlineExceeded,
		err == io.EOF,
		errors.As(err, new(*net.OpError)),
	}
}

func Body(resp *http.Response) []bool {
	_, err := io.ReadAll(resp.Body)
	return []bool{
		errors.As(err, new(*url.Error)), // want
		err == io.ErrUnexpectedEOF,
		err == context.Canceled,
		err == context.DeadlineExceeded,
		err == http.ErrBodyReadAfterClose,
		os.IsTimeout(err),
		errors.Is(err, syscall.ECONNRESET),
		err == syscall.ECONNRESET, // want
	}
}

func LimitedBody(resp *http.Response) bool {
	_, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, 1<<20))
	return errors.As(err, new(*http.MaxBytesError))
}

func ReplacedBody(resp *http.Response) bool {
	resp.Body = http.MaxBytesReader(nil, resp.Body, 1<<20)
	_, err := io.ReadAll(resp.Body)
	return errors.As(err, new(*http.MaxBytesError))
}

func RequestBody(req *http.Request) bool {
	_, err := io.ReadAll(req.Body)
	_, ok := err.(*http.MaxBytesError)
	return ok
}

func Serve(s *http.Server) []bool {
	err := s.ListenAndServe()
	return []bool{
		err == http.ErrServerClosed,
		errors.Is(err, net.ErrClosed),
		errors.Is(err, syscall.EADDRINUSE),
		errors.Is(err, os.ErrPermission),
		err == syscall.EADDRINUSE, // want
		os.IsPermission(err),      // want
	}
}

func Shutdown(ctx context.Context, s *http.Server) bool {
	return s.Shutdown(ctx) == context.DeadlineExceeded
}

// A request gives back the cause that its context was canceled with.
func CanceledWithCause(ctx context.Context, req *http.Request) bool {
	ctx, cancel := context.WithCancelCause(ctx)
	cancel(http.ErrServerClosed)
	_, err := http.DefaultClient.Do(req.WithContext(ctx))
	return errors.Is(err, http.ErrServerClosed)
}

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

func InterfaceDo(d doer, req *http.Request) bool { _, err := d.Do(req); return err == context.Canceled }
